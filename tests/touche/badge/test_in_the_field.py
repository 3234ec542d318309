"""One scene for each house rule that closes a loophole."""

from random import Random

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.stage import FAR_AWAY, records_of, restart, state_of
from touche_tools.sim.duellist import begin_duel, fight_by_touch, fight_duel

LONG_WINDOW = {"opening.window_seconds": 20}


def flee(attacker, victim):
    attacker.attack(victim)
    victim.wait_for("button.flee")
    victim.press("next")
    victim.wait_for("end.fled.b")


def test_whoever_is_touched_again_soon_after_fleeing_is_caught(stage):
    count, captain = stage({"opening.caught_seconds": 20}).enter(COUNT, CAPTAIN)
    flee(count, captain)
    count.pause(20_000)
    flee(count, captain)
    count.attack(captain)
    captain.wait_for("alert.caught")
    assert not captain.sees("button.flee")
    captain.press("next")
    captain.wait_for("end.fought.lost")


def test_a_second_dispute_with_the_same_attacker_calls_a_master(stage):
    count, captain, doctor = stage().enter(COUNT, CAPTAIN, DOCTOR)
    fight_by_touch(count, captain, "option.dispute")
    fight_by_touch(doctor, captain, "option.dispute")
    assert captain.sees("end.disputed")
    fight_by_touch(count, captain, "option.dispute")
    assert count.sees("end.call_master")
    assert captain.sees("end.call_master")
    marks = [result["marks"] for result in captain.results()]
    assert marks == [["disputed"], ["disputed"], ["call_master"]]


@pytest.mark.parametrize("hiding_place", ["menu.settings", "menu.dice", "start.tactic"])
def test_a_menu_is_never_busy(stage, hiding_place):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.from_menu(hiding_place)
    fight_by_touch(count, captain)
    assert state_of(captain) == -2


def test_nor_is_a_challenge_left_unanswered(stage):
    count, captain, doctor = stage().enter(COUNT, CAPTAIN, DOCTOR)
    doctor.from_menu("start.tactic")
    doctor.pick(captain)
    captain.wait_for("challenge.tactic")
    fight_by_touch(count, captain)
    assert doctor.sees("end.declined")
    assert state_of(captain) == -2


def test_two_choices_missed_in_a_row_concede_a_duel(stage):
    changes = {"systems.tactic.choice_seconds": 6, "characters.0.fight": 12}
    count, captain = stage(changes | {"characters.1.fight": -4}).enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    count.choose("option.crab")
    count.wait_for("button.go_on")
    count.press("ok")
    count.pause()
    count.choose("option.crab")
    captain.wait_for("end.conceded.lost")
    assert captain.results()[0]["rounds"] == 1


