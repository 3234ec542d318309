"""Runs inside MicroPython under callgrind: does each piece of work once, between two marks."""

import binascii
import gc
import hashlib
import os

import cryptolib
import framebuf
import vfs

from touche.badge.scanner import Scanner
from touche.codec.cbor import decode_at, encode
from touche.link.advert import Advert, looks_like_badge
from touche.link.session import Session
from touche.store.formats import pack_entry
from touche.ui.display import Display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def count(name: str, work: "Any", units: "Any" = 1) -> None:
    gc.collect()
    os.unsetenv("-")
    work()
    os.unsetenv("-")
    print(name, units() if callable(units) else units)


class Flash:
    reads = 0
    memory = memoryview(bytearray(4096 * 48))

    def readblocks(self, block: int, into: bytearray, offset: int) -> None:
        self.reads += 1
        start = block * 4096 + offset
        into[:] = self.memory[start : start + len(into)]

    def writeblocks(self, block: int, data: bytes, offset: int) -> None:
        start = block * 4096 + offset
        self.memory[start : start + len(data)] = data

    def ioctl(self, operation: int, _block: int) -> int:
        return {4: 48, 5: 4096}.get(operation, 0)


class Panel:
    width, height, has_colour = 240, 135, True

    def write_rows(self, y: int, pixels: "Any") -> None:
        pass


def count_natives() -> None:
    data = bytes(4096)
    count("sha_block", lambda: hashlib.sha256(data).digest(), 65)
    key = data[:16]
    count("aes_key", lambda: cryptolib.aes(key, 1).encrypt(key))
    count("aes_block", lambda: cryptolib.aes(key, 2, key).encrypt(data), 256)
    count("crc_byte", lambda: binascii.crc32(data), len(data))
    strip = framebuf.FrameBuffer(bytearray(3240), 240, 27, framebuf.GS4_HMSB)
    wide = framebuf.FrameBuffer(bytearray(12960), 240, 27, framebuf.RGB565)
    palette = framebuf.FrameBuffer(bytearray(32), 16, 1, framebuf.RGB565)
    count("blitted_pixel", lambda: wide.blit(strip, 0, 0, -1, palette), 240 * 27)
    count("filled_pixel", lambda: strip.fill(1), 240 * 27)


def count_flash_reads() -> None:
    flash = Flash()
    littlefs: Any = vfs.VfsLfs2  # its stub rejects valid calls
    littlefs.mkfs(flash)
    files = littlefs(flash)
    with files.open("glyphs", "wb") as file:
        file.write(bytes(100_000))

    def read_here_and_there() -> None:
        with files.open("glyphs", "rb") as file:
            for glyph in range(100):
                file.seek(glyph * 7919 % 100_000)
                file.read(32)

    flash.reads = 0
    count("flash_read", read_here_and_there, lambda: flash.reads)


def count_drawing() -> None:
    display = Display(Panel(), {"place": "beside", "next": 0, "ok": 35})
    buttons = ("Убежать", "Ответить", False)
    alert = {"title": "Нападаю!", "name": "Граф Форвейн", "marker": "red", "total": 5}
    count("redraw_whole", lambda: display.show("alert", buttons, dict(alert, seconds=5)))
    count("redraw_countdown", lambda: display.show("alert", buttons, dict(alert, seconds=4)))


def count_link() -> None:
    caller, called = (Session(bytes(16), bytes(8), is_central) for is_central in (True, False))
    count("session_keys", lambda: caller.receive(called.outgoing))
    called.receive(caller.outgoing)
    caller.outgoing = b""
    count("frame_sealed", lambda: caller.send([1]))
    count("frame_opened", lambda: called.receive(caller.outgoing))
    terms = ["touch", 1, [1, bytes(4)], "", 2, None, [1, "Граф Форвейн", "red", {"strength": 3}]]
    encoded = encode(terms)
    count("terms_encoded", lambda: encode(terms))
    count("terms_decoded", lambda: decode_at(encoded, 0))
    count("journal_entry_packed", lambda: pack_entry([terms] * 6))


def count_scan_reports() -> None:
    nearby = Scanner(1, bytes(16))
    advert = Advert(2, "Граф Форвейн", "red", 16, "").pack(bytes(16))
    phone = bytes(range(31))

    def hear() -> None:
        looks_like_badge(advert)
        nearby.hear(bytes(7), -60, advert, ())

    count("scan_report_of_a_phone", lambda: looks_like_badge(phone))
    count("scan_report_of_a_new_badge", hear)
    count("scan_report_of_a_known_badge", hear)


count_natives()
count_flash_reads()
count_drawing()
count_link()
count_scan_reports()
