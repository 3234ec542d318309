"""The watchdog, resets, sleep, the cell and the power latch."""

import re
from statistics import mean

import pytest

from tests.touche_tools.sim.probes import RADIO, answers, irqs, on_both, probe, said
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.world import World

REPORT_BOOT = "import machine\nsay(machine.reset_cause())"
LATCH = "import machine\nhold = machine.Pin(4, machine.Pin.OUT, value=1)"


@pytest.mark.parametrize(
    ("module", "searches"), [("os", True), ("bluetooth", True), ("sys", False)]
)
def test_importing_an_extensible_module_searches_the_flash_each_time(world, module, searches):
    source = f"""
        import {module}
        began = time.ticks_us()
        import {module}
        say(time.ticks_us() > began)
    """
    assert answers(world, source) == [searches]


def test_charging_the_processor_does_not_spare_an_import_that_search():
    source = """
        import os
        began = time.ticks_us()
        import os
        say(time.ticks_us() - began)
    """
    with World() as free, World(cpu=CHARGED) as charged:
        assert answers(charged, source) >= answers(free, source) > [0]


@on_both
def test_a_starved_watchdog_resets_the_chip(world):
    source = """
        if machine.reset_cause() == machine.PWRON_RESET:
            dog = machine.WDT(timeout=100)
            machine.WDT(timeout=500)
            for _ in range(5):
                time.sleep_ms(400)
                dog.feed()
            time.sleep(60)
    """
    badge = probe(world, REPORT_BOOT, source)
    world.run(2450)
    assert said(badge) == [1]
    world.run(100)
    assert said(badge) == [1, 3]
    world.run(5000)
    assert badge.counters.watchdog_resets == 1


@on_both
def test_the_watchdog_counts_on_at_the_prompt_and_across_a_soft_reset(world):
    badge = probe(world, "import machine\nmachine.WDT(timeout=1000)")
    world.run(500)
    badge.type(b"\x01\x04")
    world.run(450)
    assert "soft reboot" in badge.console
    assert badge.counters.watchdog_resets == 0
    world.run(100)
    assert badge.counters.watchdog_resets == 1


@on_both
def test_rtc_memory_outlives_a_reset_but_not_the_power(world):
    source = """
        import machine
        rtc = machine.RTC()
        say(len(rtc.memory()), machine.freq())
        if len(rtc.memory()) < 2:
            machine.freq(80_000_000)
            rtc.memory(rtc.memory() + b"x")
            machine.reset()
    """
    badge = probe(world, source)
    world.run(500)
    badge.power_off()
    badge.power_on()
    world.run(500)
    assert said(badge) == [[count, 160_000_000] for count in (0, 1, 2)] * 2


@on_both
def test_deep_sleep_ends_by_its_timer_or_never(world):
    source = "machine.deepsleep(*[1000][: machine.reset_cause() == machine.PWRON_RESET])"
    badge = probe(world, REPORT_BOOT, source)
    world.run(900)
    assert (badge.asleep, badge.powered, said(badge)) == (True, True, [1])
    world.run(60_000)
    assert (badge.asleep, said(badge)) == (True, [1, 4])


@on_both
def test_the_cell_is_seen_through_its_divider_only_when_enabled(world):
    source = """
        from machine import ADC, Pin
        time.sleep_ms(100)
        adc = ADC(Pin(34), atten=ADC.ATTN_11DB)
        say(adc.read_uv(), failure(ADC, Pin(5)))
        Pin(14, Pin.OUT, value=1)
        say([adc.read_uv() for _ in range(50)])
    """
    badge = probe(world, source)
    badge.battery_mv = 3600
    world.run(500)
    (disabled, refusal), readings = said(badge)
    assert (disabled < 200_000, refusal) == (True, "ValueError")
    assert abs(mean(readings) - 1_800_000) < 10_000
    assert len(set(readings)) > 5


def test_a_flat_cell_runs_nothing_without_usb(world):
    badge = probe(world, "")
    badge.usb_powered = True
    badge.battery_mv = 2900
    assert badge.powered
    badge.usb_powered = False
    badge.power_on()
    assert not badge.powered


def test_a_latched_board_stays_on_only_while_it_holds_its_pin(world):
    scripts = {
        "holds": LATCH,
        "forgets": "",
        "lets go": LATCH + "\ntime.sleep(2)\nhold.off()",
        "resets": LATCH + "\ntime.sleep(2)\nmachine.reset()",
        "soft resets": LATCH + "\ntime.sleep(2)\nsys.exit()",
    }
    on_cell = {name: probe(world, text, board="m5stickc-plus2") for name, text in scripts.items()}
    on_usb = probe(world, scripts["resets"], board="m5stickc-plus2")
    on_usb.usb_powered = True
    world.run(3000)
    assert [name for name, badge in on_cell.items() if badge.powered] == ["holds", "soft resets"]
    assert on_usb.powered


@on_both
def test_restarting_the_radio_loses_its_links_and_services(world):
    restart = """
        ble.gap_advertise(50_000, adv_data=b"")
        await_link()
        ble.active(False)
        ble.active(True)
        say(failure(ble.gatts_read, value))
    """
    first = probe(world, RADIO, restart)
    second = probe(world, RADIO, f"ble.gap_connect(0, {first.address!r})")
    world.run(5000)
    assert said(first)[-1] == 22
    assert irqs(second, 8)


@on_both
def test_a_badge_names_its_chip_and_its_room(world):
    source = """
        import gc
        say(os.uname().machine, sys.platform, sys.implementation.version[:3])
        say(os.statvfs("/")[2], [entry[0] for entry in os.ilistdir("/")], gc.mem_free() > 100_000)
    """
    assert answers(world, source, board="c3-oled") == [
        ["ESP32C3 module with ESP32-C3", "esp32", [1, 29, 0]],
        [512, ["main.py"], True],
    ]


def test_the_guest_leaves_the_firmware_its_interned_strings(world):
    # MicroPython's pools of them end at 300, 620 and 1,260, and the next one costs 14 KB.
    badge = probe(world, files={"/main.py": b"import micropython\nmicropython.qstr_info()"})
    world.run(100)
    assert 300 < int(re.search(r"n_qstr=(\d+)", badge.console)[1]) < 380


def test_a_latch_that_comes_late_is_too_late(world):
    badge = probe(world, "time.sleep_ms(1200)", LATCH, board="m5stickc-plus2")
    world.run(1500)
    assert not badge.powered


def test_the_boot_button_held_at_power_on_starts_the_bootloader(world):
    badge = probe(world, REPORT_BOOT)
    world.run(100)
    badge.power_off()
    badge.hold("next")
    world.run(100)
    badge.power_on()
    world.run(1000)
    assert (badge.powered, said(badge)) == (True, [1])
