"""A laptop whose clock jumps. `camp.now` is that clock, and `camp.wait` is time that passes."""

import time

import psutil
import pytest

from touche.rules.character import DYING
from touche_tools.errors import UserError
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.ledger import open_ledger

HOUR, DAY = 3600, 86400


@pytest.fixture(autouse=True)
def _the_dying_die(camp):
    camp.edit("dying_minutes = 0", "dying_minutes = 15")


def dying(camp, *numbers):
    badges = camp.players(*numbers)
    for number in numbers:
        camp.ledger.characters.order(number, "revive", DYING, by="Vera")
    camp.sync(*badges)
    return badges


def countdown(badge):
    character = badge.store.character()
    return None if character.value("dead") else character.seconds_left("dying")


def answer(camp, word):
    return camp.ledger.timekeeper.answer(word, "Vera")


@pytest.mark.parametrize("seconds", [HOUR, DAY, -HOUR, -DAY])
def test_no_badge_takes_a_jump_and_the_game_goes_on_as_it_was(camp, seconds):
    camp.wait(2 * DAY)
    synced, restarted = dying(camp, 1, 2)
    camp.ledger.broadcasts.set_phase("paused", "Vera", camp.now + 1800)
    true, left = camp.now, countdown(synced)
    camp.wait(60, off=[restarted])
    camp.now += seconds
    camp.sync(synced, restarted)
    assert camp.ledger.timekeeper.doubt().seconds == seconds
    assert (synced.store.now, restarted.store.now) == (true + 60, true)
    assert (camp.ledger.broadcasts.phase(), camp.standing(1).dead) == ("running", False)
    with pytest.raises(UserError, match="touche clock"):
        camp.players(3)

    answer(camp, "keep")
    camp.sync(synced, restarted)
    assert countdown(synced) == countdown(restarted) == left - 60
    camp.now -= seconds  # setting the clock right again asks nothing
    camp.sync(synced)
    assert (camp.ledger.timekeeper.doubt(), camp.ledger.clock()) == (None, true + 60)


def test_a_phase_that_was_announced_under_the_wrong_clock_begins_at_once(camp):
    (badge,), master = camp.players(1), camp.master()
    camp.now += DAY
    camp.ledger.broadcasts.set_phase("paused", "Vera")
    camp.sync(badge)
    assert badge.store.phase() == "paused"
    camp.wait(60)
    master.office.broadcast("phase", ["running", master.store.now])
    master.meets(badge)
    assert badge.store.phase() == "running"


@pytest.mark.parametrize("is_off", [False, True], ids=["badge on", "badge off"])
def test_a_night_is_no_jump(camp, is_off):
    (badge,) = camp.players(1)
    camp.sync(badge)
    camp.wait(10 * HOUR, off=[badge] * is_off)
    camp.sync(badge)
    assert (camp.ledger.timekeeper.doubt(), badge.store.now) == (None, camp.now)


def test_one_badge_that_was_set_ahead_moves_nothing_and_is_asked_about_once(camp):
    (badge,) = camp.players(1)
    badge.request("clock", camp.now + DAY)
    camp.sync(badge)
    assert (camp.ledger.timekeeper.doubt().seconds, camp.ledger.clock()) == (-DAY, camp.now)
    answer(camp, "accept")
    camp.sync(badge)
    assert (camp.ledger.timekeeper.doubt(), camp.ledger.clock()) == (None, camp.now)


def test_an_accepted_jump_is_asked_about_once_and_a_second_one_again(camp):
    first, second = camp.players(1, 2)
    camp.now += HOUR
    camp.sync(first)
    answer(camp, "accept")
    camp.sync(first, second)
    assert first.store.now == second.store.now == camp.now
    camp.now += HOUR
    camp.sync(first)
    assert camp.ledger.timekeeper.doubt().seconds == HOUR


@pytest.mark.parametrize(
    ("clock", "boot", "terminal", "jump"),
    [
        (HOUR, HOUR, 1, HOUR),
        (DAY, DAY, 1, DAY),
        (-HOUR, -HOUR, 1, -HOUR),
        (HOUR, HOUR, 2, HOUR),
        (10 * HOUR, 0, 1, None),
        (10 * HOUR, 12 * HOUR, 2, None),
    ],
    ids=["an hour", "a day", "back", "another terminal", "asleep", "switched off"],
)
def test_the_laptop_sees_a_jump_with_no_badge(camp, monkeypatch, clock, boot, terminal, jump):
    def at(now, started, parent):
        monkeypatch.setattr(time, "time", lambda: now)
        monkeypatch.setattr(psutil, "boot_time", lambda: started)
        monkeypatch.setattr("os.getppid", lambda: parent)
        with open_ledger(camp.folder) as ledger:
            return ledger.timekeeper.for_badge(), ledger.timekeeper.doubt(), ledger.clock()

    evening = int(time.time()) + DAY
    before, *_ = at(evening, evening - 3 * HOUR, 1)
    given, doubt, game_time = at(evening + clock, evening - 3 * HOUR + boot, terminal)
    if jump:
        assert (given, doubt.seconds, game_time) == (None, jump, before)
    else:
        assert (given, doubt) == (before + clock, None)


