"""The schedule and practice, between the ledger and the firmware's own stores."""

from datetime import datetime, time

import pytest

from touche.rules.character import DYING
from touche_tools.bench.made_up_badges import joined
from touche_tools.bench.made_up_play import fight
from touche_tools.errors import UserError
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.time_of_day import seconds_until

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
def _the_dying_die(camp):
    camp.edit("dying_minutes = 0", "dying_minutes = 15")


def plan_nights(camp, phase="paused", begins_in=300):
    for name, seconds in ((phase, begins_in), ("running", begins_in + 9 * HOUR)):
        camp.ledger.broadcasts.plan(name, "Vera", camp.now + seconds, daily=True)


def order(camp, badge, kind, argument=None):
    camp.ledger.characters.order(badge.hello.number, kind, argument, by="Vera")
    camp.sync(badge)


def announce(camp, phase, *badges):
    camp.wait(10)
    camp.ledger.broadcasts.set_phase(phase, "Vera")
    camp.wait(10)
    if badges:
        camp.sync(*badges)


def health(badge):
    character = badge.store.character()
    return character.value("state"), character.value("dead"), character.seconds_left("dying")


def assert_no_findings(camp):
    assert audit_ledger(camp.ledger).findings == []


def test_a_second_planned_phase_leaves_the_first_and_both_repeat(camp):
    (badge,) = camp.players(1)
    plan_nights(camp, "truce", HOUR)
    camp.sync(badge)
    for hours, phase in (
        (0, "running"),
        (1, "truce"),
        (9, "running"),
        (15, "truce"),
        (9, "running"),
    ):
        camp.wait(hours * HOUR)
        assert (badge.store.phase(), camp.ledger.broadcasts.phase()) == (phase, phase)
    assert badge.store.next_phase_in() == 15 * HOUR
    assert camp.sync(badge).delivered == 0
    assert_no_findings(camp)


def test_a_cancelled_phase_ends_on_a_badge_that_hears_of_that_too_late(camp):
    early, late = camp.players(1, 2)
    plan_nights(camp, "truce", HOUR)
    camp.sync(early, late)
    first, second = camp.ledger.broadcasts.schedule()
    camp.ledger.broadcasts.cancel(first.begins, first.phase, "Vera")
    assert camp.ledger.broadcasts.schedule() == [second]
    camp.sync(early)
    camp.wait(2 * HOUR)
    assert (early.store.phase(), late.store.phase()) == ("running", "truce")
    camp.sync(early, late)
    assert late.store.phase() == "running"
    with pytest.raises(UserError, match="cancelled already"):
        camp.ledger.broadcasts.cancel(first.begins, first.phase, "Vera")
    assert_no_findings(camp)


def test_a_master_who_has_not_heard_the_schedule_announces_without_cancelling_it(camp):
    (badge,), master = camp.players(1), camp.master()
    plan_nights(camp, "truce", HOUR)
    camp.sync(badge)
    camp.wait(60)
    master.office.broadcast("phase", ["paused", camp.now])
    master.meets(badge)
    assert (badge.store.phase(), badge.store.next_phase_in()) == ("paused", HOUR - 60)
    camp.sync(master)
    assert (master.store.phase(), master.store.next_phase_in()) == ("paused", HOUR - 60)
    assert (camp.ledger.broadcasts.phase(), len(camp.ledger.broadcasts.schedule())) == ("paused", 2)
    assert_no_findings(camp)


def test_the_end_of_the_game_ends_what_repeats(camp):
    (badge,) = camp.players(1)
    plan_nights(camp)
    announce(camp, "over", badge)
    camp.wait(DAY)
    assert badge.store.phase() == camp.ledger.broadcasts.phase() == "over"
    assert camp.ledger.broadcasts.schedule() == []


def test_a_time_that_is_taken_and_a_ninth_line_are_refused(camp):
    plan_nights(camp)
    with pytest.raises(UserError, match="for that time already"):
        camp.ledger.broadcasts.set_phase("truce", "Vera", camp.now + 300 + DAY)
    for hour in range(1, 7):
        camp.ledger.broadcasts.set_phase("truce", "Vera", camp.now + hour * HOUR)
    with pytest.raises(UserError, match="holds 8"):
        camp.ledger.broadcasts.set_phase("truce", "Vera", camp.now + 7 * HOUR)


@pytest.mark.parametrize(
    ("now", "wanted", "seconds"),
    [
        ("22:00:30", "23:00", 3570),
        ("23:01:10", "23:00", -70),
        ("00:02:00", "23:59", -180),
        ("23:30:00", "23:00", DAY - 1800),
    ],
)
def test_a_minute_ago_is_not_tomorrow(now, wanted, seconds):
    moment = datetime.fromisoformat(f"2030-06-10 {now}")
    assert seconds_until(time.fromisoformat(wanted), moment) == seconds


