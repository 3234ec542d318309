"""The slow part of a commit is done ahead of it, and must change nothing that is stored."""

from itertools import count as counting

from tests.games import CAPTAIN, COUNT
from tests.touche.fight.table import Seat


def test_the_bytes_are_the_same(tmp_path):
    plain, prepared = (Seat(tmp_path / name, COUNT) for name in "ab")
    for number in range(400):  # into a second segment
        prepared.store.journal.prepare()
        if number % 50 == 7:
            prepared.store.journal.reload()
        for seat in (plain, prepared):
            seat.store.commit({"brightness": number}, {"event": "timer"})
    assert len(plain.files()) > 1
    assert plain.files() == prepared.files()


def test_an_alert_waits_for_no_erase(stage):
    players = count, captain = stage().enter(COUNT, CAPTAIN)
    count.press("ok")
    count.wait_for(captain.role.alias)
    count.pause(1000)
    before = [player.badge.counters for player in players]
    count.badge.hold("ok")
    assert count.world.run_until(lambda: captain.sees("alert.title"), 2000, 20)
    for player, counters in zip(players, before, strict=True):
        assert player.badge.counters.flash_commits == counters.flash_commits + 1
        assert player.badge.counters.flash_erases == counters.flash_erases


def test_a_power_cut_at_any_write_of_it_leaves_the_journal_as_it_was(stage):
    (count,) = stage().enter(COUNT)
    badge, world = count.badge, count.world
    for write in counting(1):
        commits = badge.counters.flash_commits
        badge.power_off()
        badge.power_on()
        assert world.run_until(lambda: badge.counters.flash_commits > commits, 5000, 10)  # noqa: B023
        before = badge.files()
        badge.cut_power_at_write(write)
        world.run(2000)
        assert badge.files() == before
        if badge.powered:
            break
    assert write > 2
