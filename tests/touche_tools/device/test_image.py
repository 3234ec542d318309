import json
import tomllib

import pytest

from touche.bundle import SLOTS
from touche.store.journal import MOST_COLLECTED, MOST_SEGMENTS, SEGMENT_BYTES
from touche_tools.device.boards import board_names, load_board
from touche_tools.device.bundle import pack_bundle
from touche_tools.device.image import ENTRY, firmware_files
from touche_tools.device.linker.bytecode import compile_module
from touche_tools.device.linker.link import Linked
from touche_tools.device.texts import text_files
from touche_tools.errors import UserError
from touche_tools.paths import BOARDS, PACKAGE


@pytest.mark.parametrize("name", board_names())
def test_board_json_is_the_board_file(name):
    written = tomllib.loads((BOARDS / f"{name}.toml").read_text(encoding="utf-8"))
    assert json.loads(firmware_files(load_board(name))["/board.json"]) == written


def test_the_image_has_bytecode_assets_and_texts_and_only_two_sources():
    files = firmware_files(load_board("t-display"))
    assert {path for path in files if path.endswith(".py")} == {"/boot.py", "/main.py"}
    assert files[f"/{ENTRY.replace('.', '/')}.mpy"].startswith(b"M\x06")
    assert text_files().items() <= files.items()
    for asset in PACKAGE.rglob("*.bin"):
        assert files[f"/touche/{asset.relative_to(PACKAGE).as_posix()}"] == asset.read_bytes()


def test_source_that_micropython_rejects_is_named():
    with pytest.raises(UserError, match=r"(?s)sample\.py.*line 1"):
        compile_module("sample.py", b"def only(positional, /): pass")


def test_a_bundle_that_could_not_be_searched_is_refused():
    with pytest.raises(UserError, match="plumless and buckeroo have one key"):
        pack_bundle({"plumless": b"M", "buckeroo": b"M"}, {"plumless": Linked("")})
    with pytest.raises(UserError, match="raise SLOTS"):
        pack_bundle({str(number): b"M" for number in range(SLOTS)}, {})


def test_the_flash_holds_the_firmware_its_update_and_a_collected_journal():
    def blocks(size):
        return -(-size // 4096)

    firmware = sum(blocks(len(data)) for data in firmware_files(load_board("t-display")).values())
    room, segment = 0.95 * blocks(2 * 1024 * 1024), blocks(SEGMENT_BYTES)
    assert 2 * firmware + MOST_COLLECTED * segment < room
    assert firmware + MOST_SEGMENTS * segment < room