@pytest.mark.parametrize("source", ["laptop", "master", "gossip"])
@pytest.mark.parametrize("minutes_late", [2, 40])
def test_a_badge_that_was_off_ends_as_one_that_was_on(camp, source, minutes_late):
    on, off = camp.players(1, 2)
    master = camp.master()
    plan_nights(camp)
    for badge in (on, off):
        order(camp, badge, "revive", DYING)
    left = health(on)[2]
    camp.wait(300 + 9 * HOUR + minutes_late * 60, off=[off])
    if source == "gossip":
        off.store.hear_clock(on.store.now)
    else:
        camp.sync(off) if source == "laptop" else master.meets(off)
    assert (off.store.now, off.store.clock_synced, off.store.phase()) == (camp.now, True, "running")
    expected = (DYING, False, left - 420) if minutes_late == 2 else (DYING, True, 0)
    assert health(off) == health(on) == expected
    camp.sync(on, off, master)
    assert camp.standing(2).timers.get("dying", 0) == expected[2]
    assert_no_findings(camp)


def test_practice_in_mid_game_clears_only_what_happened_in_it(camp):
    dying, dead, well = badges = camp.players(1, 2, 3)
    order(camp, dying, "revive", DYING)
    order(camp, dead, "kill")
    announce(camp, "practice", *badges)
    left = health(dying)[2]
    order(camp, dead, "revive", 0)
    order(camp, well, "wound", 2)
    camp.wait(HOUR)
    camp.sync(*badges)
    assert health(dying)[1]

    announce(camp, "running")
    told = [(each.state, each.dead) for each in map(camp.standing, (1, 2, 3))]
    assert told == [(DYING, False), (0, True), (0, False)]
    camp.sync(*badges)
    assert list(map(health, badges)) == [(DYING, False, left), (0, True, 0), (0, False, 0)]
    assert not camp.ledger.orders.waiting()
    assert_no_findings(camp)


@pytest.mark.parametrize("last_heard", ["before", "during"])
@pytest.mark.parametrize("replaced", ["during", "after"])
def test_a_spare_keeps_the_wound_from_before_a_practice(camp, last_heard, replaced):
    (old,) = camp.players(1)
    order(camp, old, "wound", 2)
    announce(camp, "practice")
    if last_heard == "during":
        order(camp, old, "wound", 1)
    if replaced == "after":
        announce(camp, "running")
    camp.sync(spare := camp.spare(1))
    announce(camp, "running", spare)
    assert health(spare)[0] == camp.standing(1).state == -2
    assert_no_findings(camp)


def test_a_fight_that_was_cut_off_before_a_practice_counts_whenever_it_ends(camp):
    first, second, third, fourth = badges = camp.players(1, 2, 3, 4)
    fight(first, second, finish=False), fight(third, fourth, finish=False)
    announce(camp, "practice", *badges)
    assert not (first.results() or third.results())
    joined(first, second)
    assert first.results()
    announce(camp, "running", *badges)
    joined(third, fourth)
    camp.sync(*badges)
    for badge in badges:
        (result,) = badge.results()
        assert badge.state == -result["a" if badge in (first, third) else "b"]["wound"]
    assert first.state and third.state
    assert_no_findings(camp)


def test_a_new_day_outlasts_a_practice(camp):
    (badge,) = camp.players(1)
    order(camp, badge, "changes", [["ribbon", "red"]])
    announce(camp, "practice", badge)
    camp.ledger.broadcasts.new_day("Vera")
    camp.sync(badge)
    announce(camp, "running", badge)
    assert badge.store.character().value("ribbon") is None
    assert_no_findings(camp)


def test_the_audit_sees_a_kept_condition_that_was_improved(camp):
    (badge,) = camp.players(1)
    order(camp, badge, "wound", 2)
    announce(camp, "practice", badge)
    condition = badge.store.state["condition"]
    condition["kept"][1]["values"]["state"] = 0
    badge.store.commit({"condition": condition})
    announce(camp, "running", badge)
    (finding,) = audit_ledger(camp.ledger).findings
    assert finding.facts["differences"] == {"kept.values.state": [0, -2]}


def test_a_fight_from_before_a_practice_is_still_a_concern_and_can_be_voided_in_it(camp):
    first, second, third, fourth, *others = badges = camp.players(1, 2, 3, 4, 5, 6)
    earnest, unanswered = fight(first, second), fight(third, fourth, reply=None)
    announce(camp, "practice", *badges)
    assert fight(*others, reply=None)
    camp.ledger.rulings.void(earnest, by="Vera")
    camp.sync(*badges)
    announce(camp, "running", *badges)
    assert (first.state, second.state) == (0, 0) and fourth.state < 0
    assert [each.subject for each in camp.ledger.attention.concerns() if each.fight] == [unanswered]
    assert_no_findings(camp)
