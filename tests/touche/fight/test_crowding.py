"""Several fights at one badge."""

import pytest

from tests.touche.fight.table import Seat, joined
from touche.fight.fight import QUEUED
from touche.link.messages import UNKNOWN, Sync
from touche_tools.bench.scenes import game_with


def seats(folder, changes=None):
    return [Seat(folder, index, game_with(changes)) for index in range(4)]


def attack(attacker, victim):
    wire = joined(attacker, victim)
    wire.start("touch", "strike")
    return wire.settle()


def test_an_earlier_flight_does_not_cover_a_later_queue(tmp_path):
    first, victim, second, third = seats(tmp_path, {"systems.touch.die": 6})
    wire = attack(first, victim)
    victim.answer("flee")
    wire.settle()
    wire = attack(second, victim)
    queued = attack(third, victim)
    wire.cut()
    victim.answer("stand")
    victim.arena.leave()
    victim.work()
    queued.settle()
    assert victim.arena.current.peer == 4


@pytest.mark.parametrize("queue", [True, False])
def test_two_offers_in_the_same_instant_are_treated_as_one_after_the_other(tmp_path, queue):
    first, victim, second, _ = seats(tmp_path, {"field.queue": queue})
    wires = [joined(attacker, victim) for attacker in (first, second)]
    for wire in wires:
        wire.start("touch", "strike")
        session = wire.peers[0].session
        victim.arena.receive(wire.peers[1], session.outgoing)
        session.outgoing = b""
    victim.work()
    wires[1].settle()
    assert victim.arena.current.peer == 1
    assert (
        (second.arena.current.opponent == QUEUED)
        if queue
        else second.records()[-1]["void"] == "busy"
    )


def test_a_share_in_a_fight_that_went_to_a_master_goes_there_too(tmp_path):
    attacker, victim, ally, _ = seats(tmp_path)
    attack(attacker, victim)
    wire = joined(ally, victim)
    wire.start("join", "b")
    wire.settle().cut()
    victim.arena.refer_to_master(victim.arena.current.record, "damaged")
    joined(ally, victim).cut()
    assert [head["status"] for head in ally.store.fights.all()] == ["for_master"]
    assert ally.arena.sought() == victim.arena.sought() == []


def test_moves_that_passed_during_another_fight_are_asked_for_again(tmp_path):
    a, b, attacker, _ = seats(tmp_path)
    duel = joined(a, b)
    duel.start("tactic")
    duel.settle()
    b.answer("accept")
    duel.settle()
    b.answer("cat")
    b.arena.leave()
    touch = attack(attacker, b)
    a.answer("wolf")
    duel.carry(0)  # b is busy, and lets its commitment pass
    b.answer("flee")
    duel.carry(1)  # a now has b's commitment, and reveals
    duel.carry(0)
    duel.settle()
    touch.settle()
    assert [peer.close_reason for peer in duel.peers] == [None, None]
    assert "round" in a.arena.current.exchange.shown


def test_a_claim_to_have_kept_half_a_move_ends_only_the_connection(tmp_path):
    attacker, victim, _, _ = seats(tmp_path)
    wire = attack(attacker, victim)
    wire.peers[0].send(Sync(attacker.arena.current.id, 5, UNKNOWN, b"", b"", True))
    wire.settle()
    assert wire.peers[1].close_reason == "garbled"
    victim.answer("stand")
    assert victim.state == -2
