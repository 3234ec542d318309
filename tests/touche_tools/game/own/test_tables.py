"""The game file's own sections: what is refused, and what `touche check` warns of."""

import tomllib
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import VALUES, fuzz, spoil_value
from tests.own_games import BRAWL, HITS, MELEE, TAVERN, THROW, own_game
from touche.rules.character import Character, fresh_condition
from touche.rules.fields import Invalid
from touche_tools.game.database import open_database
from touche_tools.game.editions import record_rules, version_fault
from touche_tools.game.game_file import game_from
from touche_tools.game.own.warnings import warnings_on

WHOLE = TAVERN + BRAWL + HITS + THROW + MELEE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('+ оружие"\n\n[[', '+ оруже"\n\n[[', "contests.Драка.power: at letter 28 of"),
        ("d6 + attacker", "d6 + lead", "'lead' cannot stand here: it is known only in `results`"),
        ("lead == 0", "roll == 0", "results[1].when: at letter 1 of \"roll == 0\": 'roll' cannot"),
        ("alert =", "alret =", "contests.Драка.alret: unknown key; did you mean 'alert'?"),
        ("kill = true", "kill = 1", "results[2].choose[3].loser.kill: must be true or false"),
        ('condition = "яд"', 'condition = "йад"', "use.condition: there is no condition 'йад'"),
        ('condition = "яд"', 'condition = "меч"', "'меч' is among the items, not the conditions"),
        (
            '["бумага"]',
            '["бумажка"]',
            "moves[2].beats[1]: there is no move 'бумажка'; did you mean",
        ),
        ('["бумага"]', '["камень"]', "'ножницы' and 'камень' cannot beat each other"),
        ('next = "again"', 'next = "Драко"', "there is no contest 'Драко'; did you mean 'Драка'?"),
        ("ends = { wound = 2 }", 'ends = { wound = "d2" }', "cannot throw dice fairly"),
        (
            "wound = -1",
            'wound = "-foe.ци"',
            "'foe' cannot stand here: it is known only in a contest",
        ),
        ('{ "оружие" = 2 }', '{ "ци" = 2 }', "items.меч.adds: reaches attributes, strength,"),
        ('"золото" = {}', '"МЕЧ" = {}', "items.меч: the counter 'МЕЧ' has this name already"),
        ('"золото" = {}', '"к6" = {}', "counters.к6: 'к6' is a word of the rules"),
        ('"золото" = {}', '"alias" = {}', "counters.alias: a sheet has 'alias' already"),
        (
            "default = 1, min",
            "default = 7, min",
            "ловкость.default: must be a whole number from 0 to 5",
        ),
        ('becomes = "dead"', "", "health.states[2]: `minutes` and `becomes` go together"),
        ('becomes = "dead"', 'becomes = "В стою"', "did you mean 'В строю'?"),
        ('power = "edge"', "group = true", "Бросок.group: is for a contest of one round"),
        ('power = "edge"', "window = false", "Бросок.window: only a contest with `forced = true`"),
    ],
)
def test_a_wrong_table_gets_its_key_and_its_cause(old, new, message):
    assert old in WHOLE
    with pytest.raises(Invalid) as error:
        own_game(WHOLE.replace(old, new, 1))
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"ловкость": 6}, "characters[1].ловкость: must be a whole number from 0 to 5"),
        ({"items": ["мечь"]}, "characters[1].items: there is no item 'мечь'; did you mean 'меч'?"),
        ({"items": "меч"}, "characters[1].items: must be a list"),
    ],
)
def test_a_wrong_sheet(sheet, message):
    with pytest.raises(Invalid) as error:
        own_game(WHOLE, cast=[sheet])
    assert message in str(error.value)


