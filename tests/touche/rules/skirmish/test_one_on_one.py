from random import Random

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche.fight.table import Seat, joined
from tests.touche.rules.skirmish.board import CARBINE, GRENADE, PISTOL, PLATE
from touche.codec.cbor import encode
from touche.link.transcript import MOST_LOG_BYTES
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.rules import SYSTEM
from touche.rules.systems.skirmish.sheet import PIECE_MOST, WEAPON_MOST
from touche_tools.bench.scenes import game_with
from touche_tools.game.cases import resolve

TERMS = {"a": ["10", "none", "accept"], "b": ["none", "accept"]}


def case(a, b, a_does=(), b_does=(), dice=(), **more):
    choices = {"a": [*TERMS["a"], *a_does], "b": [*TERMS["b"], *b_does]}
    return {
        "system": "skirmish",
        "a": a,
        "b": b,
        "choices": choices,
        "dice": [90, 10, *dice],
    } | more


def test_the_worked_example_as_a_written_case():
    sheets = {"weapons": [CARBINE]}, {"armour": [PLATE]}
    result = resolve(case(*sheets, ["shoot"] * 2, ["wait", "concede"], [12, 2, 5, 12, 2, 5, 15]))
    assert (result["winner"], result["ending"], result["rounds"]) == ("a", "conceded", 2)
    assert result["a"]["changes"] == [["use", "carbine", 2]]
    assert result["b"]["changes"] == [["wound", 1], ["use", "plate 2", 6]]
    assert (result["b"]["state"], result["b"]["inside"][1]) == (-1, 6)


def test_the_other_endings():
    felled = resolve(case({"weapons": [PISTOL]}, {}, ["shoot"], [], [20, 1, 4]))
    assert (felled["ending"], felled["winner"], felled["b"]["state"]) == ("fought", "a", -4)
    drawn = resolve(case({}, {}, ["wait"], ["wait"], settings={"max_rounds": 1}))
    assert (drawn["ending"], drawn["winner"]) == ("out_of_rounds", None)
    declined = case({}, {}) | {"choices": TERMS | {"b": ["high", "decline"]}, "dice": []}
    assert resolve(declined)["ending"] == "declined"


@pytest.mark.parametrize(
    ("weapon", "action"),
    [
        (CARBINE | {"traits": ["explosive"]}, "burst"),
        (GRENADE, "throw"),
        (GRENADE, "ground"),
        (CARBINE | {"traits": ["mounted"]}, "shoot"),
    ],
)
def test_what_needs_a_master_is_not_offered(weapon, action):
    assert "no legal answer" in resolve(case({"weapons": [weapon]}, {}, [action]))["error"]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ({"weapons": [PISTOL | {"damage": "x"}]}, "weapons[1].damage: must be dice"),
        ({"weapons": [PISTOL, PISTOL]}, "the name 'pistol' is taken"),
        ({"weapons": [["pistol", "state"] + [1] * 14]}, "a.weapons: must be"),
        ({"weapons": ["pistol"]}, "a.weapons: must be"),
        ({"armour": [["plate", 2, 1, 0, 0, 0, 0, 0]]}, "a.armour: must be"),
        ({"armour": [PLATE, PLATE | {"name": "mail"}]}, "cover the same sector"),
        ({"worn": [-1]}, "a.worn: must be"),
    ],
)
def test_unsound_gear_is_an_error(sheet, cause):
    assert cause in resolve(case(sheet, {}))["error"]


def fight_out(folder, game, choose):
    seats = [Seat(folder, index, game) for index in (COUNT, CAPTAIN)]
    wire = joined(*seats)
    wire.start("skirmish")
    fight = seats[0].arena.current
    while asked := [seat for seat in seats if wire.settle() and seat.ask]:
        asked[0].answer(choose(asked[0].ask))
    assert seats[0].results() == seats[1].results() != []
    return seats, fight


def test_the_next_fight_begins_with_what_the_last_one_left(tmp_path):
    def fire_at_the_chest(ask):
        return "2" if ask.name == "sector" else ask.options[0]

    game = game_with({"systems.skirmish.max_rounds": 1, "characters.0.pistols": 30}, "en")
    (count, captain), _ = fight_out(tmp_path, game, fire_at_the_chest)
    worn = captain.store.character().condition["used"]["vest 2"]
    wire = joined(count, captain)
    wire.start("skirmish")
    wire.settle()
    fighters = count.arena.current.fighters
    assert (fighters["a"]["fired"], fighters["b"]["worn"]) == ([1], [0, 0, worn])
    assert SYSTEM.gear_rows(count.store.character()) == [("pistol", "×23"), ("sabre", "")]
    assert SYSTEM.gear_rows(captain.store.character())[-1] == ("vest", f"{100 - 2 * worn}%")


def test_the_longest_fight_fits_a_transcript(tmp_path):
    """Nobody falls, and each turn has a free action and a choice between two rolls."""
    rounds = SYSTEM.settings["max_rounds"][2][2]
    changes = {"systems.skirmish.max_rounds": rounds, "armours.hide.layers": 99}
    changes |= {"weapons.pistol.magazine": 99, "weapons.pistol.ammunition": 99}
    for key, value in (("weapons", ["pistol"]), ("armour", ["hide"]), ("pistols", 30)):
        changes |= {f"characters.{index}.{key}": value for index in (COUNT, CAPTAIN)}
    changes["armours.hide.layer_strength"] = 99

    def busily(ask):
        return next((each for each in ("up", "down") if each in ask.options), ask.options[0])

    seats, fight = fight_out(tmp_path, game_with(changes, "en"), busily)
    assert seats[0].results()[0]["rounds"] == rounds
    print("bytes:", lengths := [fight.transcript.length(side) for side in "ab"])
    assert max(lengths) <= MOST_LOG_BYTES * 0.9


def test_the_fullest_sheet_fits_one_message():
    name = "Ж" * gear.NAME_LETTERS
    sheet = dict.fromkeys(SYSTEM.fighter, -10) | {"state": -2, "fired": [9999] * 4}
    sheet["weapons"] = [[name, "throwing", *WEAPON_MOST]] * 4
    sheet["armour"], sheet["worn"] = [[name, *PIECE_MOST]] * 4, [9999] * 13
    print("bytes:", len(encode(sheet)))
    assert 176 + len(encode(sheet)) <= 1120


@pytest.mark.parametrize("seed", range(2))
def test_random_fights_end_alike_on_both_badges(tmp_path, seed):
    random = Random(seed)
    stock = list(game_with(language="en").armoury.weapons)
    changes = {f"characters.{n}.weapons": random.choices(stock, k=4) for n in (COUNT, CAPTAIN)}

    def anything(ask):
        eager = [each for each in ask.options if each not in ("decline", "concede", "withdraw")]
        return random.choice(eager[:3] if ask.name == "range" else eager)

    fight_out(tmp_path, game_with(changes, "en"), anything)
