import json

import pytest
from typer.testing import CliRunner

from tests.games import CAPTAIN
from touche.rules.fields import Invalid
from touche_tools.bench.scenes import game_with
from touche_tools.cli import skirmish
from touche_tools.errors import UserError
from touche_tools.game.game_file import load_game, start_game
from touche_tools.game.roster.spreadsheet import read_spreadsheet

SPIDER = {"monsters": ["Wolf"], "sector_points": [8, 5], "sector_names": ["body", "legs"]}


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("weapons.pistol.damage", "1d6+", 'weapons.pistol.damage: must be dice such as "1d6"'),
        ("weapons.pistol.damage", 6, "weapons.pistol.damage: must be dice"),
        ("weapons.pistol.skill", "bow", "must be one of unarmed, melee, pistols, guns, throwing"),
        ("weapons.pistol.traits", ["shiny"], "weapons.pistol.traits: must be a list"),
        ("weapons.pistol.pen", 1, "weapons.pistol.pen: unknown key"),
        ("weapons.pistol.magazine", 0, "a weapon that shoots must hold"),
        ("weapons.pistol.burst", [2, 9], "no more shots than the magazine holds"),
        ("weapons.sabre.magazine", 3, "only pistols and guns have a magazine"),
        ("weapons.grenade.grams", 0, "a thrown weapon needs its mass"),
        ("weapons.rage", {"skill": "melee", "damage": "d4"}, "an ability or a word of the rules"),
        ("weapons.vest 2", {"skill": "melee", "damage": "d4"}, "its wear is counted as 'vest 2'"),
        ("weapons.a, b", {}, "a name has no"),
        ("weapons", [], "weapons: must be one table"),
        ("armours.vest", 5, "armours.vest: must hold keys and values"),
        ("armours.vest.sectors", [13], "armours.vest.sectors: must be a list"),
        ("armours.hide.shield", True, "a shield must list some sectors"),
        (
            "characters.0.weapons",
            ["bow"],
            r"characters[1].weapons: 'bow' is not in the game file's",
        ),
        ("characters.0.weapons", "sabre", "must be a list of at most 4 names"),
        ("characters.0.armour", ["vest", "hide"], "'vest' and 'hide' cover the same sector"),
        ("characters.0.armour", ["buckler"] * 2, "are both shields"),
        ("monsters.Wolf.weapons", ["bow"], "monsters.Wolf.weapons: 'bow' is not"),
        ("systems.skirmish.sector_names", ["head"], "must name all 12 sectors, not 1"),
        ("systems.skirmish.presets.x.wound_points", [4, 3, 2, 1], "presets.x.wound_points: must"),
        ("bodies.spider", SPIDER | {"monsters": ["Bat"]}, "'Bat' is not in [monsters]"),
        ("bodies.spider", SPIDER | {"brain_sector": 3}, "past the last sector, 2"),
    ],
)
def test_wrong_gear_is_refused_with_its_cause(key, value, cause):
    with pytest.raises(Invalid) as error:
        game_with({key: value}, "en")
    assert cause in str(error.value)


def test_a_sheet_carries_its_gear_and_the_rulebook_none():
    changes = {"characters.1.weapons": ["pistol", "pistol"], "weapons.pistol.damage": "2д8 - 1"}
    game = game_with(changes | {"bodies.spider": SPIDER}, "en")
    first, second = game.cast[CAPTAIN].sheet["weapons"]
    assert (first[0], second[0], first[4:7], first[1:]) == (
        "pistol",
        "pistol#2",
        [2, 8, -1],
        second[1:],
    )
    assert game.rulebook["systems"]["skirmish"] == {"": {}}
    assert game.armoury.bodies["Wolf"]["sector_names"] == ["body", "legs"]


def test_the_roster_names_gear_and_follows_the_game_file(tmp_path):
    from touche_tools.cli import app

    path, table = start_game(tmp_path, "en"), tmp_path / "cast.csv"
    table.write_text("Имя;Оружие;Броня;Стрельба\nAda;Pistol, pistol;BUCKLER;7\nBo;-;;1\n", "utf-8")
    result = CliRunner().invoke(app, ["roster", "import", str(table), "--game", str(tmp_path)])
    assert result.exit_code == 0, result.output
    path.write_text(
        path.read_text("utf-8").replace("[4, 6], layers = 2", "[4, 6], layers = 6"), "utf-8"
    )
    ada, bo = (role.sheet for role in load_game(tmp_path).cast)
    assert [weapon[0] for weapon in ada["weapons"]] == ["pistol", "pistol#2"]
    assert (ada["armour"][0][2], ada["guns"], bo["weapons"]) == (6, 7, [])

    path.write_text(path.read_text("utf-8").replace("buckler", "targe"), "utf-8")
    with pytest.raises(
        UserError, match="the imported Ada does not fit this file: armour: 'buckler'"
    ):
        load_game(tmp_path)


def test_a_column_of_weapons_is_free_text_in_a_game_without_the_skirmish(tmp_path):
    table = tmp_path / "cast.csv"
    table.write_text("Name,Weapons\nAda,her wit\n", "utf-8")
    read = read_spreadsheet(table, game_with({"systems.skirmish.enabled": False}, "en"))
    read.faults.refuse_if_any()
    assert [column.title for column in read.ignored] == ["Weapons"]
    with pytest.raises(UserError, match="'her wit' is not in the game file's"):
        read_spreadsheet(table, game_with(language="en")).faults.refuse_if_any()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--layers 5 --penetration 4 --damage 6", {"armour": 19, "layers": 4, "inside": 0}),
        ("--layers 4 --penetration 4 --damage 6", {"armour": 20, "layers": 4, "inside": 6}),
        (
            "--layers 1 --penetration 0 --damage 9 --resistance 2",
            {"armour": 0, "layers": 0, "inside": 4},
        ),
        ("--layers -1 --penetration 0 --damage 9", None),
    ],
)
def test_the_command_for_one_hit(options, expected):
    result = CliRunner().invoke(skirmish.app, f"hit --layer-strength 5 {options} --json")
    assert (result.exit_code, json.loads(result.stdout or "null")) == (
        0 if expected else 2,
        expected,
    )
