"""One order for many characters, from the console and by command."""

import re
from html import unescape

import pytest
from typer.testing import CliRunner

from touche.codec.cbor import encode
from touche_tools.cli import app
from touche_tools.game.audit.of_ledger import audit_ledger

BLAST = {"title": "Guards", "order": "wound 1", "text": "The <b>tavern</b> explodes"}


@pytest.fixture
def guards(camp):
    """The count and the captain, and the baroness, who has no badge."""
    for name, faction in (("Count Vorwein", "Guards, Court"), ("Captain Rejada", "guards")):
        camp.edit(f'name = "{name}"', f'name = "{name}"\nfaction = "{faction}"')
    camp.edit('alias = "The masked lady"', 'alias = "The masked lady"\nfaction = "Guards"')
    return camp


def order(camp, *arguments):
    done = CliRunner().invoke(app, ["order", *arguments, "--game", str(camp.folder)])
    return done.output + str(done.exception or "")


def members_on(page):
    return re.findall(r'name="member" value="(\d+)"', page.text)


def test_a_faction_is_confirmed_by_name_obeys_once_and_is_followed_as_one(guards, client):
    count, _, doctor = guards.held
    ticked = members_on(client.get("/groups/new?faction=Guards"))
    asked = client.post("/groups/confirm", data=BLAST | {"member": ticked})
    assert (ticked, members_on(asked)) == (["1", "2", "4"], ["1", "2"])
    assert "no badge: Baroness" in asked.text and "<b>tavern" not in asked.text
    assert guards.ledger.orders.listed() == []

    for _ in range(2):
        client.post("/groups?once=1", data=BLAST | {"member": members_on(asked)})
    (group,) = guards.ledger.groups.listed()
    master = guards.master()
    guards.sync(master), master.meets(count, count, doctor), guards.sync(master)
    assert "1 of 2 delivered" in client.get("/").text
    spare = guards.spare(2)
    assert "2 of 2 delivered" in client.get(f"/groups/{group.first.id}").text
    assert [each.state for each in (count, spare, doctor)] == [-1, -1, 0]
    assert BLAST["text"] in unescape(client.get("/characters/1").text)
    assert audit_ledger(guards.ledger).findings == []


def test_a_faction_never_goes_onto_a_badge(guards):
    (baroness,) = guards.players(4)
    guards.ledger.publisher.publish()
    guards.sync(*guards.held)
    for badge in (baroness, *guards.held):
        assert b"uards" not in encode(list(badge.files().values()))


def test_the_same_order_twice_in_a_second_is_two_groups(camp):
    _, second = (camp.ledger.groups.give("", [1, 2], "wound", 1, by="Anna") for _ in range(2))
    assert camp.ledger.groups.cancel(second.first.id) == 2
    camp.sync(*camp.held)
    assert [each.state for each in camp.held] == [-1, -1, 0]
    assert [each.counts for each in camp.ledger.groups.listed()] == [
        {"cancelled": 2},
        {"delivered": 2},
    ]


def test_what_a_master_gave_to_everyone_near_is_one_group(camp, client):
    master = camp.master()
    for badge in camp.held:
        master.orders(badge, "wound", 2)
    master.meets(*camp.held), camp.sync(master)
    assert "3 of 3 delivered" in client.get("/groups").text


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"member": []}, "Tick at least one"),
        ({"member": ["4"]}, "fits none"),
        ({"order": "", "text": " "}, "Choose what to change"),
        ({"order": "wipe"}, "not one of the choices"),
        ({"text": "Boom 💥"}, "must fit a badge"),
        ({"text": "a" * 61}, "up to 60"),
    ],
)
def test_a_slip_is_named(camp, client, fields, said):
    answer = client.post("/groups/confirm", data=BLAST | {"member": ["1"]} | fields)
    assert answer.status_code == 400 and said in answer.text


def test_the_command_names_who_gets_it_and_gives_nothing_unconfirmed(guards):
    blast = ("wound", "GUARDS", "1", "--faction", "--text", "Boom", "--by", "Anna")
    said = order(guards, *blast)
    assert "goes to 2: Count Vorwein (1), Captain Rejada (2)" in said and "Add --yes" in said
    assert "(4) has no badge" in said and guards.ledger.orders.listed() == []
    assert 'wound 1 "Boom" for Guards, by Anna: 2 pending' in order(guards, *blast, "--yes")
    guards.sync(guards.held[0])
    assert "1 cancelled, 1 delivered" in order(guards, "cancel", "1", "--group")
    assert "3 pending" in order(guards, "tell", "", "Dawn", "--search", "-y", "--by", "Anna")
    assert "there are Court, Guards" in order(guards, "kill", "Gards", "--faction", "--by", "Anna")
    assert len(order(guards, "group").splitlines()) == 2
