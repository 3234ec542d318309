"""Links that break, masters who have not come in, and players who write their own journals."""

from itertools import count as counting

import pytest

from tests.games import BARONESS
from touche.badge.activities.master_person import Person
from touche.badge.activities.master_reading import Ordering
from touche.master import sync
from touche.master.keyring import Keyring
from touche.orders.monsters import leave_monster, take_monster
from touche.store.formats import HEADER, pack_entry
from touche_tools.bench.made_up_play import field_order, fight
from touche_tools.errors import UserError
from touche_tools.game.badge_copy import identity_in
from touche_tools.workflows.station import Station


class Broken(UserError):
    pass


def with_link_cut(badge, step, action):
    """Even steps lose a request, and odd ones its answer. False if it ended before that."""
    request, steps = badge.request, counting()

    def unsteady(*said):
        if next(steps) == step:
            raise Broken("cut")
        told = request(*said)
        if next(steps) == step:
            raise Broken("cut")
        return told

    badge.request = unsteady
    try:
        action()
    except Broken:
        return True
    finally:
        del badge.request
    return False


@pytest.mark.parametrize("by_master", [False, True])
def test_a_cable_pulled_at_any_step_loses_nothing_and_repeats_nothing(camp, by_master):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    plugged = anna if by_master else captain
    for step in counting():
        camp.wait(3600)
        field_order(captain, "revive", 0, step + 1, official=5)
        fight_id = fight(count, captain)
        anna.meets(count, *[captain] * by_master)
        camp.ledger.characters.order(2, "wound", 2, by="Vera")
        camp.ledger.characters.order(2, "heal", 1, by="Vera")
        was_cut = with_link_cut(plugged, step, lambda: camp.sync(plugged))
        camp.sync(plugged), anna.meets(captain), camp.sync(anna)
        assert captain.state == camp.standing(2).state == -3
        assert camp.ledger.fights.find(fight_id).status == "settled"
        assert camp.standing(2).journal.is_whole and not camp.standing(2).pending
        if not was_cut:
            break
    assert step > 12


def test_collecting_again_outlasts_a_visit_that_breaks_off(camp):
    count, captain = camp.players(1, 2)
    lost, anna = camp.master("Boris"), camp.master("Anna")
    fight_id = fight(count, captain)
    lost.meets(count), anna.meets(count, captain), camp.sync(anna)
    assert with_link_cut(count, 2, lambda: anna.meets(count))
    anna.meets(count), camp.sync(anna)
    assert camp.ledger.fights.find(fight_id).status == "settled"


def test_a_replaced_badge_keeps_its_radio_until_all_its_records_are_taken(camp, monkeypatch):
    monkeypatch.setattr(sync, "_MOST_PIECES", 2)
    (old,) = camp.players(1)
    anna = camp.master()
    for number in range(1, 40):
        field_order(old, "refill", None, number, official=5)
    camp.spare(1), camp.sync(anna)
    for _ in range(10):
        if not old.store.state.get("retired"):
            anna.meets(old)
    camp.sync(anna)
    volume = camp.ledger.journals.find(1, old.store.identity["volume"])
    assert old.store.state.get("retired") and volume.whole_to == old.store.journal.serial


def test_a_spare_made_while_a_master_is_still_out_takes_no_wound_twice(camp):
    count, captain = camp.players(1, 2)
    boris, anna = camp.master("Boris"), camp.master("Anna")
    fight_id = fight(count, captain)
    boris.meets(captain), anna.meets(count, captain), camp.sync(anna)
    camp.wait(60)
    spare = camp.spare(2)
    assert camp.ledger.rulings.as_recorded(fight_id, by="Vera").unreached == [2]
    camp.sync(spare)
    assert spare.state == -2

    camp.wait(60)
    told = count.request("sheet")["fights"][0]
    changes = {side: told["result"][side]["changes"] for side in "ab"}
    anna.orders(count, "ruling", anna.office.ruling_on(1, told, "a", changes))
    anna.meets(spare)
    assert spare.state == -2

    camp.ledger.rulings.paper_fight(1, 2, 0, 1, "a", by="Vera")
    camp.sync(spare)
    assert spare.state == -3


def test_wounds_after_the_start_show_although_the_last_card_is_from_practice(camp):
    (count,) = camp.players(1)
    camp.ledger.broadcasts.set_phase("practice", "Vera")
    camp.sync(count), camp.wait(60)
    camp.ledger.broadcasts.set_phase("running", "Vera")
    anna = camp.master()
    anna.meets(count), anna.orders(count, "wound", 2)
    camp.ledger.intake.add_copy(count.files())
    assert camp.standing(1).state == count.state == -2


