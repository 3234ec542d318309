import runpy
import sys
from itertools import combinations, product
from random import Random
from unittest.mock import Mock

import numpy as np
import pytest
import zxingcpp

from tests.camera import module_pixels, scan
from tests.touche.ui.slots import NAME, NUMBER
from tests.touche.ui.studio import EDITIONS, board_file, shoot
from touche.ui import qr, qr_text
from touche.ui.language import LANGUAGES
from touche.ui.qr_text import MOST_TIMERS, TIMERS, card_text
from touche_tools.device.texts import load_texts

TEXTS = load_texts()
STATES = ["state." + state for state in ("0", "1", "2", "3", "4", "dead")]
ON_MONO, ON_COLOUR = qr.capacity(3), qr.capacity(qr.LARGEST_VERSION)
WORST = [("dying", 15), ("stun", 99), ("off_game", 16)]


def modules_of(text):
    side, grid = qr.encode(text.encode())
    return np.frombuffer(grid, np.uint8).reshape(side, side)


@pytest.fixture
def speak(monkeypatch):
    def choose(language):
        monkeypatch.setattr(qr_text, "say", lambda key, *args: TEXTS[key][language].format(*args))

    return choose


def test_text_of_every_length_is_read_back_with_no_error_to_correct():
    random = Random(1)
    for length in range(1, ON_COLOUR + 1):
        text = ""
        while len(text.encode()) != length:
            longer = text + random.choice("Ёжик Aramis #19\n☠é")
            text = longer if len(longer.encode()) <= length else text
        picture = np.pad(255 - 255 * modules_of(text), 4, constant_values=255)
        (code,) = zxingcpp.read_barcodes(picture.repeat(2, 0).repeat(2, 1))
        assert (code.text, code.extra["UEC"]) == (text, 1)  # unused error correction


@pytest.mark.parametrize("version", range(1, qr.LARGEST_VERSION + 1))
def test_every_module_is_as_another_encoder_makes_it(version):
    """A reader forgives a wrong timing line, or one wrong copy of the format; this does not."""
    for length in (qr.capacity(version - 1) + 1 if version > 1 else 2, qr.capacity(version)):
        text = "ж" * (length // 2) + "z" * (length % 2)
        options = {"ec_level": "L", "data_mask": 0, "eci": "UTF-8"}
        theirs = zxingcpp.create_barcode(text, zxingcpp.BarcodeFormat.QRCode, **options)
        assert len(modules_of(text)) == qr.side_of(version)
        assert np.array_equal(modules_of(text), np.array(theirs.to_image(1, False, False)) == 0)


def test_too_long_a_text_is_refused():
    with pytest.raises(ValueError, match="too long"):
        qr.encode(bytes(ON_COLOUR + 1))


@pytest.mark.parametrize(
    ("name", "state", "timers", "expected"),
    [
        ("Арамис", "state.0", [], "Арамис #9999\nЗдоров"),
        (NAME, "state.0", [], "Баронесса Аделаида ф.\nЗдоров"),
        ("Арамис", "state.1", [("heal", 45)], "Арамис\nЛёгкая\n❤45м"),
        (NAME, "state.2", [("heal", 180)], "Баронесса Адела.\nСредняя\n❤3ч"),
        (NAME, "state.4", WORST, "Бароне.\nУмирает\n☠15м ⚡99м ⛔16м"),
    ],
)
def test_the_mono_panels_text_is_shortened_step_by_step(speak, name, state, timers, expected):
    speak("ru")
    assert card_text(name, NUMBER, state, timers, ON_MONO).decode() == expected


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_timer_is_ever_dropped_and_the_colour_panel_shortens_nothing(speak, language):
    speak(language)
    for rows, state in product(combinations(TIMERS, MOST_TIMERS), STATES):
        timers = [(row[0], 97 + index) for index, row in enumerate(rows)]
        whole = card_text("Щ" * 30, NUMBER, state, timers, ON_COLOUR).decode().split("\n")
        assert whole[:2] == ["Щ" * 30 + " #9999", TEXTS[state][language]]
        assert [line.split()[-2] for line in whole[2:]] == ["97", "98", "99"]
        brief = card_text("Щ" * 30, NUMBER, state, timers, ON_MONO)
        assert len(brief) <= ON_MONO
        assert brief.decode().startswith("Щ" * 6)
        assert all(
            f"{row[3]}{left}" in brief.decode() for row, (_, left) in zip(rows, timers, strict=True)
        )


@pytest.mark.parametrize(("board", "language"), EDITIONS)
def test_codes_of_every_size_scan_from_the_panel(speak, board, language):
    speak(language)
    cards = [
        {"name": NAME[:letters].strip(), "number": 7, "state": state, "timers": WORST[:timers]}
        for letters, state in ((1, "state.0"), (12, "state.2"), (30, "state.4"))
        for timers in range(MOST_TIMERS + 1)
    ]
    buttons = (None, TEXTS["button.done"][language], False)
    shots = shoot([("qr", buttons, card) for card in cards], board_file(board), language)
    for card, shot in zip(cards, shots, strict=True):
        room = ON_COLOUR if shot.image.width == 240 else ON_MONO
        text = card_text(**card, room=room)
        assert scan(shot.image) == text.decode()
        assert module_pixels(shot.image) >= (3 if room > ON_MONO and len(text) <= 133 else 2)


def test_the_same_card_is_encoded_once(speak, monkeypatch):
    speak("en")
    monkeypatch.setitem(sys.modules, "touche.ui.canvas", Mock())  # it needs MicroPython
    screen = runpy.run_module("touche.ui.screens.qr")
    place = Mock(wraps=qr._place)
    monkeypatch.setattr(qr, "_place", place)
    for minutes in (15, 15, 14):
        canvas = Mock(width=240, height=135)
        canvas.pick = lambda on_colour, on_mono: on_colour
        screen["draw"](canvas, "Aramis", 7, "state.4", [("dying", minutes)])
    assert place.call_count == 2
