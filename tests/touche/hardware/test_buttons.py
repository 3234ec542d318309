"""The buttons' driver, on real MicroPython."""

import pytest

from touche_tools.device.boards import load_board
from touche_tools.device.image import source_files
from touche_tools.sim.world import World

# Reading, unlike writing, never gives the scheduled handler a chance.
MAIN = b"""
import json, time
from touche.hardware.buttons import Buttons

buttons = Buttons(json.load(open("/board.json"))["buttons"])
time.sleep_ms(1000 - time.ticks_ms())
buttons.poll()
while time.ticks_ms() < %d:
    open("/board.json").close()
for _ in range(3):
    buttons.poll()
    time.sleep_ms(30)
print(buttons.events)
time.sleep_ms(60_000)
"""


@pytest.mark.parametrize("busy_ms", range(100, 300, 20))
def test_a_tap_counts_once_however_long_littlefs_reads(busy_ms):
    board = load_board("t-display")
    files = source_files(board) | {"/boot.py": b"", "/main.py": MAIN % (1000 + busy_ms)}
    with World() as world:
        badge = world.add_badge("buttons", board, files, heap_bytes=400_000)
        world.run(1020)
        badge.hold("ok")
        world.run(60)
        badge.release("ok")
        world.run(1000)
        assert badge.console.strip() == "[('ok', True), ('ok', False)]"
