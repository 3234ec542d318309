import ast
import json
import re
import tempfile
from functools import cache
from pathlib import Path

import pytest

from tests.touche.ui.slots import Slots
from tests.touche.ui.slots_systems import ADDED
from tests.touche.ui.studio import board_file, run_on_micropython
from touche.rules import systems
from touche.ui.language import LANGUAGES
from touche_tools.device.texts import load_texts
from touche_tools.paths import BOARDS, PACKAGE, SYSTEMS, system_files

TEXTS = load_texts()
LAYOUTS = {path.stem: board_file(path.stem) for path in sorted(BOARDS.glob("*.toml"))}
# No board file has these, but a master's own may.
LAYOUTS["colour-below"] = LAYOUTS["t-display"] | {"buttons": {"place": "below"}}
LAYOUTS["colour-three"] = LAYOUTS["t-display"] | {"buttons": {"place": "beside", "back": 1}}


def measure(scenes, layout, language):
    """The complaints, and the keys that the screens looked up by themselves."""
    with tempfile.TemporaryDirectory() as name:
        job = {"scenes": scenes, "board": LAYOUTS[layout], "language": language}
        Path(name, "job.json").write_text(json.dumps(job, ensure_ascii=False), encoding="utf-8")
        log = run_on_micropython(Path(__file__).with_name("measurer.py"), Path(name))
    complaints = {
        f"{scene.split()[0]}: {complaint}"
        for scene in log.split("scene: ")[1:]
        for complaint in re.findall("^ui: (.*)", scene, re.MULTILINE)
    }
    return sorted(complaints), set(re.findall("^key: (.*)", log, re.MULTILINE))


@cache
def edition(layout, language):
    slots = Slots(TEXTS, language)
    complaints, looked_up = measure(slots.scenes(), layout, language)
    return complaints, slots.used | looked_up


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_text_is_whole_in_its_slots(layout, language):
    assert edition(layout, language)[0] == []


def test_every_text_has_a_slot():
    drawn = edition("t-display", "en")[1] | edition("colour-three", "en")[1]
    # Only a test that plays an added system's view can know where that puts its texts.
    viewed = [SYSTEMS / name / "texts.toml" for name in ADDED if name in systems.WITH_VIEWS]
    excused = {key for path in viewed if path.exists() for key in load_texts([path])}
    assert set(TEXTS) - drawn - excused == set()


def test_the_measuring_notices_each_kind_of_fault():
    notice = {"icon": "wait", "tone": "warn", "title": "Title"}
    long, solid = "word " * 60, "w" * 40
    scenes = [("notice", (None, None, False), notice | {"text": t}) for t in (long, solid, "Ω")]
    assert measure(scenes, "c3-oled", "en")[0] == [
        "notice: clipped " + long,
        "notice: no glyph in Ω",
        "notice: split " + solid,
    ]


def literal_keys(tree):
    """What `say` is given outright, and any other string that is shaped like a key."""
    families = "|".join({key.split(".")[0] for key in TEXTS})
    for node in ast.walk(tree):
        match node:
            case ast.Call(func=ast.Name(id="say"), args=[ast.Constant(value=key), *_]):
                yield key
            case ast.Constant(value=str(key)) if re.fullmatch(rf"({families})(\.\w+)+", key):
                yield key


def test_every_key_that_the_firmware_names_has_a_text():
    sources = [path for part in ("badge", "ui") for path in (PACKAGE / part).rglob("*.py")]
    sources += system_files("view.py")
    named = {key for path in sources for key in literal_keys(ast.parse(path.read_bytes()))}
    assert {"refused", "alert.caught"} <= named
    assert named - set(TEXTS) == set()
