"""Buttons, buzzer, motor and panels, driven by bare pin and bus calls."""

from itertools import pairwise

import pytest

from tests.touche_tools.sim.probes import answers, on_both, probe, said

MACHINE = "from machine import I2C, PWM, SPI, Pin"
RED, BLUE, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)

# Blue all over, with one red pixel at (1, 0).
ST7789 = """
    cs, dc = Pin(5, Pin.OUT, value=0), Pin(16, Pin.OUT)
    Pin(23, Pin.OUT, value=1)
    spi = SPI(2, 26_666_667, sck=Pin(18), mosi=Pin(19), miso=None)
    def send(command, data=b""):
        dc(0); spi.write(bytes([command])); dc(1); spi.write(data)
    time.sleep_ms(120)
    send(0x11); send(0x3A, b"\\x55"); send(0x36, b"\\x60"); send(0x21); send(0x29)
    send(0x2A, bytes([0, 40, 1, 23])); send(0x2B, bytes([0, 53, 0, 187]))
    start = time.ticks_us()
    third = b"\\x00\\x1f" * 240 * 45  # no area of the heap holds a whole frame
    send(0x2C, third); spi.write(third); spi.write(third)
    say(time.ticks_diff(time.ticks_us(), start) // 1000)
    send(0x2C, b"\\x00\\x1f\\xf8\\x00")
    PWM(Pin(4), freq=20_000, duty_u16=16384)
"""

# Dark all over, with one lit pixel at (1, 10).
SSD1306 = """
    i2c = I2C(0, sda=Pin(6), scl=Pin(7))
    i2c.writeto(0x3C, b"\\x00\\x8d\\x14\\x20\\x00\\xa1\\xc8\\x81\\x3f\\xaf")
    start = time.ticks_ms()
    i2c.writevto(0x3C, (b"\\x40", bytes(1024)))
    say(time.ticks_diff(time.ticks_ms(), start))
    for byte in (0x21, 1, 127, 0x22, 1, 7):
        i2c.writeto(0x3C, bytes([0x80, byte]))
    i2c.writeto(0x3C, b"\\x40\\x04")
"""


def drawn(world, source, board):
    badge = probe(world, MACHINE, source, board=board)
    world.run(500)
    assert not badge.crashed, badge.console
    return badge


def shows(badge, ground, spot, colour):
    screen = badge.screen()
    expected = [(1, colour), (screen.width * screen.height - 1, ground)]
    return sorted(screen.getcolors(1 << 16)) == expected and screen.getpixel(spot) == colour


@on_both
def test_st7789_shows_what_the_bus_carried(world):
    badge = drawn(world, ST7789, "t-display")
    assert badge.screen().size == (240, 135)
    assert shows(badge, BLUE, (1, 0), RED)
    assert badge.brightness == pytest.approx(0.25, abs=0.001)
    assert said(badge) == [19]
    assert badge.counters.panel_bytes > 240 * 135 * 2
    version = badge.frame_version
    world.run(1000)
    assert badge.frame_version == version
    badge.power_off()
    assert badge.frame_version > version
    assert not badge.lit
    assert badge.screen().getbbox() is None


@pytest.mark.parametrize(
    ("right", "wrong", "lit"),
    [
        ("send(0x11); ", "", False),
        ("; send(0x29)", "", False),
        ("Pin(23, Pin.OUT, value=1)", "", False),
        ("time.sleep_ms(120)", "", False),
        ("Pin(5, Pin.OUT, value=0)", "Pin(5, Pin.OUT, value=1)", False),
        (", miso=None", "", False),
        ("miso=None", "miso=None, phase=1", False),
        ("PWM(Pin(4)", "PWM(Pin(2)", False),
        ("send(0x21); ", "", True),
        ("x55", "x66", True),
        ("x60", "xa0", True),
        ("x60", "x68", True),
        ("0, 53, 0, 187", "0, 52, 0, 186", True),
    ],
)
def test_a_wrong_st7789_driver_gives_a_wrong_or_dark_picture(world, right, wrong, lit):
    badge = drawn(world, ST7789.replace(right, wrong), "t-display")
    assert badge.lit == lit
    assert not shows(badge, BLUE, (1, 0), RED)


