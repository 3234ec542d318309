"""Further faults of real Bluetooth stacks."""

import pytest

from tests.touche_tools.sim.probes import RADIO, answers, irqs, probe, results
from tests.touche_tools.sim.test_links import (
    ADVERTISE,
    CENTRAL_CONNECT,
    CENTRAL_DISCONNECT,
    COUNT_TO_FIVE,
    NOTIFY,
    PERIPHERAL_CONNECT,
    PERIPHERAL_DISCONNECT,
    SCAN_RESULT,
    WRITE,
    pair,
)


def call(world, then=""):
    server = probe(world, RADIO, ADVERTISE)
    client = probe(world, RADIO, f"ble.gap_connect(0, {server.address!r}, 1000)", then)
    world.run(5000)
    return client


def is_advertising(world):
    scanner = probe(world, RADIO, "ble.gap_scan(500, 30_000, 30_000)")
    world.run(600)
    return bool(irqs(scanner, SCAN_RESULT))


@pytest.mark.parametrize(("event", "least_ms", "most_ms"), [(1, 90, 110), (4, 2560, 2650)])
def test_a_link_that_breaks_in_its_setup_ends_in_lone_disconnects(world, event, least_ms, most_ms):
    world.quirks.setup_breaks_at_event = event
    client, server = pair(world)
    world.run(3000)
    (request,) = (entry for entry in world.air_log if entry.kind == "connect")
    [[when, _, *address]] = irqs(server, CENTRAL_DISCONNECT)
    assert address == [255, "00" * 6] and least_ms < when - request.time_ms < most_ms
    assert irqs(client, PERIPHERAL_DISCONNECT)[0][1] in (0, 1)
    assert not irqs(server, CENTRAL_CONNECT) + irqs(client, PERIPHERAL_CONNECT)
    assert not is_advertising(world)


def test_a_lost_request_ends_in_a_disconnect_with_a_real_handle(world):
    world.quirks.lost_connect_request = True
    client, _ = pair(world)
    world.run(500)
    assert irqs(client, PERIPHERAL_DISCONNECT)[0][1] in (0, 1)
    assert not irqs(client, PERIPHERAL_CONNECT) and is_advertising(world)


def test_a_notification_comes_before_the_centrals_connect_event(world):
    world.quirks.early_notification = True
    client, _ = pair(world, peripheral="ble.gatts_notify(link, value, b'x')")
    world.run(1000)
    assert irqs(client, NOTIFY)[0][0] + 70 < irqs(client, PERIPHERAL_CONNECT)[0][0]


def test_an_advert_is_lost_with_no_event(world):
    badge = probe(world, RADIO, ADVERTISE)
    assert is_advertising(world)
    badge.lose_advert()
    assert not is_advertising(world) and badge.console == ""


def test_jammed_advertising_fails_until_the_stack_is_restarted(world):
    world.quirks.advertising_jams = True
    source = """
        for restarts in (False, False, True):
            if restarts:
                ble.active(True)
            say(failure(ble.gap_advertise, 100_000))
            time.sleep(1)
    """
    badge = probe(world, RADIO, source)
    world.run(500)
    world.quirks.advertising_jams = False
    world.run(2500)
    assert results(badge) == [-524, -524, None]


def test_a_ghost_connects_after_its_call_has_failed(world):
    world.quirks.ghost_connection = True
    client = call(world)
    [[failed_ms, *_]] = irqs(client, PERIPHERAL_DISCONNECT)
    [[connected_ms, *_]] = irqs(client, PERIPHERAL_CONNECT)
    assert 1000 <= failed_ms < connected_ms


def test_a_stuck_call_ignores_its_cancellation_and_fails_late(world):
    world.quirks.connect_sticks_ms = 4000
    client = call(world, "ble.gap_connect(None)")
    [[failed_ms, *_]] = irqs(client, PERIPHERAL_DISCONNECT)
    assert failed_ms >= 4000 and not irqs(client, PERIPHERAL_CONNECT)


def test_bunched_packets_arrive_together_and_in_order(world):
    world.quirks.bunched_packets_ms = 300
    _, server = pair(world, COUNT_TO_FIVE + "; time.sleep_ms(40)")
    world.run(1000)
    writes = irqs(server, WRITE)
    assert [each[-1] for each in writes] == ["00", "01", "02", "03", "04"]
    assert writes[-1][0] - writes[0][0] < 15


def test_a_small_transmit_pool_refuses_a_burst(world):
    world.quirks.transmit_buffers = 2
    client, _ = pair(world, "for _ in range(3): say(failure(ble.gattc_write, link, value, b'x'))")
    world.run(1000)
    assert results(client) == [None, None, 12]
    assert world.quirks.struck["transmit_buffers"] == 1


def test_phones_flood_a_scanner(world):
    world.quirks.advert_flood_per_s = 100
    badge = probe(world, RADIO, "ble.gap_scan(1000, 10_000, 10_000)")
    world.run(3000)
    assert 70 < len(irqs(badge, SCAN_RESULT)) < 130


def test_a_sleeping_radio_cannot_be_called(world):
    world.quirks.radio_asleep = "probe0"
    assert not irqs(call(world), PERIPHERAL_CONNECT)


def test_a_sleep_runs_on_after_an_irq(world):
    world.quirks.oversleep_ms = 700
    client = call(world, "await_link(); say(time.ticks_ms())")
    [[connected_ms, *_]] = irqs(client, PERIPHERAL_CONNECT)
    assert results(client)[0] >= connected_ms + 700


def test_a_handler_that_cannot_allocate_is_unregistered(world):
    world.quirks.handler_lacks_heap = True
    world.quirks.advert_flood_per_s = 100
    badge = probe(world, RADIO, "ble.gap_scan(1000, 10_000, 10_000)")
    world.run(2000)
    assert badge.crashed and "MemoryError" in badge.console


@pytest.mark.parametrize(("calls", "overflows"), [(5, False), (12, True)])
def test_a_handler_has_a_small_stack(world, calls, overflows):
    world.quirks.handler_lacks_stack = True
    source = f"""
        def descend(calls):
            return calls and descend(calls - 1)
        ble.irq(lambda *_: descend({calls}))
        ble.gap_scan(100)
    """
    badge = probe(world, RADIO, source)
    world.run(3000)
    assert badge.crashed == overflows == ("RuntimeError" in badge.console)


@pytest.mark.parametrize(("kilobytes", "error"), [(30, None), (64, 5)])
def test_the_radio_does_not_start_after_large_buffers(world, kilobytes, error):
    source = f"""
        import bluetooth
        bluetooth.BLE().active(True)
        bluetooth.BLE().active(False)
        buffers = [bytearray({kilobytes} * 512) for _ in range(2)]
        say(failure(bluetooth.BLE().active, True))
    """
    assert answers(world, source) == [error]
