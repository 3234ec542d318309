"""Masters bring two laptops, each with a copy of the game."""

import shutil
from contextlib import ExitStack
from copy import copy
from random import Random

import pytest

from touche.orders.order import CONSOLE, CONSOLE_NUMBER, Order
from touche_tools.bench.made_up_play import fight
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.database import open_database


@pytest.fixture
def copied(tmp_path):
    """Another laptop, with the game as it is now on this one. They share badges and time."""
    with ExitStack() as stack:

        def copied(camp, name="second"):
            other = copy(camp)
            other.folder, other._carried = shutil.copytree(camp.folder, tmp_path / name), {}
            other.open(stack.enter_context(open_database(other.folder, lambda: camp.now)))
            other.database.execute("PRAGMA synchronous = OFF")
            return other

        yield copied


def orders(laptop):
    return sorted((each.kind, each.name, each.status) for each in laptop.ledger.orders.listed())


def obeyed(laptop, number=1):
    story = reversed(laptop.ledger.history.of(number))
    return [(each.what, each.detail) for each in story if each.kind == "order"]


@pytest.mark.parametrize("seconds_apart", [0, 60])
def test_an_overtaken_order_is_still_obeyed_and_each_learns_the_others(camp, copied, seconds_apart):
    (count,) = camp.players(1)
    second = copied(camp)
    camp.ledger.characters.order(1, "kill", by="Vera")
    camp.wait(seconds_apart)
    second.ledger.characters.order(1, "wound", 1, by="Boris")
    second.sync(count)
    assert camp.sync(count).delivered == 1
    assert count.store.character().value("dead")
    second.sync(count)
    both = [("kill", "Vera", "delivered"), ("wound", "Boris", "delivered")]
    assert orders(camp) == orders(second) == both


def test_a_used_up_number_is_not_taken_for_delivery(camp, copied):
    (count,) = camp.players(1)
    anna, boris = camp.master("Anna"), camp.master("Boris")
    second = copied(camp)
    camp.ledger.characters.order(1, "kill", by="Vera")
    second.ledger.characters.order(1, "wound", 1, by="Olga")
    camp.sync(anna), second.sync(boris)
    boris.meets(count), anna.meets(count)  # so the record goes to the second laptop
    camp.sync(anna)
    assert orders(camp) == [("kill", "Vera", "unconfirmed")]
    anna.meets(count), camp.sync(anna)
    assert orders(camp) == [("kill", "Vera", "pending"), ("wound", "Olga", "delivered")]
    anna.meets(count), camp.sync(anna)
    assert camp.standing(1).dead and camp.ledger.orders.waiting() == []


def test_one_masters_badge_carries_the_orders_of_both(camp, copied):
    (count,) = camp.players(1)
    anna = camp.master()
    second = copied(camp)
    camp.ledger.characters.order(1, "wound", 3, by="Vera")
    camp.wait(60)
    second.ledger.characters.order(1, "heal", 1, by="Olga")
    camp.sync(anna), second.sync(anna)
    assert orders(second) == [("heal", "Olga", "pending"), ("wound", "Vera", "pending")]
    anna.meets(count)
    assert count.state == -2


def test_overtaken_orders_keep_their_turn_and_two_holders_repeat_none(camp, copied):
    (count,) = camp.players(1)
    anna = camp.master()
    third = copied(camp, "third")
    camp.ledger.characters.order(1, "wound", 3, by="Vera")
    camp.ledger.characters.order(1, "heal", 1, by="Vera")
    second = copied(camp)
    camp.wait(60)
    third.ledger.characters.order(1, "refill", by="Olga")
    third.sync(count)
    anna.meets(count), second.sync(anna)  # which numbers both anew, and hands out the first
    camp.sync(count)
    anna.meets(count), second.sync(anna), second.sync(count)
    assert obeyed(second) == [("refill", None), ("wound", 3), ("heal", 1)]


