"""Promises 1 and 2: one outcome, applied once, and no escape from it."""

from random import Random

import pytest

from tests.touche.fight.table import Seat, Wire, joined
from touche.store import journal
from touche.store.open_fights import MOST_OPEN
from touche_tools.bench.scenes import game_with

DIE = game_with({"systems.touch.die": 6})


def pair(folder, game=None, seed=0):
    return Seat(folder, 0, game, seed), Seat(folder, 1, game, seed)


def play(seats, system, first, faults, fault_rate):
    """Each player's choice is fixed by the point in the fight; the faults are not."""
    wire = joined(*seats)
    assert wire.start(system, first) is None
    wire.carry(0)
    for _ in range(5000):
        if faults.random() < fault_rate:
            wire.cut()
            for seat in seats:
                if faults.random() < 0.5:
                    seat.restart()
            wire = Wire(*faults.sample(seats, 2))
        wire.carry(faults.randrange(2))
        for seat in seats:
            if seat.ask:
                round_number = seat.arena.current.exchange.shown.get("board", {}).get("round")
                choice = Random(f"{seat.ask.party}{seat.ask.name}{round_number}")
                opening = seat.ask.name in ("challenge", "window")
                seat.answer(seat.ask.options[0] if opening else choice.choice(seat.ask.options[:3]))
            elif not seat.arena.current and faults.random() < 0.1:
                seat.resume()
        if not any(seat.store.fights.all() for seat in seats):
            return
    raise AssertionError("the fight is stuck")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("system", "first"), [("touch", "ярость"), ("tactic", None)])
def test_lost_links_and_restarts_delay_an_outcome_but_never_change_it(
    tmp_path, system, first, seed
):
    calm, troubled = pair(tmp_path / "calm", DIE, seed), pair(tmp_path / "troubled", DIE, seed)
    play(calm, system, first, Random(seed), 0)
    play(troubled, system, first, Random(seed), 0.12)
    (result,) = calm[0].results()
    if troubled[0].results()[0]["ending"] == "declined":  # a restart at the challenge
        assert troubled[0].results() == troubled[1].results()
        return
    for side, seat, undisturbed in zip("ab", troubled, calm, strict=True):
        (stored,) = seat.results()
        assert stored | {"marks": []} == result  # a restart at the alert is marked, as silence
        for part in ("values", "used", "injuries"):
            assert (
                seat.store.state.get("condition")[part]
                == undisturbed.store.state.get("condition")[part]
            )
        assert seat.state == result[side]["state"]


def test_an_attack_that_never_arrived_is_void_only_once_the_victim_says_so(tmp_path):
    attacker, victim = pair(tmp_path)
    wire = joined(attacker, victim)
    wire.start("touch", "ярость")
    wire.cut()
    attacker.restart()
    assert attacker.arena.sought() == [2]
    assert attacker.store.character(attacker.store.fights.reserved()).uses_left("ярость") == 2

    joined(attacker, victim)
    assert attacker.records()[-1]["void"] == victim.records()[-1]["void"] == "lost"
    assert attacker.store.fights.all() == []
    assert attacker.store.character().uses_left("ярость") == 3


def test_a_late_outcome_is_a_change_to_the_present_state(tmp_path):
    count, captain = pair(tmp_path)
    doctor = Seat(tmp_path, 2)
    wire = joined(count, captain)
    wire.start("touch", "strike")
    wire.carry(0)
    wire.cut()
    captain.answer("stand")
    count.arena.leave()

    wire = joined(doctor, count)
    wire.start("touch", "strike")
    wire.settle()
    count.answer("stand")
    assert count.state == -1
    joined(count, captain)
    assert count.state == -2


@pytest.mark.parametrize("doubt", ["restored", "doubtful"])
def test_a_badge_that_may_have_forgotten_calls_for_a_master_instead_of_voiding(tmp_path, doubt):
    attacker, victim = pair(tmp_path)
    victim.store.note({doubt: 1})
    wire = joined(attacker, victim)
    wire.start("touch", "strike")
    wire.cut()
    joined(attacker, victim)
    assert [head["status"] for head in attacker.store.fights.all()] == ["for_master"]
    assert attacker.arena.sought() == []


def test_a_victim_cannot_take_back_a_fight_that_it_has_answered(tmp_path):
    attacker, victim = pair(tmp_path)
    before = victim.files()
    wire = joined(attacker, victim)
    wire.start("touch", "strike")
    wire.settle().cut()
    for path, content in before.items():
        victim.path(path).write_bytes(content)
    victim.restart()
    joined(attacker, victim)
    assert [head["status"] for head in attacker.store.fights.all()] == ["for_master"]


def refuse_writes(seat):
    seat.store.journal.folder += "/gone"


def test_nothing_is_sent_that_the_flash_refused_to_store(tmp_path):
    attacker, victim = pair(tmp_path)
    wire = joined(attacker, victim)
    wire.start("touch", "strike")
    wire.settle()
    refuse_writes(victim)
    victim.answer("flee")
    assert not wire.carry(1)
    assert victim.store.cannot_write
    wire.cut()
    victim.restart()
    joined(attacker, victim)
    assert attacker.results() == victim.results()
    assert attacker.results()[0]["ending"] == "fought"


def test_a_victim_that_cannot_store_an_attack_refuses_it(tmp_path):
    attacker, victim = pair(tmp_path)
    wire = joined(attacker, victim)
    refuse_writes(victim)
    wire.start("touch", "strike")
    wire.settle()
    assert attacker.records()[-1]["void"] == "full"
    assert victim.arena.current is None


def attack_in_vain(attacker, victim):
    wire = joined(attacker, victim)
    refusal = wire.start("touch", "strike")
    wire.cut()
    attacker.arena.leave()
    return refusal


def test_open_fights_are_capped(tmp_path):
    crowd = game_with({"characters": [{"name": f"Стражник {n}"} for n in range(MOST_OPEN + 2)]})
    attacker, *victims = (Seat(tmp_path, n, crowd) for n in range(MOST_OPEN + 2))
    assert [attack_in_vain(attacker, victim) for victim in victims] == [None] * MOST_OPEN + ["full"]


def test_the_journal_is_bounded_but_never_drops_an_open_fight(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "SEGMENT_BYTES", 300)
    monkeypatch.setattr(journal, "MOST_SEGMENTS", 3)
    monkeypatch.setattr(journal, "MOST_COLLECTED", 2)
    attacker, victim = pair(tmp_path)

    def live_on():
        for _ in range(60):
            attacker.store.note({}, "a long while")
            attacker.arena.work()

    live_on()
    assert len(attacker.files()) <= 4
    attack_in_vain(attacker, victim)
    live_on()
    attacker.restart()
    attacker.arena.work()
    assert attacker.store.fights.is_full()
    joined(attacker, victim).cut()
    live_on()
    assert len(attacker.files()) <= 4
    assert not attacker.store.fights.is_full()


def test_badges_fight_under_the_newest_rules_that_both_hold(tmp_path):
    old, new = game_with(), game_with({"version": 2, "systems.touch.loser_wounds": [4] * 4})
    updated = [Seat(tmp_path, n, new, older_rules=[old.rulebook]) for n in (0, 2)]
    for victim, wound in ((Seat(tmp_path, 1, old), 3), (updated[1], 4)):
        wire = joined(updated[0], victim)
        wire.start("touch", "ярость")
        wire.settle()
        victim.answer("stand")
        wire.settle()
        assert victim.results()[0]["b"]["wound"] == wound