def test_an_order_by_hand_outlasts_the_start_that_the_badge_had_yet_to_hear(camp):
    camp.ledger.broadcasts.set_phase("practice", "Vera")
    (count,) = camp.players(1)
    camp.wait(60)
    camp.ledger.broadcasts.set_phase("running", "Vera")
    anna = camp.master()
    call = Ordering(
        anna,
        Person(anna.office, "Count", count.request("sheet"), count.request("card")),
        "wound",
        2,
    )
    anna.run(call._script(), count), anna.meets(count)
    assert (count.store.state.get("phase"), count.state) == ("running", -2)


def test_a_players_journal_cannot_answer_for_another_badge(camp):
    count, captain = camp.players(1, 2)
    order = camp.ledger.characters.order(2, "wound", 1, by="Vera")
    count.store.commit({}, {"order": order.items()})
    camp.sync(count, captain)
    assert captain.state == -1


def test_a_made_up_ruling_of_the_highest_rank_can_be_overruled(camp):
    count, captain = camp.players(1, 2)
    fight_id = fight(count, captain)
    ruling = {"fight": fight_id, "rank": [2**31 - 1, 0], "system": "touch", "a": 1, "b": 2}
    field_order(count, "ruling", ruling | {"winner": "a", "changes": None}, 1)
    camp.sync(count, captain)
    camp.ledger.rulings.with_wounds(fight_id, 0, 1, "a", by="Vera")
    camp.sync(captain)
    assert (captain.state, camp.ledger.fights.find(fight_id).ruled_by) == (-1, "Vera")


def test_a_new_sheet_cannot_be_cancelled_and_leaves_a_monster_on(camp):
    camp.edit("wearers = []", 'wearers = ["Extra 5"]')
    (wearer,) = camp.players(5)
    take_monster(wearer.store, "Wolf")
    camp.edit('name = "Extra 5"\nstrength = 3', 'name = "Extra 5"\nstrength = 4')
    (order,) = camp.ledger.publisher.publish_sheets()
    with pytest.raises(UserError, match="Change the roster"):
        camp.ledger.orders.cancel(order.id)
    camp.sync(wearer)
    assert wearer.store.identity["name"] == camp.standing(5).wearing == "Wolf"
    leave_monster(wearer.store)
    assert wearer.store.character().value("strength") == 4


def test_only_a_serving_organiser_gets_keys_for_characters_who_join_later(camp):
    count, organiser = camp.players(1, BARONESS + 1)
    office = identity_in(organiser.files())["office"]
    identity = identity_in(count.files()) | {"office": office}
    count.path("/data/identity").write_bytes(HEADER + pack_entry(identity))
    count.path("/data/keys").write_bytes(HEADER)
    count.restart()
    camp.edit('name = "Extra 6"', 'name = "Extra 6"\nnumber = 400')
    camp.sync(count, organiser)
    keys = camp.database.root.for_official("organiser", office["official"], [400])
    assert Keyring(organiser.store.folder).key_for(400) == keys[400]
    assert count.path("/data/keys").read_bytes() == HEADER

    camp.ledger.officials.revoke(office["official"])
    camp.edit("number = 400", "number = 800")
    camp.sync(organiser)
    assert Keyring(organiser.store.folder).key_for(800) is None


def test_the_station_has_a_badge_sought_and_wipes_a_master_only_in_a_return(camp):
    count, captain = camp.players(1, 2)
    anna, station = camp.master(), Station(camp.folder, list)
    anna.office.round.put_off(1, b"address", 300)
    station.wipes_masters = True
    station.seek(1)
    for step in range(99):
        if not with_link_cut(anna, step, lambda: station._attend(anna, camp.ledger)):
            break
    assert anna.office.round.is_due(1, b"address")

    fight_id = fight(count, captain)
    anna.meets(count, captain)
    camp.ledger.broadcasts.set_phase("over", "Vera")
    camp.ledger.returns.begin(by="Vera")
    assert station._attend(anna, camp.ledger).status == "wiped" and anna.hello.status == "blank"
    assert camp.ledger.fights.find(fight_id).status == "settled"
    assert camp.ledger.returns.listed()[-1].status == "wiped"
