"""A badge stays on the air, and an attack gets through, whatever NimBLE does."""

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche_tools.sim.probes import RADIO, irqs, probe
from touche_tools.sim.duellist import begin_duel, fight_by_touch

SCAN_RESULT = 5


def is_heard(player, within_ms):
    """By a scanner that begins to listen now."""
    world = player.world
    scanner = probe(world, RADIO, "ble.gap_scan(0, 30_000, 30_000)", position=(0, 1))

    def heard():
        return any(player.badge.address.hex() in report for report in irqs(scanner, SCAN_RESULT))

    found = world.run_until(heard, within_ms, step_ms=100)
    scanner.power_off()
    return found


def strike_once(world, quirk, value, within_ms=10_000):
    usual, before = getattr(world.quirks, quirk), world.quirks.struck[quirk]
    setattr(world.quirks, quirk, value)
    assert world.run_until(lambda: world.quirks.struck[quirk] > before, within_ms, step_ms=5)
    setattr(world.quirks, quirk, usual)


def requests_ms(world):
    return [entry.time_ms for entry in world.air_log if entry.kind == "connect"]


def doze(player):
    assert player.world.run_until(lambda: not player.badge.lit, 120_000, step_ms=1000)
    player.world.run(30_000)


@pytest.mark.parametrize(("event", "ends_ms"), [(1, 100), (3, 2600)])
def test_a_badge_advertises_as_soon_as_a_broken_setup_has_ended(stage, event, ends_ms):
    (captain,) = stage().enter(CAPTAIN)
    doze(captain)
    connect = f"ble.gap_connect(0, {captain.badge.address!r}, 2000, 15_000, 15_000)"
    for _ in range(3):  # so that the regular renewal cannot have done it each time
        probe(captain.world, RADIO, connect, position=(1, 0))
        strike_once(captain.world, "setup_breaks_at_event", event)
        captain.world.run(ends_ms)
        assert is_heard(captain, 400)


@pytest.mark.parametrize("dozing", [False, True])
def test_a_lost_advert_is_back_within_ten_seconds(stage, dozing):
    count, captain = stage().enter(COUNT, CAPTAIN)
    if dozing:
        doze(captain)
    for _ in range(2):  # the second time, just after it was renewed
        captain.badge.lose_advert()
        assert is_heard(captain, 10_000)
    fight_by_touch(count, captain)


@pytest.mark.parametrize(
    ("quirk", "value"), [("lost_connect_request", True), ("setup_breaks_at_event", 1)]
)
def test_a_connection_that_fails_is_tried_again_at_once(stage, quirk, value):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.go_home()
    setattr(count.world.quirks, quirk, value)
    count.press("ok")
    count.pick(captain)
    count.world.run(1000)
    assert len(requests_ms(count.world)) >= 3
    setattr(count.world.quirks, quirk, None)
    captain.wait_for("alert.title", within_ms=1500)


def test_a_notification_before_the_connect_event_is_kept_for_its_link(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.world.quirks.early_notification = True
    fight_by_touch(count, captain)
    assert count.world.quirks.struck["early_notification"] == len(requests_ms(count.world)) == 1


@pytest.mark.parametrize("dozing", [False, True])
def test_the_stack_is_restarted_when_advertising_keeps_failing(stage, dozing):
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.badge.power_off()
    if dozing:
        doze(captain)
    strike_once(captain.world, "advertising_jams", True)
    assert not is_heard(captain, 300)
    assert is_heard(captain, 3000)
    count.restart()
    fight_by_touch(count, captain)
    fight_by_touch(captain, count)


def test_a_link_is_not_given_up_for_the_sake_of_advertising(stage):
    count, captain = stage().enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    world = count.world
    world.quirks.advertising_jams = True
    world.run(8000)
    world.quirks.advertising_jams = False
    assert world.quirks.struck["advertising_jams"] == 2
    for player in (count, captain):
        player.choose("option.concede")
    count.wait_for("button.ok")
    assert len(requests_ms(world)) == 1
    assert is_heard(count, 10_000) and is_heard(captain, 10_000)
