import pytest

from touche.codec.alphabet import code_of, letter_of
from touche.ui import fonts
from touche_tools.device.bitmaps import ART, read_font
from touche_tools.device.fonts import compile_fonts
from touche_tools.device.icons import compile_icons
from touche_tools.errors import UserError

LETTERS = [letter_of(code) for code in range(33, 256) if code_of(letter_of(code)) == code]
FONTS = range(len(fonts.WIDTHS))


@pytest.mark.parametrize("font", FONTS)
def test_every_letter_has_a_glyph(font):
    glyphs = read_font(font)
    blank_or_box = {glyphs[code_of(" ")].tobytes(), glyphs[0].tobytes()}
    assert [letter for letter in LETTERS if glyphs[code_of(letter)].tobytes() in blank_or_box] == []


@pytest.mark.parametrize("font", FONTS)
def test_russian_letters_differ_from_each_other_and_from_digits(font):
    letters = [chr(point) for point in range(ord("А"), ord("я") + 1)] + list("Ёё0123456789ub")
    glyphs = read_font(font)
    assert len({glyphs[code_of(letter)].tobytes() for letter in letters}) == len(letters)


def test_missing_font_files_are_named(tmp_path):
    (tmp_path / "5x8.pcf.gz").touch()
    with pytest.raises(UserError, match="given: 6x10, 7x13B"):
        compile_fonts([tmp_path])


def test_the_icons_file_matches_its_drawings():
    assert (ART / "icons.bin").read_bytes() == compile_icons((ART / "icons.txt").read_text())


def test_a_ragged_icon_is_refused():
    with pytest.raises(UserError, match="blot needs a drawing of 16 by 16"):
        compile_icons("blot\n##\n#")