def test_off_game_mode_takes_a_minute_shows_plainly_and_is_recorded(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    captain.from_menu("menu.settings", "setting.off_game")
    assert captain.sees("home.leaving")
    flee(count, captain)
    captain.pause(60_000)
    restart(captain)
    assert captain.sees("off_game.title")
    count.go_home()
    count.press("ok")
    count.pause(2000)
    assert count.sees("target.nobody")  # its radio is off
    captain.press("ok")
    captain.wait_for("button.attack")
    count.pick(captain)
    captain.wait_for("button.answer")
    events = [
        r["event"]
        for r in records_of(captain)
        if r.get("event", "start") not in ("start", "issued")
    ]
    assert events == ["leaving", "off_game", "back_in_game"]


def test_a_badge_that_has_played_gets_its_radio_back_after_off_game_mode(stage):
    """By then its heap has taken the memory that a stopped Bluetooth stack would need."""
    count, captain = stage().enter(COUNT, CAPTAIN)
    flee(count, captain)
    captain.from_menu("menu.settings", "setting.off_game")
    captain.pause(61_000)
    captain.wake()
    assert captain.sees("off_game.title")
    captain.press("ok")
    captain.wait_for("button.attack")
    count.go_home()
    count.press("ok")
    count.pick(captain)
    captain.wait_for("button.answer")
    assert [r.get("event") for r in records_of(captain)].count("start") == 1


def test_nobody_is_attacked_through_a_wall(stage):
    scene = stage()
    scene.add(CAPTAIN, position=(12, 0))
    (count,) = scene.enter(COUNT, position=(0, 0))
    count.press("ok")
    for _ in range(20):
        count.pause(200)
        assert count.sees("target.nobody")
        count.press("ok")
    assert not [entry for entry in scene.world.air_log if entry.kind == "connect"]


def test_in_a_masked_game_the_list_has_numbers_and_the_attacker_no_name(stage):
    count, captain = stage({"field.listing": "number", "field.anonymous": True}).enter(0, 1)
    count.press("ok")
    count.wait_for(count.phrase("label", 2))
    count.press("ok")
    captain.wait_for("someone")
    assert not captain.sees("label", 1)
    captain.wait_for("button.ok")
    assert not any(line.strip() in ("3", "4") for p in (count, captain) for line in p.screen.lines)
    captain.from_menu("menu.history")
    assert captain.screen.has_selected(captain.phrase("someone"))


def test_an_ambush_is_aimed_beforehand_and_fired_with_one_press(stage):
    doctor, captain = stage().enter(DOCTOR, CAPTAIN)
    doctor.from_menu("menu.aim")
    doctor.pick(captain)
    home, captain.badge.position = captain.badge.position, (20, 0)
    doctor.wait_for("aim.far")
    doctor.press("ok")
    doctor.pause(40_000)
    assert not captain.badge.lit
    captain.badge.position = home
    doctor.wait_for("aim.near")
    doctor.press("ok")
    captain.wait_for("alert.title", within_ms=1500)


def queue_up(stage, changes=None):
    scene = stage(LONG_WINDOW | {"systems.touch.allies": False} | (changes or {}))
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    count.attack(captain)
    captain.wait_for("alert.title")
    doctor.attack(captain)
    return count, captain, doctor


def test_a_further_attacker_queues_and_meets_the_victim_as_the_first_left_them(stage):
    _, captain, doctor = queue_up(stage)
    doctor.wait_for("pause.queued")
    captain.answer("option.stand")
    captain.wait_for("Доктор Ёлкина")
    captain.answer("option.stand")
    doctor.wait_for("end.fought.won")  # strength 2 against 3, less a medium wound
    assert state_of(captain) == -4


def test_one_flight_covers_the_whole_queue(stage):
    count, captain, doctor = queue_up(stage)
    doctor.wait_for("pause.queued")
    captain.press("next")
    doctor.wait_for("refused.fled")
    assert count.sees("end.fled.a")
    assert state_of(captain) == 0


def test_without_a_queue_the_further_attacker_is_told_so(stage):
    queue_up(stage, {"field.queue": False})[2].wait_for("refused.busy")


def join(bystander, victim, how):
    bystander.press("ok")
    bystander.wait_for(victim.role.alias)
    for _ in range(8):
        if bystander.sees("target.join." + how) and bystander.screen.has_selected(
            victim.role.alias
        ):
            break
        bystander.press("next")
        bystander.pause(100)
    bystander.press("ok")
    bystander.wait_for("wait.join.a")


@pytest.mark.parametrize(("side", "wounds"), [("a", (1, 2, 1)), ("b", (1, 1, 1))])
def test_a_bystander_adds_one_to_a_side_and_shares_its_wound(stage, side, wounds):
    players = count, captain, doctor = stage(LONG_WINDOW).enter(COUNT, CAPTAIN, DOCTOR)
    count.attack(captain)
    captain.wait_for("alert.title")
    join(doctor, captain, side)
    captain.answer("option.stand")
    doctor.wait_for("end.joined")
    assert count.results()[0]["winner"] == ("a" if side == "a" else None)
    assert tuple(-state_of(player) for player in players) == wounds


def test_an_ally_who_switches_off_gets_the_share_all_the_same(stage):
    changes = LONG_WINDOW | {"characters.0.strength": 5, "characters.1.strength": 1}
    count, captain, doctor = stage(changes).enter(COUNT, CAPTAIN, DOCTOR)
    count.attack(captain)
    captain.wait_for("alert.title")
    join(doctor, captain, "b")
    doctor.badge.power_off()
    restart(captain)
    doctor.badge.power_on()
    doctor.wait_for("end.joined", within_ms=30_000)
    assert state_of(doctor) == state_of(captain) == -3


def test_a_winner_may_stun_instead_of_wounding(stage):
    count, captain = stage({"systems.touch.stun_minutes": 1}).enter(COUNT, CAPTAIN)
    count.from_menu("menu.settings", "setting.stuns")
    fight_by_touch(count, captain)
    assert captain.sees("act.stunned")
    assert state_of(captain) == 0
    captain.go_home()
    assert not captain.sees("button.attack")
    captain.pause(60_000)
    assert captain.sees("button.attack")


def begin_finishing(stage):
    scene = stage()
    count, captain = scene.add(COUNT), scene.add(CAPTAIN, state=-3)
    (doctor,) = scene.enter(DOCTOR)
    count.from_menu("start.finish")
    count.pick(captain)
    captain.wait_for("stay.lying")
    return count, captain, doctor


@pytest.mark.parametrize("victim_restarts", [False, True])
def test_the_helpless_are_finished_after_a_delay(stage, victim_restarts):
    count, captain, _ = begin_finishing(stage)
    if victim_restarts:
        restart(captain)
    count.pause(11_000)
    assert not captain.results()
    count.wait_for("end.finished.won")
    assert captain.sees("state.dead")
    count.attack(captain)
    count.wait_for("refused.dead")


def test_someone_can_step_in_before_the_last_blow(stage):
    count, captain, doctor = begin_finishing(stage)
    join(doctor, captain, "b")
    assert doctor.wait_for("end.joined", "news.unsettled", within_ms=20_000) == "end.joined"
    assert count.sees("end.saved")
    assert not captain.stored()["condition"]["values"]["dead"]


def test_nobody_who_stands_can_be_finished(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.from_menu("start.finish")
    count.pick(captain)
    count.wait_for("refused.standing")


def test_the_unconscious_come_to_by_themselves(stage):
    baroness, doctor = stage({"health.wake_minutes": 1}).enter(BARONESS, DOCTOR)
    fight_by_touch(baroness, doctor)
    doctor.pause(50_000)
    assert state_of(doctor) == -3
    doctor.pause(10_000)
    assert doctor.sees("state.2")


def begin_treating(stage):
    scene = stage({"systems.treat.treatment_seconds": 20})
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    fight_by_touch(count, captain)
    examine(doctor, captain)
    assert doctor.sees("state.2")
    assert doctor.sees("injury.touch")
    doctor.press("ok")
    doctor.pause()
    doctor.choose("лечение")
    doctor.wait_for("stay.treating.text")
    return count, captain, doctor


def examine(doctor, patient):
    doctor.from_menu("start.treat")
    doctor.pick(patient)
    doctor.wait_for("go.treating", "button.done")


def test_treatment_takes_time_starts_the_ten_minutes_and_has_a_cooldown(stage):
    _, captain, doctor = begin_treating(stage)
    doctor.pause(15_000)
    assert state_of(captain) == -2
    doctor.wait_for("end.treated")
    assert state_of(captain) == -1
    assert doctor.stored()["condition"]["used"] == {"лечение": 1}
    examine(doctor, captain)
    assert doctor.sees("timer.heal")
    assert doctor.sees("time.minutes", 10)
    assert doctor.sees("timer.treated")
    assert not doctor.sees("go.treating")


def test_a_medic_who_walks_off_heals_nobody_and_spends_nothing(stage):
    _, captain, doctor = begin_treating(stage)
    doctor.badge.position = (14, 0)
    doctor.wait_for("end.broken_off", within_ms=20_000)
    assert state_of(captain) == -2
    assert doctor.stored()["condition"]["used"] == {}


def test_being_treated_is_no_hiding_place(stage):
    count, captain, doctor = begin_treating(stage)
    count.attack(captain)
    captain.wait_for("alert.title")
    doctor.wait_for("end.broken_off", within_ms=20_000)


def test_a_clock_that_was_off_catches_up_from_another_badge(stage):
    count, captain, doctor = stage({"health.light_minutes": 2}).enter(COUNT, CAPTAIN, DOCTOR)
    fight_by_touch(count, captain)
    captain.badge.position = FAR_AWAY  # or it would tell the time first
    restart(count, off_ms=130_000)
    assert count.sees("state.1")
    flee(doctor, count)
    assert count.sees("state.0")


def test_the_example_has_a_short_duel(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    begin_duel(count, captain, "Короткая дуэль")
    fight_duel([count, captain], Random(1))
    (result,) = count.results()
    assert result["rounds"] <= 10
    assert result["a"]["boxes"] == result["b"]["boxes"] == []
