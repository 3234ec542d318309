"""The schedule and the clock at a terminal, against a whole badge."""

import sys
import time
from datetime import datetime, timedelta

import pytest

from touche_tools.game.badge_journal import stored_state


@pytest.fixture
def badge(bench, monkeypatch):
    monkeypatch.setenv("TOUCHE_MASTER", "Anna")
    found = bench.add()
    bench.does("provision", "1")
    return found


def in_minutes(minutes):
    return f"{datetime.now() + timedelta(minutes=minutes):%H:%M}"


def test_phases_are_planned_listed_and_cancelled(bench, badge):
    evening, morning = in_minutes(60), in_minutes(600)
    assert f"`truce` from {evening} to" in bench.does("order", "phase", "truce", "--at", evening)
    bench.does("order", "phase", "running", "--at", morning, "--daily")
    assert "`paused` from now" in bench.does("order", "phase", "paused", "--at", in_minutes(-1))
    now, first, second = bench.does("order", "schedule").splitlines()
    assert "`paused`" in now and evening in first and second.endswith("every day")
    assert "Cancelled: `truce`" in bench.does("order", "unplan", evening)
    assert "Nothing is planned" in bench.refuses("order", "unplan", evening)
    assert "--at" in bench.refuses("order", "phase", "truce", "--daily")


def test_a_jump_is_left_alone_without_a_terminal_and_asked_about_at_one(bench, badge, monkeypatch):
    real, replies = time.time, iter(["yes", "keep"])
    monkeypatch.setattr(time, "time", lambda: real() + 86400)
    for _ in range(2):
        status, output, errors = bench.run("sync")
        assert status == 1 and "New records" in output
        assert "ahead of the game's time. The badges' clocks are left alone" in errors
    status, output, _ = bench.run("clock")
    assert status == 1 and "touche clock keep" in output and "touche clock repair" not in output
    assert "does not fit" in bench.refuses("clock", "repair")

    monkeypatch.setattr("typer.prompt", lambda *_: next(replies))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    assert "goes on with no jump" in bench.does("sync")
    assert "no jump" in bench.does("clock")
    assert stored_state(badge.files())["clock"] < 3600
