"""What `test_add_a_system.py` runs on a firmware that has arm wrestling."""

import json
import re
from fractions import Fraction

from tests.stage import records_of, state_of
from tests.touche.badge.test_add_a_system import GUIDE
from touche_tools.bench.scenes import game_with
from touche_tools.game.cases import resolve
from touche_tools.game.game_file import example_game
from touche_tools.game.odds.calculation import calculate
from touche_tools.game.odds.matchup import from_roster
from touche_tools.game.replay.playing import replay_fight
from touche_tools.game.replay.telling import tell
from touche_tools.game.roster.spreadsheet import read_spreadsheet
from touche_tools.sim.duellist import begin_fight
from touche_tools.sim.soak import games

ON = {"systems.wrestle": {}, "characters.1.stamina": 3}


def test_it_resolves_as_the_page_says():
    command, printed = re.search(r"```console\n(.*)\n(.*)", GUIDE.read_text("utf-8")).groups()
    assert resolve(json.loads(command.split("'")[1])) == json.loads(printed)


def wrestle(stage):
    count, captain = stage(ON, board="c3-oled", language="en").enter(0, 1)
    begin_fight(count, captain, "Arm wrestling")
    count.reply("Your effort", "0…9", "menu.back", "10…19", "17")
    count.wait_for("Hold on!")
    captain.reply("Your effort", "3")
    count.wait_for("The push")
    assert 18 <= int(re.search(r"You: (\d+)", count.screen.text)[1]) <= 23
    count.press("ok")
    count.wait_for("end.fought.won")
    assert (state_of(count), state_of(captain)) == (-1, 0)
    return count, captain


def test_one_file_is_played_on_the_linked_firmware(stage):
    wrestle(stage)


def test_the_folder_is_played_on_the_linked_firmware_and_replayed_in_russian(stage):
    fought = {p.role.number: [r for r in records_of(p) if "fight" in r] for p in wrestle(stage)}
    told = "\n".join(line.text for line in tell(replay_fight(fought), "ru", {1: "Граф", 2: "Жак"}))
    assert "Жак: выносливость 3" in told
    assert "Граф жмёт с усилием 17" in told
    assert "Нажим: Граф — " in told
    assert not re.search("[A-Za-z]", told), told


def stamina_under(title, tmp_path):
    (tmp_path / "cast.csv").write_text(f"Персонаж;{title}\nПортос;42\n", encoding="utf-8")
    (entry,) = read_spreadsheet(tmp_path / "cast.csv", game_with(ON)).entries
    return entry.values.get("stamina")


def test_the_roster_knows_its_column(tmp_path):
    assert stamina_under("Выносливость", tmp_path) == 42


def test_the_folder_gives_further_titles_and_the_example_game_its_table(tmp_path):
    assert stamina_under("Запас сил", tmp_path) == 42
    assert "wrestle" in example_game().rulebook["systems"]
    assert "wrestle" in games.featured_systems()


def test_it_has_odds():
    """Plain players both stake nothing, so the dice decide."""
    game = game_with(ON)
    odds = calculate(from_roster(game, *game.cast[:2], "wrestle"))
    assert odds.chance(lambda result: result.winner == "a") == Fraction(15, 36)
