"""A hall full of radios, and strangers who connect."""

from random import Random

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche.badge.test_heap import judge
from tests.touche_tools.sim.probes import RADIO, irqs, probe
from tests.touche_tools.sim.test_links import PERIPHERAL_CONNECT, PERIPHERAL_DISCONNECT
from touche_tools.bench import latency
from touche_tools.bench.first_in_list import first_in_list_share
from touche_tools.bench.hall import fill_hall, guest_advert
from touche_tools.bench.scenes import HARMLESS_TOUCH
from touche_tools.sim.ble.delivery import Delivery
from touche_tools.sim.casting import root_key
from touche_tools.sim.duellist import fight_by_touch
from touche_tools.sim.guest import wire


@pytest.mark.slow
def test_a_fight_completes_within_the_heap_among_300_badges_and_200_phones():
    found = latency.attacks(1, 1, None, badges=300, phones=200, measure_heap=True)
    assert found.flash_commits == [2]
    judge([found.heap_peak])


def test_the_touched_player_is_mostly_first_in_the_list():
    assert 0.6 < first_in_list_share(1, badges=300, trials=100) < 1


@pytest.mark.slow
def test_among_a_hundred_who_come_and_go_the_steps_come_round_to_the_first(stage):
    scene = stage()
    (count,) = scene.enter(COUNT)
    fill_hall(scene.world, Random(1), 100)
    game_key = root_key(scene.world).for_badge(1)["game"]
    scene.world.add_beacon(guest_advert(7, game_key), (0.2, 0), 100)
    scene.world.loss = 0.3
    count.press("ok")
    count.pause(2000)
    seen = []
    for _ in range(40):
        count.press("next")
        count.pause(900)
        seen.append(count.screen.selected)
    assert "Гость 7" in seen[:20]
    assert len(set(seen)) <= 24


def test_a_stranger_who_connects_and_says_nothing_is_dropped_and_holds_up_no_fight(stage):
    scene = stage()
    count, captain = scene.enter(COUNT, CAPTAIN)
    stranger = probe(scene.world, RADIO, f"ble.gap_connect(0, {captain.badge.address!r}, 1000)")
    fight_by_touch(count, captain)
    scene.world.run(4000)
    [[connected_ms, *_]] = irqs(stranger, PERIPHERAL_CONNECT)
    [[dropped_ms, *_]] = irqs(stranger, PERIPHERAL_DISCONNECT)
    assert dropped_ms - connected_ms < 4000
    assert count.results() == captain.results() != []


def test_a_call_whose_request_is_lost_is_made_again_at_once(stage):
    scene = stage(HARMLESS_TOUCH)
    count, captain = scene.enter(COUNT, CAPTAIN)
    scene.world.loss = 0.4
    for _ in range(5):
        fight_by_touch(count, captain)
        count.pause(3000)
    log = [entry for entry in scene.world.air_log if entry.kind != "advert"]
    pauses_ms = [
        again.time_ms - failed.time_ms
        for call, failed, again in zip(log, log[1:], log[2:], strict=False)
        if (call.kind, failed.kind, again.kind) == ("connect", "disconnect", "connect")
    ]
    assert min(pauses_ms) < 400


def test_a_link_that_neither_end_had_the_heap_to_note_does_not_part_them(stage, monkeypatch):
    add, starved = Delivery.add, {wire.IRQ_CENTRAL_CONNECT, wire.IRQ_PERIPHERAL_CONNECT}

    def add_starved_once(delivery, irq):
        if irq.number in starved:
            starved.remove(irq.number)
            add(delivery, irq._replace(number=wire.HAMPER, a=0, b=1))
        add(delivery, irq)

    monkeypatch.setattr(Delivery, "add", add_starved_once)
    count, captain = stage().enter(COUNT, CAPTAIN)
    count.attack(captain)
    captain.wait_for("alert.title")
    assert not starved
