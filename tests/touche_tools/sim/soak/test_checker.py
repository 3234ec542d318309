"""What no planted fault shows: the checker's verdicts on made-up journals."""

import pytest

from touche.rules.character import fresh_condition
from touche.store.formats import HEADER, pack_entry
from touche_tools.sim.soak import outcomes
from touche_tools.sim.soak.diary import Diary
from touche_tools.sim.soak.effects import judge_cards, judge_orders
from touche_tools.sim.soak.masters import Given
from touche_tools.sim.soak.timers import judge_timers
from touche_tools.sim.soak.verdicts import Kind

SEGMENT = "/data/journal/000001"
START = {"seed": b"", "rules": {}}
VOID = ({}, {"fight": b"f", "void": "lost"})


def segment(*entries):
    return HEADER + b"".join(pack_entry([at, *entry]) for at, entry in enumerate(entries))


def diary(number, *entries, sheet=None):
    made = Diary(number, sheet)
    made.read({SEGMENT: segment(*entries)})
    return made


def begun(side, a, b, **more):
    head = {"id": b"f", "system": "touch", "side": side, "peer": 2 if side == "a" else 1}
    return {"fight 66": head}, {"fight": b"f", "start": START, "moves": [a, b, b""]} | more


def kinds(breaches):
    return {breach.kind for breach in breaches}


@pytest.mark.parametrize(
    ("attacker", "victim", "verdict"),
    [
        ([begun("a", b"1", b""), VOID], [VOID], set()),
        ([begun("a", b"1", b""), VOID], [begun("b", b"1", b"2"), VOID], {Kind.DISAGREEMENT}),
        ([begun("a", b"1", b"")], [], {Kind.STUCK}),
        ([begun("a", b"1", b"3")], [begun("b", b"1", b"2")], {Kind.STUCK, Kind.DISAGREEMENT}),
        ([begun("a", b"1", b"23")], [begun("b", b"1", b"2")], {Kind.STUCK, Kind.LOST}),
        ([begun("a", b"1", b"", note="denied")], [], {Kind.LOST}),
    ],
    ids=["void", "escaped", "open", "second roll", "sent unstored", "needless master"],
)
def test_a_fight(attacker, victim, verdict):
    case = outcomes.case_of(b"f", [diary(1, *attacker), diary(2, *victim)])
    assert kinds(outcomes.judge_fight(case)) == verdict


def test_a_journal_may_only_grow():
    first, second = ({"clock": 1}, None), ({"clock": 2}, None)
    known = diary(1, first)
    known.read({SEGMENT: segment(first, second)})
    assert not known.breaches
    known.read({SEGMENT: segment(first)})
    assert kinds(known.breaches) == {Kind.LOST}


@pytest.mark.parametrize(("times", "verdict"), [(0, {Kind.LOST}), (1, set()), (2, {Kind.DOUBLED})])
def test_an_order_is_obeyed_once(times, verdict):
    obeyed = ({}, {"order": [1, "console", 64, 7, 0, "Master", "kill", None]})
    assert kinds(judge_orders(diary(1, *[obeyed] * times), [Given(1, 64, 7)])) == verdict


def test_half_a_swap_loses_one_card_and_doubles_another():
    def holding(dealt, card):
        condition = fresh_condition()
        condition["values"]["deck"] = [card]
        return diary(1, ({"condition": condition}, None), sheet={"deck": [dealt]})

    assert not kinds(judge_cards([holding("x", "y"), holding("y", "x")]))
    assert kinds(judge_cards([holding("x", "y"), holding("y", "y")])) == {Kind.LOST, Kind.DOUBLED}


@pytest.mark.parametrize(
    ("was_synced", "clock", "timers", "verdict"),
    [
        (True, 50, {"heal": [100, True]}, set()),
        (True, 100, {}, set()),
        (False, 50, {"heal": [140, True]}, set()),
        (True, 50, {"heal": [140, True]}, {Kind.LOST}),
        (False, 10, {"heal": [110, False]}, {Kind.LOST}),
        (True, 50, {}, {Kind.LOST}),
    ],
    ids=["runs", "ends", "catches up", "moved", "started again", "dropped"],
)
def test_a_timer_only_runs_down(was_synced, clock, timers, verdict):
    wounded = {"clock": 10, "condition": {"timers": {"heal": [100, was_synced]}}}, {"effect": []}
    later = {"clock": clock, "condition": {"timers": timers}}, {"event": "start"}
    assert kinds(judge_timers(diary(1, wounded, later))) == verdict
