import asyncio
from dataclasses import replace

import httpx
import pytest

from touche_tools.sim.ble.air import AirEntry
from touche_tools.sim.page.air_story import MOST_LINES, AirStory
from touche_tools.sim.page.app import page_app


def test_a_click_in_fast_forward_is_a_press_and_a_hold_is_back(lay_table):
    table = lay_table()
    seat = table.seats[0]
    table.speed, began_ms = 60, table.world.now_ms
    table.keep_pace(1)
    assert table.world.now_ms == began_ms + 60
    table.press(seat, "next", True)
    table.keep_pace(20)
    table.press(seat, "next", False)
    table.run(1000)
    assert seat.player.sees("button.choose")
    table.press(seat, "next", True)
    table.run(1000)
    assert seat.player.sees("button.attack") and seat.player.sees("button.menu")


@pytest.mark.parametrize(
    ("program", "told"), [(b"1 / 0", "ZeroDivisionError"), (b"while 1: pass", "spins")]
)
@pytest.mark.slow
def test_a_crash_is_shown_and_the_others_play_on(lay_table, program, told):
    table = lay_table()
    seat = table.seats[0]
    if told == "spins":
        seat.badge._options = replace(seat.badge._options, patience_s=0.5)
    seat.switch(False)
    seat.badge.write_file("/main.py", program)
    seat.switch(True)
    table.run(1000)
    crashed, other = table.view()["badges"]
    assert told in crashed["trouble"]
    assert other["powered"] and not other["trouble"]


def test_foreign_and_bad_requests_are_refused(lay_table):
    table = lay_table()
    transport = httpx.ASGITransport(page_app(table))
    client = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1:8032")

    def post(**request):
        return asyncio.run(client.post("/api/command", **request))

    off = {"do": "power", "badge": 0, "on": False}
    for headers, status in (
        ({"host": "evil.example"}, 403),
        ({"origin": "http://evil.example"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"content-type": "text/plain"}, 415),
    ):
        assert post(json=off, headers=headers).status_code == status
    for body in (
        b"\xff{",
        b"[]",
        b'{"do": "power", "badge": 2, "on": false}',
        b'{"do": "power", "badge": -2, "on": false}',
        b'{"do": "hold", "badge": 0, "button": "back"}',
        b'{"do": "move", "badge": 0, "x": NaN, "y": 0}',
        b'{"do": "loss", "share": 2}',
        b" " * 5000,
    ):
        json = {"content-type": "application/json"}
        assert post(content=body, headers=json).is_client_error, body
    assert asyncio.run(client.get("/api/view?frame=x")).status_code == 400
    assert table.seats[0].badge.powered
    assert post(json=off).is_success
    assert not table.seats[0].badge.powered


def test_the_log_folds_a_links_chatter_and_is_bounded():
    story = AirStory()
    story.hear(AirEntry(0, "connect", "A", "B", b""))
    for time_ms in range(11):
        story.hear(AirEntry(time_ms, "notify", "B", "A", bytes(5)))
        story.hear(AirEntry(time_ms, "write", "A", "B", bytes(7)))
    for ends in ("AB", "BA"):
        story.hear(AirEntry(20, "disconnect", *ends, b"timeout"))
    assert [line.kind for line in story.lines] == ["call", "hello", "talk", "lost"]
    assert (story.lines[2].sent, story.lines[2].answered) == (70, 50)
    for time_ms in range(2 * MOST_LINES):
        story.hear(AirEntry(time_ms, "advert", "A", None, b""))
    assert len(story.lines) == MOST_LINES