@on_both
def test_ssd1306_shows_what_the_bus_carried(world):
    badge = drawn(world, SSD1306, "c3-oled")
    assert shows(badge, BLACK, (1, 10), WHITE)
    assert badge.brightness == 0.25
    assert said(badge) == [23]


@pytest.mark.parametrize(
    ("right", "wrong", "lit"),
    [
        ("x14", "x10", False),
        ("xaf", "xae", False),
        ("xa1", "xa0", True),
        ("xc8", "xc0", True),
        ("x20\\x00", "x20\\x02", True),
        ("xaf", "xaf\\xda\\x02", True),
    ],
)
def test_a_wrong_ssd1306_driver_gives_a_wrong_or_dark_picture(world, right, wrong, lit):
    badge = drawn(world, SSD1306.replace(right, wrong), "c3-oled")
    assert badge.lit == lit
    assert not shows(badge, BLACK, (1, 10), WHITE)


@on_both
def test_a_button_is_active_low_and_bounces(world):
    source = """
        pin, level = Pin(35, Pin.IN), None
        while True:
            if pin.value() != level:
                level = pin.value()
                say(time.ticks_ms(), level)
            time.sleep_us(50)
    """
    badge = probe(world, MACHINE, source)
    world.run(100)
    badge.press("ok")
    changes = said(badge)
    levels = [level for _, level in changes]
    assert levels[0] == levels[-1] == 1
    assert len(levels) >= 7
    assert any(level == 0 and end - start > 70 for (start, level), (end, _) in pairwise(changes))
    with pytest.raises(ValueError, match="back"):
        badge.press("back")


def test_pins_and_buses_have_the_chips_limits(world):
    source = """
        say(Pin(13, Pin.IN).value(), Pin(13, Pin.IN, Pin.PULL_UP).value())
        say(Pin(34, Pin.IN, Pin.PULL_UP).value(), failure(Pin, 35, Pin.OUT), failure(Pin, 24))
        say(failure(I2C(0, sda=21, scl=22).writeto, 0x3C, b"x"))
        import machine
        machine.freq(40_000_000)
        say("not reached")
    """
    assert answers(world, MACHINE, source) == [[0, 1], [0, "ValueError", "ValueError"], 19]


def test_a_piezo_needs_a_wave_and_a_motor_a_level(world):
    sounder = probe(world, MACHINE, "Pin(25, Pin.OUT).on()\ntime.sleep(1)\nPWM(25, freq=2000)")
    shaker = probe(
        world, MACHINE, "Pin(10, Pin.OUT).on()\ntime.sleep(1)\nPin(10).off()", board="c3-oled"
    )
    world.run(500)
    assert (sounder.buzzing, shaker.vibrating) == (False, True)
    world.run(1000)
    assert (sounder.buzzing, shaker.vibrating) == (True, False)
    assert (sounder.counters.buzzes, shaker.counters.vibrations) == (1, 1)


@on_both
def test_a_pins_handler_waits_for_the_flash_and_runs_once_for_a_whole_tap(world):
    source = """
        Pin(35, Pin.IN).irq(lambda pin: say("fell", pin.value()), Pin.IRQ_FALLING)
        with open("/large", "wb") as file:
            file.write(bytes(12_000))
            say("written")
        time.sleep(9)
    """
    badge = probe(world, MACHINE, source)
    assert world.run_until(lambda: badge.counters.flash_erases, 1000, step_ms=1)
    badge.press("ok", 30)
    world.run(1000)
    assert [line for line in said(badge) if line != "written"] == [["fell", 1]]


@on_both
def test_gpio_39_chatters_while_the_radio_is_on_and_a_counters_filter_hides_that(world):
    source = """
        import bluetooth, esp32
        falls = []
        Pin(36, Pin.IN).irq(falls.append, Pin.IRQ_FALLING)
        counter = esp32.PCNT(0, pin=Pin(39, Pin.IN), falling=esp32.PCNT.INCREMENT, filter=1023)
        counter.start()
        for on in (False, True, True):
            bluetooth.BLE().active(on)
            time.sleep(1)
            say(bool(falls), bool(counter.value()))
    """
    badge = probe(world, MACHINE, source, board="m5stickc-plus2")
    badge.usb_powered = True
    world.run(2800)
    badge.press("next")
    world.run(1500)
    assert said(badge) == [[False, False], [True, False], [True, True]]
