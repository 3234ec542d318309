import tomllib
import unicodedata

import pytest

from touche.rules import systems
from touche.rules.system import HEALTH_SETTINGS, OPENING_SETTINGS
from touche.ui.language import LANGUAGES
from touche_tools.errors import UserError
from touche_tools.game.game_file import example_game, example_text, load_game
from touche_tools.game.house_rules import FIELD, PLAYABLE

EXAMPLE = example_text("ru")


def loaded(tmp_path, text, encoding="utf-8"):
    (tmp_path / "game.toml").write_bytes(text.encode(encoding))
    return load_game(tmp_path)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_example_shows_every_setting(language):
    document = tomllib.loads(example_text(language))
    assert example_game(language).language == language
    for section, fields in (
        ("health", HEALTH_SETTINGS),
        ("opening", OPENING_SETTINGS),
        ("field", FIELD),
    ):
        assert document[section].keys() == fields.keys()
    for name in PLAYABLE:
        written = document["systems"][name].keys() - {"enabled", "presets"}
        assert written == systems.load(name).settings.keys()


def test_the_smallest_game_takes_the_defaults(tmp_path):
    game = loaded(tmp_path, '[systems.touch]\n[[characters]]\nname = "Очень длинное имя героя"')
    assert game.rulebook["systems"]["touch"] == {"": {}}
    assert "tactic" not in game.rulebook["systems"]
    assert (game.cast[0].number, game.cast[0].alias) == (1, "Очень длинное и…")


def test_a_system_is_switched_off_with_one_word(tmp_path):
    text = EXAMPLE.replace("[systems.tactic]\nenabled = true", "[systems.tactic]\nenabled = false")
    assert "tactic" not in loaded(tmp_path, text).rulebook["systems"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (EXAMPLE.replace("\n", "\r\n"), "utf-8-sig"),
        (EXAMPLE, "utf-16"),
        (EXAMPLE.replace("\n", "\r"), "utf-8"),
        (unicodedata.normalize("NFD", EXAMPLE), "utf-8"),
    ],
    ids=["notepad", "notepad's unicode", "an old mac", "decomposed letters"],
)
def test_it_reads_the_same_however_an_editor_saved_it(tmp_path, text, encoding):
    assert loaded(tmp_path, text, encoding) == example_game()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "die = 0",
            "dice = 6",
            "systems.touch.dice: unknown key; allowed: allies, allies_strength, die,",
        ),
        (
            "die = 0",
            'die = "6"',
            "systems.touch.die: must be a whole number from 0 to 100, not '6'",
        ),
        (
            "[2, 2, 3, 4]",
            "[2, 2]",
            "loser_wounds: must be a list of 4, each a whole number from 0 to 4",
        ),
        ("[systems.finish]", "[systems.chess]", "systems.chess: unknown key; allowed: brawl,"),
        ("[health]", "[helth]", "toml: helth: unknown key; allowed: abilities,"),
        ("queue = true", "queue = 1", "field.queue: must be true or false"),
        ('listing = "alias"', 'listing = ["x"]', 'field.listing: must be "alias" or "number"'),
        ('language = "ru"', 'language = "de"', 'toml: language: must be "ru" or "en"'),
        ("format = 1", "format = 2", "needs a newer Touché"),
        ("max_rounds = 60", "max_rounds = 500", "max_rounds: a badge's memory allows 1 to 80"),
        ("max_rounds = 10", "max_rounds = 0", "presets.Короткая дуэль.max_rounds: must be"),
        ("strength = 4", "strength = 6", "characters[1].strength: must be at most max_strength"),
        (
            "strength = 4",
            "strenght = 4",
            "characters[1].strenght: unknown key; allowed: abilities,",
        ),
        (
            '["кираса"]',
            '["щит"]',
            "characters[2].abilities: must be a list of at most 6 out of ярость,",
        ),
        ("{ armour = 1,", "{ armour = 1, bonus = 1,", "abilities.кираса: must have at most one of"),
        ("uses = 5", "uses = 0", "abilities.кираса.uses: must be a whole number from 1 to 99"),
        ('"дым" =', '"flee" =', "abilities.flee: must not be named"),
        (
            '"Доктор Ёлкина"',
            '"Граф Форвейн"',
            "characters[3].name: must be its own, but characters[1]",
        ),
        ('"Доктор Ёлкина"', '"граф Форвейн "', "characters[3].name: must be its own"),
        ('"дым" =', '"ярость " =', "ярость: stands twice"),
        ('"дым" =', '"szał" =', "the badge has no letter 'ł' (U+0142); write 'szal'"),
        ('"Доктор Ёлкина"', '"Доктор 🙂"', "characters[3].name: the badge has no letter '🙂'"),
        ('name = "Доктор Ёлкина"', "", "characters[3].name: must be 1 to 30 letters"),
        ('"ярость" =', "ярость =", "not valid TOML: Invalid statement (at line"),
    ],
)
def test_a_wrong_file_names_the_key_and_what_is_allowed(tmp_path, old, new, message):
    assert old in EXAMPLE
    with pytest.raises(UserError) as error:
        loaded(tmp_path, EXAMPLE.replace(old, new))
    assert message in str(error.value)


@pytest.mark.parametrize("key", ["health", "field", "systems", "abilities", "characters"])
@pytest.mark.parametrize("value", ["1", "[1]", "{ touch = 1 }", "[{ a = 1979-05-27 }]"])
def test_a_section_of_the_wrong_shape_is_named(tmp_path, key, value):
    rest = "" if key == "systems" else "[systems.touch]"
    with pytest.raises(UserError, match=key):
        loaded(tmp_path, f"{key} = {value}\n{rest}")


def test_a_file_in_an_old_encoding_is_refused_rather_than_guessed_at(tmp_path):
    with pytest.raises(UserError, match="not UTF-8"):
        loaded(tmp_path, '[[characters]]\nname = "Граф"', "cp1251")


def test_names_are_cleaned_and_matched_as_a_rosters_are(tmp_path):
    text = (
        EXAMPLE.replace('"Доктор Ёлкина"', '" Доктор\xa0 “Ёлкина”\u200b"')
        .replace('["лечение", "дым"]', '["Лечение", "дым "]')
        .replace('["пистолет", "сабля"]', '["Пистолет", "сабля"]')
        .replace("wearers = []", 'wearers\xa0= ["доктор «елкина»"]')
        .replace('organisers = ["Баронесса Аделаида', 'organisers = ["баронесса  Аделаида')
    )
    game, example = loaded(tmp_path, text), example_game()
    assert game.cast[2].name == game.monsters[0].wearers[0] == 'Доктор "Ёлкина"'
    assert [role.sheet for role in game.cast] == [role.sheet for role in example.cast]
    assert game.organisers == example.organisers