@pytest.mark.parametrize("seed", range(6))
def test_however_orders_cross_each_is_obeyed_exactly_once(camp, copied, seed):
    random, given = Random(seed), []
    (count,) = camp.players(1)
    masters, laptops = [camp.master("Anna"), camp.master("Boris")], [camp, copied(camp)]
    for step in range(60):
        laptop, master = random.choice(laptops), random.choice(masters)
        camp.wait(random.choice([0, 0, 30]))
        if step == 25:
            laptops.append(copied(laptop, "third"))
        elif (chance := random.random()) < 0.3:
            given.append(laptop.ledger.characters.order(1, "refill", by=f"M{step}").name)
        elif chance < 0.6:
            laptop.sync(master)
        elif chance < 0.9:
            master.meets(count)
        else:
            laptop.sync(count)
    for laptop in laptops * 2:
        laptop.sync(count)
    for laptop in laptops:
        recorded = [each.by for each in laptop.ledger.history.of(1) if each.kind == "order"]
        assert sorted(recorded) == sorted(given)
        assert orders(laptop) == sorted(("refill", name, "delivered") for name in given)


def test_an_order_whose_record_may_be_lost_is_not_given_again(camp, copied):
    count, captain = camp.players(1, 2)
    camp.ledger.characters.order(1, "wound", 1, by="Vera")
    copied(camp).sync(count)
    for _ in range(30):
        fight(count, captain, "dispute")
    count.path("/data/journal/000001").unlink()
    assert camp.sync(count).delivered == 0
    assert orders(camp) == [("wound", "Vera", "unconfirmed")]
    assert camp.ledger.attention.counts()["unknown_fate"] == 1


def test_a_new_character_that_the_other_laptop_ordered_is_told_from_the_old(camp, copied):
    count, captain = camp.players(1, 2)
    anna = camp.master()
    second = copied(camp)
    second.ledger.characters.new_character(1, 5, by="Olga", alive=True)
    second.sync(anna), camp.sync(anna), anna.meets(count)
    fight_id = fight(count, captain)
    camp.sync(anna, count, captain)
    assert (camp.standing(1).on_badge, camp.standing(5).on_badge) == (False, True)
    assert camp.ledger.fights.find(fight_id).status == "settled"
    assert audit_ledger(camp.ledger).findings == []


def test_a_masters_order_to_a_replaced_badge_follows_to_the_spare_once(camp, copied):
    (old,) = camp.players(1)
    anna, boris = camp.master("Anna"), camp.master("Boris")
    spare = camp.spare(1)
    second = copied(camp)
    anna.orders(old, "wound", 1)
    for laptop in (camp, second):
        laptop.ledger.intake.add_copy(old.files())
    camp.sync(anna), camp.wait(60), second.sync(anna, boris)
    anna.meets(spare), boris.meets(spare)
    camp.wait(60), second.sync(spare), camp.sync(spare)
    assert obeyed(camp).count(("wound", 1)) == 2  # on the old badge, and on the spare
    assert spare.state == -1


def test_the_countersign_tells_the_other_laptops_word_from_a_players_invention(camp, copied):
    count, captain, doctor = camp.players(1, 2, 3)
    second = copied(camp)
    fight_id = fight(count, captain)
    second.sync(count, captain)
    second.ledger.rulings.void(fight_id, by="Olga")
    second.ledger.characters.new_character(3, 5, by="Olga", alive=True)
    second.ledger.broadcasts.set_phase("truce", "Olga")
    second.sync(count, doctor)
    camp.sync(count, captain, doctor)
    assert (count.state, captain.state, camp.ledger.broadcasts.phase()) == (0, 0, "truce")
    assert (camp.standing(3).on_badge, camp.standing(5).on_badge) == (False, True)
    assert camp.ledger.attention.concerns() == audit_ledger(camp.ledger).findings == []

    # A player can derive the key that the console signs with for their own badge.
    signer = (CONSOLE, CONSOLE_NUMBER, camp.now + 99, camp.now, "Olga")
    invented = Order(camp.standing(1).journal.id, *signer, "refill", None)
    invented.countersign = bytes(8)
    assert count.request("obey", invented.seal(camp.database.root.for_console(1))) == "done"
    camp.sync(count)
    assert camp.ledger.orders.listed(number=1)[0].source == "claimed"
    assert [each.kind for each in audit_ledger(camp.ledger).findings] == ["order"]
