import pytest

from tests.touche_tools.sim.page.paused import TICK_MS, click, wait
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.page.pace import Speedometer


@pytest.mark.parametrize("cpu", [CHARGED, None])
def test_in_a_pause_every_press_counts_and_a_hold_goes_back(lay_table, cpu):
    table = lay_table(cpu=cpu)
    attacker, victim = table.seats
    click(table, 0, "next")
    assert attacker.scene.name == "main_menu"
    click(table, 0, "next", hold_ms=800)
    assert attacker.scene.name == "ready"

    click(table, 0, "ok")
    while attacker.scene.name == "nobody" and table.world.now_ms < 10_000:
        table.run(100)
        wait(table)
    click(table, 0, "ok")
    assert victim.scene.name == "alert"
    click(table, 1, "ok")  # this screen came unasked, and so ignores its first moments
    assert victim.scene.name == "answer"

    paused_at_ms = table.world.now_ms
    table.keep_pace(TICK_MS)
    assert table.world.now_ms == paused_at_ms


def test_a_pause_lets_a_screen_be_drawn_to_its_end(lay_table):
    table = lay_table(badges=1, cpu=CHARGED)
    (seat,) = table.seats
    table.speed = 1
    table.press(seat, "next", True)
    table.press(seat, "next", False)
    while not seat.is_drawing and table.world.now_ms < 10_000:
        table.run(1)
    half_drawn = seat.badge.screen()
    assert seat.scene.name != "main_menu"
    table.speed = 0
    wait(table)
    frozen = seat.badge.screen()
    table.run(1000)
    assert half_drawn != frozen == seat.badge.screen()


def test_a_badge_that_is_switched_on_in_a_pause_starts(lay_table):
    table = lay_table(badges=1, cpu=CHARGED)
    for on in (False, True):
        table.switch(table.seats[0], on)
        wait(table)
    assert table.seats[0].scene.name == "ready"


def test_a_firmware_that_never_rests_cannot_put_a_pause_off(lay_table):
    table = lay_table(badges=1)
    (seat,) = table.seats
    table.switch(seat, False)
    seat.badge.write_file("/main.py", b"import time\nwhile 1: time.sleep_us(5000)")
    table.switch(seat, True)
    wait(table)
    assert seat.badge.powered and not seat.badge.resting


def test_the_real_speed_is_told_only_while_it_falls_short():
    speedometer = Speedometer()

    def go(asked, real, ms):
        for _ in range(ms // 50):
            speedometer.note(asked, 50, 50 * real)
        return speedometer.short_of(asked)

    assert go(60, 12, 1000) is None  # too soon to say
    assert go(60, 12, 1000) == 12
    assert speedometer.short_of(10) is None
    assert go(10, 9.5, 2000) is None
    assert go(1, 0.5, 2000) == 0.5
    assert go(1, 1, 2000) is None
    assert go(0, 0, 2000) is None