def take_a_jump(camp, seconds, *badges):
    """A master says that the laptop is right, and five minutes later sets its clock."""
    camp.now += seconds
    camp.sync(badges[0])
    answer(camp, "accept")
    camp.sync(*badges)
    camp.wait(120)
    camp.now -= seconds
    camp.sync(badges[0])
    assert camp.ledger.timekeeper.doubt().seconds == -seconds


@pytest.mark.parametrize("seconds", [HOUR, DAY])
def test_a_repair_revives_the_wrongly_dead_also_those_whom_the_jump_reaches_later(camp, seconds):
    (honestly_dead,) = dying(camp, 4)
    camp.wait(HOUR)
    first, later, killed = dying(camp, 1, 2, 3)
    left = countdown(first)
    take_a_jump(camp, seconds, first, killed, honestly_dead)
    camp.ledger.characters.order(3, "kill", by="Vera")
    assert countdown(first) is None
    assert [order.number for order in answer(camp, "repair")] == [1]
    assert not camp.standing(2).dead
    camp.sync(first, later, killed, honestly_dead)
    assert camp.ledger.timekeeper.doubt() is None
    assert list(map(countdown, (first, later, killed, honestly_dead))) == [
        left,
        left - 120,
        None,
        None,
    ]

    camp.wait(HOUR, off=[first])  # the same countdown may end in earnest
    camp.sync(first, later)
    assert (countdown(first), countdown(later)) == (None, None)
    assert audit_ledger(camp.ledger).findings == []


@pytest.mark.parametrize("daily", [False, True])
@pytest.mark.parametrize("seconds", [HOUR, DAY])
def test_a_repair_puts_phases_that_began_early_back_on_the_schedule(camp, seconds, daily):
    (badge,), broadcasts = camp.players(1), camp.ledger.broadcasts
    broadcasts.plan("truce", "Vera", camp.now + 1800, daily)
    broadcasts.plan("running", "Vera", camp.now + 9 * HOUR, daily)

    def schedule():
        return [(camp.ledger.timekeeper.moment(at), *rest) for at, *rest in broadcasts.schedule()]

    planned = schedule()
    camp.sync(badge)
    take_a_jump(camp, seconds, badge)
    assert badge.store.phase() == ("truce" if seconds == HOUR else "running")
    answer(camp, "repair")
    camp.sync(badge)
    assert (badge.store.phase(), badge.store.next_phase_in()) == ("running", 1800 - 120)
    assert schedule() == planned


def test_after_a_repair_a_later_phase_is_obeyed(camp):
    (badge,), master = camp.players(1), camp.master()
    take_a_jump(camp, DAY, master, badge)
    master.office.broadcast("phase", ["paused", master.store.now])
    master.meets(badge)
    answer(camp, "keep")  # a slip
    answer(camp, "repair")
    camp.wait(60)
    camp.ledger.broadcasts.set_phase("running", "Vera")
    camp.sync(master)
    master.meets(badge)
    assert badge.store.phase() == "running"


def test_a_jump_that_no_evidence_showed_is_found_by_the_next_badge_and_not_blamed(camp):
    restarted, synced = camp.players(1, 2)
    restarted.store.commit({}, {"event": "back_in_game"})
    camp.wait(60, off=[restarted])
    camp.now += 2 * HOUR
    camp.sync(restarted, synced)
    assert synced.store.now == camp.now - 2 * HOUR
    assert [each.kind for each in audit_ledger(camp.ledger).findings] == ["switched_off"]
    with pytest.raises(UserError, match="`repair` or `accept`"):
        answer(camp, "keep")
    answer(camp, "repair")
    camp.sync(restarted, synced)
    assert audit_ledger(camp.ledger).findings == []
    camp.now -= 2 * HOUR
    camp.sync(synced)
    assert (camp.ledger.timekeeper.doubt(), camp.ledger.clock()) == (None, synced.store.now)


def test_there_is_nothing_to_repair_without_a_jump(camp):
    with pytest.raises(UserError, match="set it right first"):
        answer(camp, "repair")


@pytest.mark.parametrize("by_gossip", [False, True])
def test_a_jump_from_another_laptop_is_put_right_at_this_one(camp, by_gossip):
    (witness,), (badge,) = camp.players(1), dying(camp, 2)
    left = countdown(badge)
    camp.wait(60, off=[badge] * by_gossip)
    witness.request("clock", camp.now + 3000)
    if by_gossip:
        badge.store.hear_clock(witness.store.now)
    else:
        badge.request("clock", witness.store.now)
    camp.sync(witness, badge)
    assert countdown(badge) is None
    answer(camp, "repair")
    camp.sync(witness, badge)
    assert (countdown(badge), camp.ledger.clock()) == (left - 60, badge.store.now)
