"""Time, randomness, the heap, and the life of a guest."""

import os
import threading
from pathlib import Path

import pytest

from tests.touche_tools.sim.probes import RADIO, answers, on_both, probe, said
from touche_tools.device.linker.bytecode import compile_module
from touche_tools.errors import UserError
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.world import World

INTERPRETERS = ["micropython", "cpython"]


def test_the_guest_names_its_interpreter(world):
    assert probe(world, "").interpreter == "micropython 1.29.0"


def test_an_unknown_interpreter_is_refused():
    with pytest.raises(UserError, match="pypy"):
        World(interpreter="pypy")


@on_both
def test_a_guest_never_acts_beyond_the_present(world):
    badge = probe(world, "while True:\n time.sleep(1)\n say(time.time())")
    world.run(3500)
    assert said(badge) == [1, 2, 3]
    assert world.run_until(lambda: 5 in said(badge), 5000)
    assert 5000 <= world.now_ms <= 5100
    assert not world.run_until(lambda: False, 130)


@on_both
def test_ticks_wrap_at_two_to_the_thirtieth(world):
    source = """
        before = time.ticks_ms()
        time.sleep_ms(1000)
        after = time.ticks_ms()
        say(after < before, time.ticks_diff(after, before), time.ticks_add(before, 1000) == after)
        say(failure(time.ticks_add, 0, 1 << 29), failure(time.sleep_ms, 1.5))
    """
    assert answers(world, source, ticks_start_ms=2**30 - 500) == [
        [True, 1000, True],
        ["OverflowError", "TypeError"],
    ]


@on_both
def test_urandom_is_good_only_with_the_radio_on(world):
    draw = "say(list(os.urandom(40)))"
    badge = probe(world, draw, RADIO, draw)
    world.run(100)
    badge.power_off()
    badge.power_on()
    world.run(100)
    poor, good, poor_again, good_again = said(badge)
    assert poor == poor_again
    assert good != good_again
    assert len(good) == 40


@on_both
def test_only_the_chips_modules_and_error_numbers_exist(world):
    source = """
        import errno
        from errno import EALREADY, ENOTCONN
        for name in ("ffi", "termios", "argparse", "utime", "typing", "enum"):
            say(failure(__import__, name))
        say(hasattr(os, "system"), hasattr(errno, "EBUSY"), EALREADY, ENOTCONN)
    """
    assert answers(world, source) == [*["ImportError"] * 6, [False, False, 120, 128]]


def test_compiled_firmware_sees_the_chips_error_numbers(world):
    files = {"/part.mpy": compile_module("part.py", b"import errno\nprint(errno.ENOTCONN)")}
    assert answers(world, "import part", files=files) == [128]


@on_both
def test_modules_load_from_flash_and_can_be_unloaded(world):
    files = {"/lib/kit/__init__.py": b"", "/lib/kit/part.py": b"print(1)\nfrom . import other"}
    source = """
        kit = __import__("kit.part")
        __import__("kit.part")
        del sys.modules["kit.part"]
        delattr(kit, "part")
        say(__import__("kit.part", None, None, ("",)).__file__)
    """
    files["/lib/kit/other.py"] = b""
    assert answers(world, source, files=files) == [1, 1, "/lib/kit/part.py"]


@on_both
def test_an_error_in_boot_py_is_printed_and_skips_main_py(world):
    badge = probe(world, "print('main ran')", files={"/boot.py": b"1 // 0"})
    world.run(100)
    assert badge.crashed
    assert "ZeroDivisionError" in badge.console
    assert "main ran" not in badge.console


@on_both
def test_reset_starts_the_program_again(world):
    source = """
        import machine
        say(machine.reset_cause(), time.ticks_ms() < 100)
        time.sleep(1)
        machine.reset()
    """
    assert answers(world, source, run_ms=1500) == [[1, True], [2, True]]


