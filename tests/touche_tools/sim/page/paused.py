"""A person at a paused table, with no browser."""

import pytest

TICK_MS = 20


def wait(table):
    for _ in range(10_000 // TICK_MS):
        if table.stands_still():
            return
        table.keep_pace(TICK_MS)
    pytest.fail("the pause never begins")


def click(table, place, button, hold_ms=0):
    table.press(table.seats[place], button, True)
    for _ in range(hold_ms // TICK_MS):
        table.keep_pace(TICK_MS)
    table.press(table.seats[place], button, False)
    wait(table)


def step(table):
    table.run(1000)
    wait(table)
