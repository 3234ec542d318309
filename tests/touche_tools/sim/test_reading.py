import pytest
from PIL import Image

from tests.touche.ui.studio import EDITIONS, board_file, gallery_shots, shoot
from touche_tools.device.bitmaps import ART
from touche_tools.device.texts import load_texts
from touche_tools.sim.reading import read_screen

BOARDS = ["t-display", "c3-oled"]
NO_KEYS = (None, None, False)


def letter_count(texts):
    return len("".join(texts).replace(" ", ""))


def highlighted_label(shot, language):
    if shot.screen == "duel_choice" and shot.data["options"]:
        return load_texts()["option." + shot.data["options"][shot.data["selected"]]][language]
    if shot.screen == "dice_table":
        action = shot.data["cursor"] - len(shot.data["dice"])
        return shot.data["actions"][action] if action >= 0 else None
    if shot.screen == "memo_board" and "stop" in shot.data["chosen"]:
        return shot.data["notes"][-1]
    rows = shot.data.get("rows")
    if "selected" not in shot.data or not rows:
        return None
    return rows[shot.data["selected"]][0 if shot.screen == "nearby" else 1]


@pytest.mark.parametrize(("board", "language"), EDITIONS)
def test_it_reads_what_was_written_and_nothing_else(board, language):
    for shot in gallery_shots(board, language):
        reading = read_screen(shot.image)
        assert all(reading.shows(text) for text in shot.written), reading.lines
        assert letter_count(reading.lines) == letter_count(shot.written), reading.lines
        assert reading.selected == highlighted_label(shot, language)


@pytest.mark.parametrize("board", BOARDS)
def test_no_icon_is_taken_for_a_letter(board):
    names = [line for line in (ART / "icons.txt").read_text().splitlines() if line[:1].isalpha()]
    scenes = []
    for name in names:
        scenes.append(("notice", NO_KEYS, {"icon": name, "tone": "bad", "title": "Z", "text": ""}))
        scenes.append(("menu", NO_KEYS, {"title": "", "rows": [(name, "Z", None)], "selected": 0}))
    assert {read_screen(shot.image).text for shot in shoot(scenes, board_file(board))} == {"Z"}


@pytest.mark.parametrize("board", BOARDS)
def test_a_name_that_wraps_beside_a_countdown_stays_in_one_piece(board):
    shot = [shot for shot in gallery_shots(board, "ru") if shot.screen == "alert"][1]
    reading = read_screen(shot.image)
    assert reading.lines.index("Вызов на дуэль") < reading.lines.index("Полный контакт")
    assert shot.data["name"] not in reading.lines
    assert shot.data["name"] in reading.text
    assert reading.shows("Apмaн")  # with Latin A, p and a
    assert not reading.shows("Армин")
    assert not reading.shows("2 8")


def test_only_the_highlighted_row_is_selected():
    menu = next(shot for shot in gallery_shots("c3-oled", "en") if shot.screen == "menu")
    reading = read_screen(menu.image)
    assert reading.has_selected("Duel")
    assert reading.shows("Heal")
    assert not reading.has_selected("Heal")


def test_a_dark_panel_says_nothing():
    reading = read_screen(Image.new("RGB", (240, 135)))
    assert (reading.lines, reading.text, reading.selected) == ([], "", None)