@pytest.mark.parametrize("kilobytes", [60, 150])
def test_the_firmware_has_its_heap_and_no_more(world, kilobytes):
    source = """
        chain, count = None, 0
        try:
            while True:
                chain = (chain, bytearray(960))
                count += 1
        except MemoryError:
            chain = None
        say(count)
    """
    [count] = answers(world, source, heap_bytes=kilobytes * 1024)
    assert kilobytes - 10 <= count <= kilobytes


@pytest.mark.parametrize(("small_area_kb", "third_kb"), [(56, 55), (4, 4)])
def test_the_heap_comes_in_areas_that_no_block_spans(world, small_area_kb, third_kb):
    source = """
        def largest():
            for kilobytes in range(100, 0, -1):
                if not failure(lambda: kept.append(bytearray(kilobytes * 1024 - 64))):
                    return kilobytes
        kept = []
        say([largest() for _ in range(3)])
    """
    badge = probe(world, source)
    badge.set_heap(badge.heap_bytes, small_area_kb * 1024)
    badge.press_reset()
    world.run(2000)
    first, second, third = said(badge)[-1]
    assert 56 >= first >= second >= 45 and third_kb - 10 <= third <= third_kb + 1


def test_the_heap_peak_counts_what_is_live_and_not_garbage(world):
    source = """
        kept = bytearray(40_000)
        time.sleep_ms(10)
        kept = None
        for _ in range(50):
            [bytearray(100) for _ in range(9)]
        time.sleep_ms(10)
    """
    badge = probe(world, source, measure_heap=True)
    world.run(100)
    assert 40_000 < badge.heap_peak < 44_000


@pytest.mark.parametrize("interpreter", INTERPRETERS)
@pytest.mark.parametrize("body", ["pass", "failure(ble.gap_disconnect, 9)", "pin.on()"])
def test_a_spinning_firmware_ends_in_an_error(interpreter, body):
    threads = threading.active_count()
    with World(interpreter=interpreter, patience_s=0.3) as world:
        set_up = "import machine\npin = machine.Pin(25, machine.Pin.OUT)"
        with pytest.raises(SimulationError, match="probe0: the firmware spins"):
            probe(world, RADIO, set_up, f"while True: {body}")
            world.run(100)
    assert threading.active_count() == threads


@pytest.mark.parametrize("interpreter", INTERPRETERS)
def test_nothing_outlives_the_world(interpreter):
    def held():
        children = Path(f"/proc/self/task/{threading.get_native_id()}/children")
        processes = children.read_text() if children.exists() else ""
        return processes, threading.active_count(), len(os.listdir("/proc/self/fd"))

    before = held()
    with World(interpreter=interpreter) as world:
        probe(world, "")
        assert held() != before
    assert held() == before


def chatter(seed, interpreter, step_ms):
    """Two badges that find each other, talk, store and read a button over a bad air."""
    source = """
        import machine
        button = machine.Pin(0, machine.Pin.IN)
        ble.gap_advertise(60_000, adv_data=os.urandom(4))
        time.sleep_ms(300 + os.urandom(1)[0])
        ble.gap_scan(300, 30_000, 20_000)
        time.sleep_ms(400)
        if peer:
            ble.gap_connect(0, peer)
        await_link()
        while True:
            with open("log", "ab") as file:
                file.write(os.urandom(60))
            say(time.ticks_us() * 2 + button.value())
            failure(ble.gattc_write, link, value, os.urandom(8))
            time.sleep_ms(30)
    """
    with World(seed, interpreter) as world:
        first = probe(world, RADIO, "peer = None", source)
        second = probe(world, RADIO, f"peer = {first.address!r}", source, position=(3, 4))
        for act in (first.hold, first.release, first.hold):
            world.run_until(lambda: False, 2000, step_ms)
            act("next")
            world.loss = 0.3
        assert any(entry.kind == "write" for entry in world.air_log)
        return said(first), said(second), list(world.air_log), first.files("/log")


@pytest.mark.parametrize("interpreter", INTERPRETERS)
def test_one_seed_repeats_a_run_however_it_is_sliced(interpreter):
    whole = chatter(2, interpreter, step_ms=2000)
    assert chatter(2, interpreter, step_ms=3) == whole
    assert chatter(3, interpreter, step_ms=2000) != whole
