"""Connections, and what they carry."""

import pytest

from tests.touche_tools.sim.probes import RADIO, irqs, on_both, probe, results

CENTRAL_CONNECT, CENTRAL_DISCONNECT, WRITE, SCAN_RESULT, SCAN_DONE = 1, 2, 3, 5, 6
PERIPHERAL_CONNECT, PERIPHERAL_DISCONNECT, NOTIFY, MTU = 7, 8, 18, 21
ADVERTISE = "ble.gap_advertise(100_000)"
COUNT_TO_FIVE = "for n in range(5): ble.gattc_write(link, value, bytes([n]))"


def pair(world, central="", peripheral=""):
    """Two probes that connect, and then go on with their own programs."""
    server = probe(world, RADIO, ADVERTISE, "await_link()", peripheral)
    connect = f"ble.gap_connect(0, {server.address!r}, 2000, 15_000, 15_000)\nawait_link()"
    return probe(world, RADIO, connect, central), server


def written(badge):
    return [bytes.fromhex(irq[-1]) for irq in irqs(badge, WRITE)]


@on_both
def test_data_is_cut_to_the_mtu_and_again_to_the_buffer(world):
    central = """
        for step in range(3):
            ble.gattc_write(link, value, bytes(300))
            if step == 0:
                ble.gattc_exchange_mtu(link)
            time.sleep_ms(500)
        say(failure(ble.gattc_exchange_mtu, link))
    """
    peripheral = """
        ble.config(mtu=100)
        ble.gatts_notify(link, value, bytes(300))
        time.sleep_ms(750)
        ble.gatts_set_buffer(value, 200)
        ble.gatts_notify(link, value, bytes(300))
    """
    client, server = pair(world, central, peripheral)
    world.run(2500)
    assert [len(entry.data) for entry in world.air_log if entry.kind == "write"] == [20, 97, 97]
    assert [len(data) for data in written(server)] == [20, 20, 97]
    assert [len(irq[-1]) // 2 for irq in irqs(client, NOTIFY)] == [20, 97]
    assert [irq[-1] for irq in irqs(client, MTU) + irqs(server, MTU)] == [100, 100]
    assert results(client) == [120]
    assert {irqs(client, PERIPHERAL_CONNECT)[0][1], irqs(server, CENTRAL_CONNECT)[0][1]} == {0, 1}


def test_packets_wait_for_the_connection_interval(world):
    _, server = pair(world, "while True:\n ble.gattc_write(link, value, b'x')\n time.sleep_ms(37)")
    world.run(1000)
    times = [irq[0] for irq in irqs(server, WRITE)]
    assert len(times) > 15
    assert {(time - times[0]) % 15 for time in times} == {0}


def test_both_ends_hear_of_a_link_only_after_its_setup(world):
    client, server = pair(world)
    world.run(1000)
    (request,) = (entry for entry in world.air_log if entry.kind == "connect")
    for when, *_ in irqs(client, PERIPHERAL_CONNECT) + irqs(server, CENTRAL_CONNECT):
        assert 45 < when - request.time_ms < 65


def test_an_irq_waits_for_the_end_of_a_sleep_only_in_its_last_10_ms(world):
    scan = "ble.gap_scan({}); began = time.ticks_ms(); time.sleep_ms(30); say(began)"
    early, late = (probe(world, RADIO, scan.format(ends_ms)) for ends_ms in (19, 22))
    world.run(1000)
    assert [irqs(each, SCAN_DONE)[0][0] - results(each)[0] for each in (early, late)] == [19, 30]


def test_a_burst_runs_out_of_buffers_and_loss_only_delays_it(world):
    burst = """
        time.sleep(1)
        for n in range(13):
            say(failure(ble.gattc_write, link, value, bytes([n])))
    """
    client, server = pair(world, burst)
    world.run(500)
    world.loss = 0.5
    world.run(4000)
    assert results(client) == [None] * 12 + [12]
    assert written(server) == [bytes([n]) for n in range(12)]
    assert irqs(server, WRITE)[-1][0] - irqs(server, WRITE)[0][0] > 100


def test_an_incoming_connection_ends_advertising(world):
    _, server = pair(world)
    world.run(500)
    scanner = probe(world, RADIO, "ble.gap_scan(0, 30_000, 30_000)")
    world.run(1000)
    assert irqs(server, CENTRAL_CONNECT)
    assert not irqs(scanner, SCAN_RESULT)


@pytest.mark.parametrize("parting", ["walk", "power"])
def test_silence_ends_a_link_after_the_supervision_timeout(world, parting):
    client, server = pair(world)
    world.run(1000)
    if parting == "walk":
        server.position = (500, 0)
    else:
        server.power_off()
    world.run(4000)
    [[when, *_]] = irqs(client, PERIPHERAL_DISCONNECT)
    assert abs(when - 3560) <= 15


def test_a_farewell_overtakes_unsent_data(world):
    client, server = pair(world, f"time.sleep(1)\n{COUNT_TO_FIVE}\nsay(ble.gap_disconnect(link))")
    world.run(1300)
    assert results(client) == [True]
    assert irqs(client, PERIPHERAL_DISCONNECT) and irqs(server, CENTRAL_DISCONNECT)
    assert not written(server)


def test_the_link_can_be_cut_at_a_packet(world):
    world.cut_link_at_packet(3)
    client, server = pair(world, COUNT_TO_FIVE)
    world.run(3000)
    assert written(server) == [b"\0", b"\1"]
    assert irqs(client, PERIPHERAL_DISCONNECT) and irqs(server, CENTRAL_DISCONNECT)


@pytest.mark.parametrize(("then", "ends_ms"), [("", 2000), ("ble.gap_connect(None)", 0)])
def test_a_failed_attempt_ends_in_a_disconnect_from_nobody(world, then, ends_ms):
    badge = probe(world, RADIO, "ble.gap_connect(0, b'nobody')", then)
    world.run(3000)
    [[when, *data]] = irqs(badge, PERIPHERAL_DISCONNECT)
    assert data == [65535, 255, "00" * 6]
    assert 0 <= when - ends_ms < 30


def test_there_is_room_for_three_links_and_one_to_each_peer(world):
    a, b, c, d = (probe(world, RADIO, ADVERTISE).address for _ in range(4))
    source = f"""
        for peer in {[a, a, b, c, d]!r}:
            say(failure(ble.gap_connect, 0, peer))
            time.sleep_ms(300)
        say(failure(ble.gap_advertise, 100_000))
    """
    badge = probe(world, RADIO, source)
    world.run(2000)
    assert results(badge) == [None, 5, None, None, 12, 12]


@pytest.mark.parametrize(("double_links", "links"), [(False, 1), (True, 2)])
def test_two_badges_connect_to_each_other_at_once(world, double_links, links):
    world.quirks.double_links = double_links
    connect = "ble.gap_connect(0, open('peer', 'rb').read())"
    badges = [probe(world, RADIO, ADVERTISE, connect) for _ in range(2)]
    for badge, peer in zip(badges, reversed(badges), strict=True):
        badge.power_off()
        badge.write_file("/peer", peer.address)
        badge.power_on()
    world.run(3000)
    assert sum(len(irqs(badge, CENTRAL_CONNECT)) for badge in badges) == links
    assert sum(len(irqs(badge, PERIPHERAL_DISCONNECT)) for badge in badges) == 2 - links


def test_quirk_traffic_comes_before_the_connect_event(world):
    world.quirks.late_connect_event = True
    _, server = pair(world, COUNT_TO_FIVE)
    world.run(1000)
    assert irqs(server, WRITE)[0][0] + 70 < irqs(server, CENTRAL_CONNECT)[0][0]


def test_quirk_the_mtu_exchange_never_completes(world):
    world.quirks.mtu_never_completes = True
    client, server = pair(world, f"ble.gattc_exchange_mtu(link)\n{COUNT_TO_FIVE}")
    world.run(1000)
    assert len(written(server)) == 5
    assert not irqs(client, MTU)
