"""The current model, load by load, and the game day that is built on it."""

import json

import pytest
import typer
from typer.testing import CliRunner

from tests.touche_tools.sim.probes import RADIO, probe
from touche_tools.cli.boards import boards
from touche_tools.paths import BOARDS

SLOW = "import machine\nfrom machine import PWM, Pin\nmachine.freq(80_000_000)"
OLED = "machine.I2C(0, scl=7, sda=6).writeto(0x3C, b'\\0\\x8d\\x14\\xaf\\xa5\\x81\\x7f')"
LCD = """
    Pin(5, Pin.OUT, value=0), Pin(16, Pin.OUT, value=0), Pin(23, Pin.OUT, value=1)
    time.sleep_ms(10)
    machine.SPI(2, sck=18, mosi=19, miso=None).write(b"\\x11")
"""


def milliamperes(world, badge):
    world.run(1000)
    before = badge.counters.charge_mah
    world.run(3600)
    return (badge.counters.charge_mah - before) * 1000


@pytest.mark.parametrize(
    ("board", "parts", "expected"),
    [
        ("t-display", [RADIO], 31.3),
        ("c3-oled", [RADIO], 77.3),
        ("t-display", ["machine.freq(240_000_000)"], 49.3),
        ("t-display", [RADIO, "ble.active(False)"], 25.8),
        ("t-display", [RADIO, "ble.gap_advertise(100_000, b'')"], 34.27),
        ("t-display", [RADIO, "ble.gap_scan(0, 60_000, 30_000)"], 65.8),
        ("t-display", [RADIO, "ble.gap_scan(500, 60_000, 30_000)"], 31.3),
        ("t-display", [LCD, "PWM(4, duty_u16=32768)"], 39.3),
        ("t-display", ["PWM(25, freq=3000)", "Pin(26, Pin.OUT, value=1)"], 125.8),
        ("c3-oled", [OLED], 40.8),
        ("t-display", [RADIO, "PWM(4)", "machine.deepsleep()"], 0.3),
    ],
)
def test_each_load_draws_its_figure(world, board, parts, expected):
    badge = probe(world, SLOW, *parts, board=board)
    assert milliamperes(world, badge) == pytest.approx(expected, abs=0.01)
    assert not badge.crashed, badge.console
    badge.power_off()
    assert milliamperes(world, badge) == 0


@pytest.mark.parametrize(("sleep_ms", "expected"), [(10, 31.3), (40, 27.2)])
def test_the_end_of_a_sleep_draws_as_computing_does(world, sleep_ms, expected):
    badge = probe(world, SLOW, f"while True: time.sleep_ms({sleep_ms})")
    assert milliamperes(world, badge) == pytest.approx(expected, abs=0.2)


def test_a_link_draws_at_both_ends_until_it_is_lost(world):
    first = probe(world, SLOW, RADIO, "ble.gap_advertise(50_000, b'')")
    second = probe(world, SLOW, RADIO, f"ble.gap_connect(0, {first.address!r}, 900, 15000, 15000)")
    assert [milliamperes(world, end) for end in (first, second)] == pytest.approx([51.1] * 2)
    second.power_off()
    world.run(3000)
    assert milliamperes(world, first) == pytest.approx(31.3)


def run_boards(*arguments):
    app = typer.Typer()
    app.command()(boards)
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


@pytest.mark.slow
def test_a_t_display_lasts_the_game_day():
    [entry] = json.loads(run_boards("t-display", "--json", "--hours"))
    day = entry["modelled"]
    assert day["usable_mah"] == 850
    assert 16 <= day["hours"] < 850 / 31
    glance, touch_fight, duel = (scene["extra_mah"] for scene in day["scenes"].values())
    assert 0 < glance < touch_fight < duel
    asleep, awake = day["two_days"]["asleep"], day["two_days"]["awake"]
    assert awake["mah"] == pytest.approx(2 * day["day_mah"] + 8 * day["idle_ma"])
    assert awake["hours"] < 24 < asleep["hours"]


def test_the_command_lists_boards_and_checks_a_file():
    assert "m5stickc-plus2: M5StickC Plus2" in run_boards()
    report = run_boards(str(BOARDS / "t-display.toml"))
    assert "no faults found" in report
    assert "buttons.ok: GPIO 35 has no pull-up" in report
