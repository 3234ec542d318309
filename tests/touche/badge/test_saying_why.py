"""A fight's screens say with whom it was, and why it went as it did."""

from tests.games import CAPTAIN, COUNT
from tests.touche.badge.test_skirmish import agree
from touche_tools.sim.duellist import begin_duel, begin_fight

UNEVEN = {"characters.0.fight": 12, "characters.1.fight": -4, "systems.tactic.max_boxes": 0}


def play(*choices):
    for player, option in choices:
        player.reply("ask.tactic", option)
    for player, _ in choices:
        player.wait_for("button.go_on")


def test_a_duel_shows_its_sums_what_each_choice_does_and_its_deciding_hit(stage):
    count, captain = stage(UNEVEN, board="c3-oled", language="en").enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    assert count.sees("Round 1/60")
    assert count.sees("duel.does.crab.attack")
    assert captain.sees("duel.does.crab.defence")
    play((count, "option.wolf"), (captain, "option.crab"))
    assert all(count.sees(words) for words in ("Round 1 of 60", "skill", "+12", "-4"))
    assert "bonus" not in count.screen.lines  # the +2 that it has earned is the next round's

    count.reply("ask.tactic", "option.cat")
    count.select("option.spend")
    assert count.sees("duel.does.spend", 1)
    count.press("ok")
    play((captain, "option.wolf"))
    assert captain.sees("+2+1")
    assert captain.sees("duel.lost", 3)
    assert count.sees("duel.won", 3)
    captain.read_on("end.fought.lost")
    assert captain.sees("result.foe", count.role.alias)
    assert captain.sees("option.witness.no")


def test_a_highlighted_tactic_counts_at_the_time_out_and_the_last_round_is_announced(stage):
    short = {"systems.tactic.max_rounds": 2, "systems.tactic.choice_seconds": 5}
    count, captain = stage(UNEVEN | short).enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    count.select("option.wolf")
    captain.select("option.concede")
    captain.wait_for("screen.skill")
    captain.press("ok")  # too late for the choice
    captain.pause(100)
    assert all(map(captain.sees, ("screen.skill", "screen.wolf", "screen.crab")))
    captain.wait_for("screen.last")
    captain.press("ok")
    captain.wait_for("duel.over")


def test_a_highlighted_ability_counts_at_the_time_out_and_a_late_press_leaves_the_result(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.wait_for("button.answer")
    captain.press("ok")
    captain.select("кираса")
    captain.wait_for("end.fought.lost")
    captain.press("ok")
    captain.wait_for("button.ok")
    assert captain.sees("result.mine", "кираса")
    assert count.sees("result.theirs", "кираса")
    assert count.sees("result.foe", captain.role.alias)
    assert captain.results()[0]["marks"] == []

    count.attack(captain)
    captain.wait_for("button.answer")
    captain.press("ok")
    captain.select("option.dispute")
    captain.wait_for("result.late")
    assert captain.results()[-1]["marks"] == ["unanswered"]


def test_a_result_gives_no_anonymous_attacker_away(stage):
    count, captain = stage({"field.anonymous": True}).enter(COUNT, CAPTAIN)
    count.from_menu("start.touch", "ярость")
    count.pick(captain)
    captain.answer("option.stand")
    count.wait_for(count.phrase("result.mine", "ярость"))
    assert captain.sees("result.foe", captain.phrase("someone"))
    assert not captain.sees("ярость")


def test_power_cards_lie_face_up_and_the_result_repeats_them(stage):
    decks = {"characters.0.power_deck": [7], "characters.1.power_deck": [5]}
    count, captain = stage(decks, language="en").enter(COUNT, CAPTAIN)
    begin_fight(count, captain, "start.power_card")
    captain.wait_for("option.winner.theirs")
    assert captain.screen.text.index("5") < captain.screen.text.index("7")
    captain.read_on("Your 5 against 7")


def test_a_skirmish_heads_each_page_with_the_round_that_it_tells(stage):
    first = {"characters.0.initiative": 9, "characters.1.initiative": 0}
    count, captain = stage(first, language="en").enter(COUNT, CAPTAIN)
    agree(count, captain, 300)
    count.reply("skirmish.ask.action", "skirmish.do.wait")
    captain.reply("skirmish.ask.action", "skirmish.do.wait")
    count.wait_for("Foe waits")
    assert count.sees("skirmish.round", 1)
    count.reply("skirmish.ask.action", "skirmish.do.wait")
    captain.wait_for("Foe waits")
    assert captain.sees("skirmish.round", 2)
