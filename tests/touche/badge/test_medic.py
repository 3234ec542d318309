"""Whose state each screen of a treatment shows, and when a remedy is spent."""

import pytest

from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.touche.badge.test_in_the_field import examine
from touche_tools.sim.duellist import fight_by_touch


def treat(doctor):
    doctor.press("ok")
    doctor.choose("лечение")
    doctor.wait_for("stay.treating.text")


def seconds_on(player):
    return next(int(line) for line in player.screen.lines if line.isdigit())


def treating(stage, state, **options):
    scene = stage({"systems.treat.treatment_seconds": 40}, **options)
    captain = scene.add(CAPTAIN, state=state)
    (doctor,) = scene.enter(DOCTOR)
    examine(doctor, captain)
    treat(doctor)
    return doctor, captain


@pytest.mark.parametrize("board", ["t-display", "c3-oled"])
def test_both_see_the_countdown_and_then_the_patients_state(stage, board):
    doctor, captain = treating(stage, -4, board=board)
    doctor.pause(33_000)
    assert captain.sees("stay.patient")
    assert seconds_on(captain) == pytest.approx(seconds_on(doctor), abs=1)
    doctor.wait_for("end.treated")
    assert doctor.sees(captain.role.alias) and doctor.sees("state.3")
    assert captain.sees("act.still_down")


def test_the_countdown_gives_way_when_the_patient_leaves(stage):
    doctor, captain = treating(stage, -2)
    captain.back()
    doctor.wait_for("pause.apart", within_ms=3500)
    doctor.wait_for("end.broken_off")
    assert doctor.sees("treat.unspent") and doctor.sees("state.2")


@pytest.mark.slow
def test_nothing_is_spent_on_a_wound_that_passes_by_itself(stage):
    scene = stage({"health.light_minutes": 1, "systems.treat.treatment_seconds": 40})
    count, captain, doctor = scene.enter(COUNT, CAPTAIN, DOCTOR)
    fight_by_touch(count, captain)
    examine(doctor, count)
    doctor.press("ok")
    doctor.pause(20_000)  # by now the wound will pass first
    doctor.choose("лечение")
    doctor.wait_for("end.broken_off", within_ms=45_000)
    assert doctor.sees("state.0")
    assert doctor.stored()["condition"]["used"] == {}


def test_nor_is_treatment_offered_for_it(stage):
    count, captain, doctor = stage({"health.light_minutes": 1}).enter(COUNT, CAPTAIN, DOCTOR)
    fight_by_touch(count, captain)
    examine(doctor, count)
    assert doctor.sees("treat.needless") and not doctor.sees("go.treating")
    doctor.press("ok")
    doctor.wait_for("end.examined")