def named(count, table):
    return {f"имя {number}": table for number in range(count)}


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"items": named(33, {})}, "items: a badge holds at most 32, not 33"),
        ({"conditions": named(17, {})}, "conditions: a badge holds at most 16, not 17"),
        ({"contests": named(9, {})}, "contests: a badge holds at most 8, not 9"),
        ({"attributes": named(16, {}), "counters": {"ци": {}}}, "at most 16 with the attributes"),
        ({"contests": named(8, {"results": [{"text": "я" * 80}] * 5})}, "a badge takes 5600"),
    ],
)
def test_beyond_a_limit(sections, message):
    with pytest.raises(Invalid, match=message):
        own_game(**{"systems": {"touch": {}}} | sections)


def test_own_rules_that_badges_hold_can_be_emptied_but_not_dropped(tmp_path):
    with open_database(tmp_path) as database:
        record_rules(database, own_game(WHOLE).rulebook)
    later = {"version": 2, "systems": {"touch": {}}}
    assert "leave an empty [attributes]" in version_fault(tmp_path, own_game(**later).rulebook)
    assert version_fault(tmp_path, own_game(**later, attributes={}).rulebook) is None


def test_words_and_unlimited_abilities():
    abilities = {"вор": {}, "ярость": {"bonus": 1, "uses": "unlimited"}}
    game = own_game(systems={"touch": {}}, abilities=abilities, cast=[{"abilities": [*abilities]}])
    assert not game.own and game.remarks == []
    character = Character(game.cast[0].sheet, fresh_condition() | {"used": {"ярость": 10**5}}, 0)
    assert character.ready_abilities(("bonus", "heal")) == {"ярость": {"bonus": 1}}


@pytest.mark.parametrize(
    ("contest", "warning"),
    [
        ("results = [{}, { when = 'lead > 1' }]", "results[2] can never fit: row 1 has no `when`"),
        ("power = 'd6'\nresults = [{ when = 'lead >= 6' }]", 'fit: "lead >= 6" never holds'),
        ("roll = '2d6'\nresults = [{ when = 'roll = 1' }]", 'fit: "roll = 1" never holds'),
        (
            "power = 'сила'\nresults = [{ when = 'lead >= 2' }, { when = 'lead >= 4 and ци' }]",
            "results[2] can never fit: whenever it would, a row above it fits first",
        ),
        (
            "power = 'd6'\nresults = [{ when = 'lead < 2',"
            " choose = [{ name = 'Я', needs = 'lead > 3' }] }]",
            "results[1].choose[1] is never offered",
        ),
        ("menu = false\nresults = [{}]", "nobody can start it: it is on no menu"),
        ("needs = 'ловкость > 5'\nresults = [{}]", 'start it: "ловкость > 5" never holds'),
        ("needs = 'ловкость > 2'\nresults = [{}]", "nobody can start it: no character meets"),
        ("needs = 'кираса'\nresults = [{}]", "nobody can start it: no character meets"),
        (
            "needs = 'меч and оружие > 1'\nresults = [{ when = 'd6 > 3' }, { when = 'd6 > 3' }]",
            None,
        ),
    ],
)
def test_what_can_never_happen_is_warned_of(contest, warning):
    game = own_game(TAVERN, '[contests."Бой"]', contest, cast=[{}, {"items": ["меч"]}])
    found = warnings_on(game)
    assert [warning in each for each in found] == [True] * bool(warning), found


def test_sound_rules_get_no_warning():
    assert warnings_on(own_game(WHOLE)) == []


@fuzz(700)
@given(st.data())
def test_spoiled_tables_are_refused_with_a_cause_or_are_packed(data):
    words = st.sampled_from(["меч", "яд", "ци", "again", "any", "dead", "Драка", "lead", "камень"])
    document = tomllib.loads(WHOLE) | {"characters": [{"name": "Я", "ци": 1, "items": ["меч"]}]}
    document = spoil_value(data, document, VALUES | words)
    with suppress(Invalid):
        assert not isinstance(document, dict) or isinstance(warnings_on(game_from(document)), list)
