import html
import re
import shutil
import sqlite3
from contextlib import nullcontext
from types import SimpleNamespace

from touche_tools.bench.made_up_play import fight
from touche_tools.workflows import station


def listed(client, **query):
    table = client.get("/", params=query).text.partition('id="cast"')[2]
    return [int(number) for number in re.findall(r'href="/characters/(\d+)"', table)]


def order(client, number, kind, value=""):
    return client.post(f"/characters/{number}/orders", data={"kind": kind, "value": value})


def test_search_and_groups(camp, client):
    camp.edit("Doctor Yolkina", "Доктор Ёлкина")
    assert listed(client) == [1, 2, 3, 4, 5, 6]
    assert listed(client, q="елк ДОК") == [3]
    assert listed(client, q="masked") == [4]
    assert listed(client, q="2") == [2]
    assert listed(client, q="%") == []
    assert listed(client, only="no_badge") == [4, 5, 6]
    camp.wait(16 * 60)
    camp.sync(camp.held[0])
    assert listed(client, only="stale") == [2, 3]
    assert client.get("/").text.count('class="stale"') == 2


def test_every_order_is_pending_until_the_badge_has_obeyed(camp, client):
    badge = camp.held[0]
    for kind, value, state, dead in (
        ("wound", 3, -3, False),
        ("heal", 1, -2, False),
        ("strength", 5, -2, False),
        ("refill", "", -2, False),
        ("kill", "", -2, True),
        ("revive", -1, -1, False),
    ):
        assert order(client, 1, kind, value).is_success
        assert ">pending<" in client.get("/characters/1").text
        camp.sync(badge)
        page = client.get("/characters/1").text
        assert ">pending<" not in page and "— Anna" in page
        assert (badge.state, badge.store.character().value("dead")) == (state, dead)
    assert badge.store.character().value("strength") == 5


def test_a_bad_or_cancelled_order_changes_nothing(camp, client):
    assert "from 1 to 5, not “6”" in order(client, 1, "strength", 6).text
    assert "from 1 to 4" in order(client, 1, "heal", "²").text
    assert order(client, 1, "wipe").status_code == 400
    assert "has no badge" in order(client, 4, "kill").text
    assert order(client, 10**30, "kill").status_code == 404
    assert "plug in a master" in client.post("/characters/1/read").text
    order(client, 1, "kill")
    (waiting,) = re.findall(r'name="order" value="(\d+)"', client.get("/characters/1").text)
    assert client.post("/characters/1/cancel", data={"order": waiting}).is_success
    client.cookies.clear()
    assert order(client, 1, "kill").status_code == 428
    assert camp.sync(camp.held[0]).delivered == 0


def test_the_dying_come_first_and_a_concern_can_be_dismissed(camp, client):
    count, captain, doctor = camp.held
    fight(count, captain, "dispute")
    order(client, 3, "wound", 4)
    camp.sync(count, captain, doctor)

    def concerns():
        return re.findall(r'name="concern" value="([^"]+)"', client.get("/").text)

    assert [key.partition(":")[0] for key in concerns()] == ["dying", "disputed"]
    client.post("/concerns/dismiss", data={"concern": concerns()[0]})
    assert [key.partition(":")[0] for key in concerns()] == ["disputed"]


def test_a_sheet_is_in_words_on_its_page_and_its_card(client):
    client.cookies["touche_language"] = "ru"
    for path in ("/characters/1", "/papers/cards?numbers=1"):
        page = re.sub(r"(<[^>]+>|:&nbsp;)+", " ", client.get(path).text)
        assert re.search(r"Оружие pistol, sabre\s", page) and "Колода атака 3, атака 2" in page


def test_history_has_words_for_phases_and_encounters(camp, client):
    badge = camp.held[0]
    camp.ledger.broadcasts.set_phase("truce", "Vera")
    camp.sync(badge), camp.wait(5)
    camp.ledger.broadcasts.set_phase("paused", "Vera", at=camp.now + 600)
    camp.ledger.characters.order(1, "changes", [["wound", 2]], by="Vera")
    camp.sync(badge)
    history = html.unescape(client.get("/characters/1").text.partition('id="history"')[2])
    assert "Phase: Truce <" in history and re.search(r"Truce; Paus\w+ from [^<]*\d:\d\d", history)
    assert "An encounter's result: wound 2" in history and "[" not in history


def test_the_first_page_is_not_calm_while_records_are_not_stored(camp, client, site, monkeypatch):
    count, captain, _ = camp.held
    for _ in range(20):
        fight(count, captain, "dispute")
    connect = sqlite3.connect

    def on_a_full_disk(*given, **options):
        connection = connect(*given, **options)
        connection.execute("PRAGMA max_page_count = 1")  # which is to say, as many as it has
        return connection

    monkeypatch.setattr(station, "Port", nullcontext)
    monkeypatch.setattr(station, "UsbBadge", lambda *_: count)
    plugged_in = ["cable"]
    site.station = station.Station(site.folder, lambda: plugged_in, site.clock)
    with monkeypatch.context() as disk:
        disk.setattr(sqlite3, "connect", on_a_full_disk)
        site.station.step()
        plugged_in.clear()
        site.station.step()
        page = client.get("/").text
    assert "are not being stored" in page and "disk is full" in page and "All is calm" not in page
    plugged_in.append("cable")
    site.station.step()
    assert "are not being stored" not in client.get("/").text
    assert camp.ledger.fights.count() == 20


def test_a_disk_that_is_nearly_full_is_told_of(client, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * 2**20))
    page = client.get("/").text
    assert "has 3 MB free" in page and "All is calm" not in page
