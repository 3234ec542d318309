"""The further rule systems, played by the buttons. Each scene runs in another panel or language."""

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import state_of
from tests.touche.badge.test_in_the_field import examine
from touche_tools.sim.duellist import begin_fight, press_on

GENTLE = {"systems.brawl.danger_wound": 2}


def agreed(a, b):
    assert a.results()[-1] == b.results()[-1]
    return a.results()[-1]


def test_a_beating_with_a_declared_weapon_leaves_a_ribbon_and_injuries_for_the_medic(stage):
    scene = stage(GENTLE | {"systems.brawl.weapons": ["knife", "Канделябр"]}, board="c3-oled")
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    begin_fight(count, captain, "start.brawl")
    count.reply("ask.weapon", "Канделябр")
    captain.reply("ask.weapon", "option.unarmed")
    captain.read_on("ask.confirm")
    assert captain.sees("У соперника: Канделябр")
    for player in (count, captain):
        player.reply("ask.confirm", "option.confirm")
    for _ in range(3):
        count.reply("ask.zone", "option.leg")
    for player in (count, captain):
        player.read_on("button.ok")

    hurt = agreed(count, captain)["b"]
    assert state_of(captain) == -hurt["wound"] < 0
    captain.go_home()
    assert captain.sees("ribbon." + hurt["ribbon"])
    examine(doctor, captain)
    doctor.press("next")
    doctor.wait_for("injury." + hurt["changes"][-1][1])
    assert hurt["changes"][-1][1].startswith("leg.")


def test_an_assault_with_cards_a_swap_and_a_mortal_wound(stage):
    count, doctor = stage(language="en").enter(COUNT, DOCTOR)
    doctor.from_menu("menu.fights", "Card assault")
    doctor.pick(count)
    doctor.wait_for("cannot.few_cards")
    count.from_menu("menu.fights", "Card assault")
    count.pick(doctor)
    doctor.answer("option.stand")
    doctor.reply("ask.hand", "pick.done")  # before the attacker has picked
    hand = ("Attack 1", "Attack 2", "Attack 3", "Defence 1", "Trick 2")
    count.reply("ask.hand", "pick.more", *hand, "pick.done")
    for mine, theirs in (("Attack 2", "Trick 3"), ("Trick 2", "Defence 2")):
        count.reply("ask.card", mine)
        doctor.reply("ask.card", theirs)
    count.read_on("Their hand")
    count.reply("ask.give", "Defence 1")
    count.reply("ask.take", "Trick 3")
    count.reply("ask.mercy", "option.finish")
    doctor.read_on("Gained: Defence 1")
    doctor.read_on("button.ok")

    assert sorted(doctor.stored()["condition"]["values"]["deck"]) == ["defence:1", "defence:2"]
    assert "trick:3" in count.stored()["condition"]["values"]["deck"]
    doctor.go_home()
    assert doctor.sees("state.4")
    assert doctor.sees("time.minutes", 15)


def test_a_dice_duel_needs_seconds_and_is_played_by_locking_dice(stage):
    scene = stage({"systems.dice_duel.needs_master": False}, board="c3-oled", language="en")
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    count.from_menu("menu.fights", "start.dice_duel")
    count.pick(captain)
    count.wait_for("cannot.no_second")
    for duellist in (count, captain):
        begin_fight(duellist, doctor, "start.second")
        duellist.wait_for("act.second.a")
    begin_fight(count, captain, "start.dice_duel")
    for player in (count, captain):
        player.reply("ask.sabre", "option.sabre")
    count.wait_for("lock.keep")
    for button in ("ok", "next", "ok"):  # the first die and the third
        count.press(button)
        count.pause(100)
    count.choose("lock.throw")
    captain.wait_for("lock.keep")
    captain.choose("lock.stop")
    count.wait_for("Round 1, throw 2")
    press_on((count, captain))
    assert agreed(count, captain)["ending"] == "fought"


def test_a_glove_is_passed_to_a_stand_in_who_plays_memo(stage):
    count, captain, baroness = stage({"systems.memo.tries": 2}).enter(COUNT, CAPTAIN, BARONESS)
    count.from_menu("menu.fights", "start.memo")
    count.pick(captain)
    captain.wait_for("hint.champion")
    captain.back()
    for player in (count, captain):
        player.wait_for("end.championed")
        player.press("ok")
    captain.wait_for(baroness.role.alias)
    assert not captain.sees(count.role.alias)
    captain.pick(baroness)
    baroness.wait_for("challenge.champion")
    baroness.press("ok")
    baroness.wait_for("act.champion.b")
    count.pick(baroness)
    baroness.wait_for("challenge.memo")
    assert not baroness.sees("hint.champion")
    baroness.press("ok")

    count.reply("ask.deck", "option.sword")
    count.wait_for("Попытка 1/2")
    press_on([count], until="Попытка 2/2")  # she has not even picked a deck
    baroness.reply("ask.deck", "option.magic")
    press_on([count, baroness], until="Приёмы")
    count.read_on("option.champion.theirs")
    assert agreed(count, baroness)["b"]["champion"]


@pytest.mark.slow
def test_a_shot_a_power_card_wound_cards_and_a_live_fight(stage):
    changes = {"characters.0.arrows": 1, "systems.shot.wound": 1, "systems.power_card.max_wound": 0}
    players = count, captain = stage(changes | {"systems.wound_cards.wounded": 5}).enter(0, 1)
    count.from_menu("menu.fights", "start.shot")
    count.pick(captain)
    captain.wait_for("alert.shot")
    count.wait_for("Осталось стрел: 0")  # after five silent seconds
    captain.wait_for("end.hit.lost")
    count.from_menu("menu.fights", "start.shot")
    count.pick(captain)
    count.wait_for("cannot.no_arrows")

    begin_fight(count, captain, "start.power_card")
    for player in players:
        player.wait_for("Карты силы")

    captain.from_menu("menu.fights", "start.wound_cards")
    captain.pick(count)
    count.answer("option.stand")
    captain.reply("ask.strike", "option.fight")
    count.wait_for("option.card.wounded")
    count.reply("ask.strike", "option.stop")

    for player in players:
        player.from_menu("menu.settings", "setting.marker", "setting.marker")
    begin_fight(count, captain, "start.live")
    for player, verdict, wound in ((count, "won", "0"), (captain, "lost", "2")):
        player.reply("ask.verdict", "option.verdict." + verdict)
        player.reply("ask.wound", wound)
    for player in players:
        player.reply("ask.confirm", "option.confirm")
    count.wait_for("end.recorded.won")
    assert count.results() == captain.results()
    assert (state_of(count), state_of(captain)) == (-1, -3)
