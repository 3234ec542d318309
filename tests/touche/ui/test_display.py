import pytest

from tests.touche.ui.gallery import gallery
from tests.touche.ui.studio import board_file, shoot


@pytest.mark.parametrize("name", ["t-display", "c3-oled"])
def test_only_changed_bands_are_sent_and_the_picture_is_still_right(name):
    board = board_file(name)
    screen, keys, data = next(scene for scene in gallery("ru") if scene[0] == "duel_choice")
    before, after = (screen, keys, data), (screen, keys, data | {"seconds": 14})
    first, same, ticked = shoot([before, before, after], board)
    height = board["panel"]["height"]
    assert first.rows_sent > height // 2
    assert same.rows_sent == 0
    assert 0 < ticked.rows_sent <= height // 4
    assert ticked.image == shoot([after], board)[0].image != first.image
