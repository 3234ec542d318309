"""Replacing a badge, giving it a new character, and the return."""

import re

import pytest

from touche_tools.bench.made_up_play import fight
from touche_tools.device.ports import Unplugged
from touche_tools.workflows.replacing import REQUEST_MINUTES


@pytest.fixture
def plug(camp, site):
    return lambda badge: site.station._attend(badge, camp.ledger)


def ask_for_spare(client, number, wanted="yes", **fields):
    return client.post(f"/characters/{number}/spare", data={"wanted": wanted} | fields)


def the_return(client):
    return client.get("/game").text.partition('id="return"')[2]


def test_a_second_master_waits_for_the_first_ones_spare(camp, client, plug):
    assert ask_for_spare(client, 2).is_success
    client.cookies["touche_master"] = "Boris"
    waits = "Anna is already replacing the badge of Captain Rejada"
    assert waits in client.get("/characters/3").text
    refused = ask_for_spare(client, 3)
    assert refused.status_code == 400 and waits in refused.text
    ask_for_spare(client, 3, "no")
    assert plug(camp.blank()).number == 2
    assert plug(camp.blank()).status == "blank"
    assert ask_for_spare(client, 3).is_success
    assert plug(camp.blank()).number == 3


def test_a_page_from_before_a_replacement_does_not_retire_the_spare(camp, client, plug):
    shown = re.search(r'name="journal" value="(\d+)"', client.get("/characters/2").text)[1]
    camp.spare(2)
    assert "has just been replaced" in ask_for_spare(client, 2, journal=shown).text
    assert "no badge to replace" in ask_for_spare(client, 5).text
    assert plug(camp.blank()).status == "blank"


def test_a_request_outlasts_a_pulled_cable_but_not_a_master_who_has_left(camp, client, plug):
    def pulled(files):
        raise Unplugged("The badge was unplugged.")

    client.cookies.clear()  # no name is needed
    ask_for_spare(client, 2)
    assert "Another master is already" in ask_for_spare(client, 3).text
    loose = camp.blank()
    loose.stage = pulled
    with pytest.raises(Unplugged):
        plug(loose)
    assert plug(camp.blank()).number == 2

    ask_for_spare(client, 3)
    ask_for_spare(client, 3, "no")
    assert plug(camp.blank()).status == "blank"
    ask_for_spare(client, 3)
    camp.wait(REQUEST_MINUTES * 60 + 1)
    assert plug(camp.blank()).status == "blank"


def test_the_page_says_which_fights_a_spare_has_from_opponents(camp, client):
    camp.wait(60)
    fight_id = fight(*camp.held[:2])
    camp.sync(camp.held[0])
    camp.spare(2)
    card = client.get("/characters/2").text.partition('id="badge"')[2].partition("</section>")[0]
    assert "Their outcomes go to the spare" in card and fight_id.hex() in card


def test_retiring_the_old_badge_is_not_offered_for_cancelling(camp, client):
    camp.spare(2)
    (retire,) = camp.ledger.orders.waiting("retire")
    page = client.get("/characters/2").text
    assert "Retire the old badge" in page and 'name="order"' not in page
    assert client.post("/characters/2/cancel", data={"order": retire.id}).status_code == 400


def test_a_badge_gets_a_new_character_but_never_a_dead_one(camp, client):
    def give(number, text):
        return client.post(f"/characters/{number}/successor", data={"successor": text})

    def offered():
        return re.findall(r'<option value="(\d+) ', client.get("/characters/2").text)

    assert "Several" in give(1, "Extra").text
    assert "No character" in give(1, "Nobody").text
    assert "has a badge already" in give(1, "Rejada").text
    assert "is an organiser" in give(1, "4").text
    assert offered() == ["5", "6"]
    camp.ledger.characters.order(1, "kill", by="Vera")
    assert give(1, "5 Extra 5").is_success
    camp.sync(camp.held[0])
    assert camp.held[0].hello.number == 5
    assert offered() == ["6"]
    assert "Count Vorwein is dead" in give(2, "1").text


def test_the_return_is_done_only_when_every_badge_is_wiped(camp, client, plug):
    old, spare, anna = camp.held[2], camp.spare(3), camp.master()
    assert client.post("/game/return", data={"wanted": "yes"}).status_code == 400
    client.post("/game/phase", data={"phase": "over"})
    camp.wait(60)
    client.post("/game/return", data={"wanted": "yes"})
    camp.sync(*camp.held[:2], anna)
    listed = the_return(client)
    assert "missing: 2" in listed and "wiped: 2" in listed
    assert "Doctor Yolkina" in listed and "Vorwein" not in listed

    camp.sync(spare), anna.meets(old), camp.sync(anna)  # which retires it: its radio is off
    listed = the_return(client)
    assert "read, not yet wiped" in listed and "replaced by a spare. Plug it in" in listed
    assert "back and wiped" not in listed

    camp.sync(old)
    listed = the_return(client)
    assert "are all back and wiped" in listed and "badges (Anna) last" in listed
    assert "Every badge" not in listed
    anna.install({})
    camp.ledger.returns.note_wiped(anna.hello.id)
    assert "Every badge is back and wiped" in the_return(client)


def test_beginning_the_return_has_each_master_read_everyone_once(camp, client, plug):
    masters = [camp.master("Anna"), camp.master("Boris")]
    client.post("/game/phase", data={"phase": "over"})
    for master in masters:
        plug(master)
        master.office.round.put_off(1, b"address", 300)
        plug(master)
        assert not master.office.round.is_due(1, b"address")
    camp.wait(60)
    client.post("/game/return", data={"wanted": "yes"})
    for master in masters:
        plug(master), plug(master)
        assert master.office.round.is_due(1, b"address") and master.requests.count("seek") == 1
