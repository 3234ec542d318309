import pytest

from touche_tools.language import Phrase, _, current_language, ngettext, retell, speaking

NO_CHARACTER = "There is no character with number {number}."


def test_a_message_follows_the_current_language():
    with speaking("ru"):
        assert _(NO_CHARACTER).format(number=7) == "Нет персонажа с номером 7."
        assert _("Nobody has translated this.") == "Nobody has translated this."
    assert current_language() == "en"
    assert _(NO_CHARACTER).format(number=7) == "There is no character with number 7."


@pytest.mark.parametrize(
    ("count", "russian", "english"),
    [
        (0, "боёв", "fights"),
        (1, "бой", "fight"),
        (2, "боя", "fights"),
        (5, "боёв", "fights"),
        (11, "боёв", "fights"),
        (21, "бой", "fights"),
        (112, "боёв", "fights"),
        (1.5, "боя", "fights"),
        ("1,022", "боя", "fights"),
        ("5.0", "боя", "fights"),
    ],
)
def test_a_word_takes_the_form_that_suits_its_number(count, russian, english):
    assert Phrase("{n:бой|боя|боёв} {n:fight|fights}").format(n=count) == f"{russian} {english}"


def test_a_message_has_plurals():
    forms = [f"{{file}} has {{count}} {it}; nothing was imported." for it in ("fault", "faults")]
    assert [ngettext(*forms, count) for count in (1, 21)] == forms
    with speaking("ru"):
        one, two, five, twenty_one = (ngettext(*forms, count) for count in (1, 2, 5, 21))
    assert one == twenty_one and len({one, two, five}) == 3


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        (
            "g/game.toml: health.light_minutes: must be a whole number from 0 to 9, not 'a: b'",
            "g/game.toml: health.light_minutes: нужно целое число от 0 до 9, а не 'a: b'",
        ),
        (
            "COM3: Cannot write {x}: No space left on device.\n  The text is empty.",
            "COM3: Не удалось записать {x}: на диске нет места.\n  Текст пуст.",
        ),
        (
            "An encounter holds at most 21 combatants, not 30.",
            "В стычке может быть не больше 21 бойца, а здесь 30.",
        ),
        (
            "There is no monster 'dead' in the game file.",
            "В файле игры нет монстра 'dead'.",
        ),
        ("items: хиты", "items: хиты"),
        ("Граф: what nobody knows", "Граф: what nobody knows"),
    ],
)
def test_a_finished_message_is_retold_either_way(english, russian):
    with speaking("ru"):
        assert retell(english) == retell(russian) == russian
    assert retell(russian) == retell(english) == english


@pytest.mark.parametrize("typed", ["a b: ", '"a" or ', "must be ", ", not ", "а не ", "x\n"])
@pytest.mark.parametrize("times", [150, 5000])
def test_whatever_a_message_quotes_survives_retelling(typed, times):
    for language in ("ru", "en"):
        with speaking(language):
            assert retell(f"The text is empty.\n{typed * times}я").endswith(typed * 100 + "я")
