import pytest

from tests.games import CAPTAIN, COUNT
from tests.stage import records_of, state_of
from touche_tools.sim.duellist import begin_fight, press_on


def agree(challenger, opponent, metres):
    begin_fight(challenger, opponent, "start.skirmish")
    challenger.reply("skirmish.ask.range", challenger.phrase("skirmish.metres", metres))
    challenger.reply("skirmish.ask.cover", "skirmish.do.none")
    opponent.reply("skirmish.ask.cover", "skirmish.do.low")
    for player in (challenger, opponent):
        player.reply("skirmish.ask.terms", "skirmish.do.accept")


def test_a_skirmish_on_the_small_panel_in_english_leaves_wounds_wear_and_empty_cases(stage):
    sure = {
        "characters.0.pistols": 30,
        "characters.0.initiative": 9,
        "weapons.pistol.damage": "d1+5",
    }
    rules = {"systems.skirmish.critical_factor": 1, "systems.skirmish.shock_damage": 99}
    count, captain = stage(sure | rules, board="c3-oled", language="en").enter(COUNT, CAPTAIN)
    agree(count, captain, 5)
    assert count.wait_for("pistol 8/24, 5 m")
    count.reply("skirmish.ask.action", "skirmish.do.point_blank")
    count.reply("skirmish.ask.sector", "chest")
    for words in ("Foe: point blank", "A hit", "chest", "25 > 19"):
        assert captain.wait_for(words)
    captain.reply("skirmish.ask.action", "skirmish.do.wait")
    count.reply("skirmish.ask.action", "skirmish.do.point_blank")
    count.reply("skirmish.ask.sector", "right shoulder")
    captain.reply("skirmish.ask.action", "skirmish.do.concede")
    press_on((count, captain))
    assert count.sees("end.conceded.won")
    assert (state_of(captain), captain.stored()["condition"]["used"]) == (-1, {"vest 2": 6})
    assert count.stored()["condition"]["used"] == {"pistol": 2}


@pytest.mark.slow
def test_a_fight_that_does_not_fit_the_heap_goes_to_a_master_and_the_badge_plays_on(stage):
    scene = stage()
    scene.crashes_are_expected = True
    count, captain = scene.enter(COUNT, CAPTAIN)
    agree(count, captain, 5)
    count.badge.set_heap(150 * 1024)
    count.restart()
    for _ in range(4):
        if count.wait_for("news.master", "news.invited", within_ms=30_000) == "news.master":
            break
        count.press("ok")
        count.pause(3000)
    assert "memory" in [record.get("note") for record in records_of(count)]
    assert count.badge.console.count("Traceback") == 1  # one restart was tried first
    count.from_menu("menu.dice")
