import os

import pytest

from tests.touche.fight.table import Seat, joined
from touche.store import journal
from touche.store.formats import Damaged
from touche_tools.bench.scenes import game_with

FIRST, SECOND = "/data/journal/000001", "/data/journal/000002"


def wound(seat, amount):
    draft = seat.store.draft()
    settings = {"wounds_add_up": True, "light_minutes": 10, "wake_minutes": 0, "dying_minutes": 0}
    draft.apply([["wound", amount]], settings, "touch", 9)
    seat.store.commit({"condition": draft.condition})


def test_a_damaged_tail_falls_back_to_the_last_good_state_keeps_the_file_and_says_so(tmp_path):
    seat = Seat(tmp_path, 0)
    wound(seat, 2)
    wound(seat, 1)
    damaged = seat.files()[FIRST][:-1] + b"?"
    seat.path(FIRST).write_bytes(damaged)
    for _ in range(2):
        seat.restart()
        assert (seat.state, bool(seat.store.state.get("doubtful"))) == (-2, True)
    assert seat.files()[FIRST] == damaged


def test_a_segment_left_empty_by_a_power_cut_is_no_damage(tmp_path):
    seat = Seat(tmp_path, 0)
    wound(seat, 2)
    seat.path(SECOND).touch()
    seat.restart()
    seat.path(FIRST).unlink()
    seat.restart()
    assert (seat.state, seat.store.state.get("doubtful")) == (-2, None)


def test_a_start_needs_only_the_last_segment(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "SEGMENT_BYTES", 200)
    seat = Seat(tmp_path, 0)
    wound(seat, 2)
    for _ in range(30):
        seat.store.note({}, "later")
    for path in sorted(seat.files())[:-1]:
        seat.path(path).write_bytes(b"never read")
    seat.restart()
    assert (seat.state, seat.store.state.get("doubtful")) == (-2, None)


@pytest.mark.parametrize("lost", [FIRST, "/data/rules"])
def test_a_missing_file_is_damage_not_a_fresh_start(tmp_path, lost):
    seat = Seat(tmp_path, 0)
    seat.path(lost).unlink()
    with pytest.raises(Damaged):
        seat.restart()


def live(seconds, *seats):
    for _ in range(seconds):
        for seat in seats:
            seat.store.advance(1000)


def test_a_clock_catches_up_only_from_a_sure_one_and_only_within_the_bound(tmp_path):
    game = game_with({"field.catch_up_minutes": 2})
    sure, unsure, late = (Seat(tmp_path, n, game) for n in range(3))
    unsure.restart()
    late.restart()
    live(300, sure, unsure)
    joined(late, unsure).cut()
    assert late.store.now == 0
    for _ in range(2):
        joined(late, sure).cut()
        assert (late.store.now, late.store.clock_synced) == (120, False)


def test_having_been_switched_off_never_heals_anyone_sooner(tmp_path):
    sure, patient = Seat(tmp_path, 0), Seat(tmp_path, 1)
    live(3000, sure)
    patient.restart()
    wound(patient, 1)
    live(100, sure, patient)
    joined(patient, sure)
    assert patient.store.now == 3100
    live(499, patient)
    assert patient.state == -1
    live(1, patient)
    assert patient.state == 0


def test_switching_off_does_not_put_off_death_for_long(tmp_path):
    sure, patient = Seat(tmp_path, 0), Seat(tmp_path, 1)
    draft = patient.store.draft()
    draft.condition["values"]["state"] = -4
    draft.condition["timers"]["dying"] = [900, True]
    patient.store.commit({"condition": draft.condition})
    live(1000, sure)
    patient.restart()
    joined(sure, patient)
    patient.restart()
    assert patient.store.character().value("dead")


@pytest.mark.parametrize(
    ("collected", "needed", "oldest", "fits"),
    [(0, 9, 3, True), (5, 9, 5, True), (9, 9, 7, True), (9, 4, 4, True), (9, 1, 1, False)],
)
def test_pruning_keeps_what_is_needed_and_more_of_what_no_master_has(
    tmp_path, monkeypatch, collected, needed, oldest, fits
):
    monkeypatch.setattr(journal, "MOST_SEGMENTS", 7)
    monkeypatch.setattr(journal, "MOST_COLLECTED", 3)
    log = Seat(tmp_path, 0).store.journal
    while log.end() // journal.SPAN < 9:
        log.commit({"collected": collected * journal.SPAN}, {"note": "x" * 4000})
    assert log.prune(needed * journal.SPAN) == fits
    assert journal.segments_in(log.folder) == list(range(oldest, 10))


def test_a_journal_is_listed_only_at_the_start_and_a_lost_segment_is_passed_over(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(journal, "MOST_COLLECTED", 2)
    log = Seat(tmp_path, 0).store.journal
    while log.end() // journal.SPAN < 5:
        log.commit({"collected": 5 * journal.SPAN}, {"note": "x" * 4000})
    os.remove(journal.segment_path(log.folder, 2))
    monkeypatch.setattr(journal, "segments_in", None)
    assert log.read_from(2 * journal.SPAN, 1)[0] // journal.SPAN == 3
    assert log.prune(log.end())
    assert sorted(os.listdir(log.folder)) == ["000004", "000005"]
    assert log.read_from(0, 1)[0] // journal.SPAN == 4
