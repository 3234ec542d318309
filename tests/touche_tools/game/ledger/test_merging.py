"""Whatever arrives, in whatever order and however often, makes the same ledger."""

import io
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.touche_tools.game.ledger.camp import Camp
from touche.store.formats import HEADER, pack_entry, read_entry, value_of
from touche_tools.bench.made_up_play import fight, visit
from touche_tools.errors import UserError
from touche_tools.game.database import Database, open_database
from touche_tools.game.key_file import read_key
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.entries import unpacked
from touche_tools.game.spool import SpoolReader
from touche_tools.workflows.provisioning import Desk

TABLES = ("volumes", "entries", "fights", "rulings", "answers", "decrees", "aside", "open_on_cards")


def parcels_of(master):
    files = master.files(lambda paths: sorted(path for path in paths if "/satchel/" in path))
    reader = SpoolReader()
    bodies = (each[1] for file in files.values() for each in unpacked(file[4:]))
    return [parcel for body in bodies for parcel in reader.parcels_in(body)]


def one_entry_each(parcel):
    if parcel[0] != "journal":
        return [parcel]
    return [
        [*parcel[:3], parcel[3] + at, pack_entry(value_of(body))]
        for at, body, _ in unpacked(parcel[4])
    ]


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """The laptop as it was in the morning, and all that two masters have collected since."""
    folder = tmp_path_factory.mktemp("day")
    camp = Camp(folder / "game", folder / "flash")
    with open_database(camp.folder, lambda: camp.now) as database:
        camp.open(database)
        count, captain, doctor = camp.players(1, 2, 3)
        anna, boris = camp.master("Anna"), camp.master("Boris")
        camp.ledger.characters.new_character(3, 5, by="Vera", alive=True)
        camp.sync(anna)
    fight(count, captain)
    boris.meets(count, doctor)
    fight(doctor, count, "dispute")
    fight(captain, doctor, finish=False)
    camp.wait(300)
    boris.voids_last_fight_of(count)
    anna.meets(captain)
    anna.orders(doctor, "kill")
    anna.meets(doctor)
    fight(doctor, captain, None)
    boris.meets(doctor, captain, count)
    parcels = parcels_of(anna) + parcels_of(boris) + visit(anna, camp.now) + visit(boris, camp.now)
    forged = [
        "journal",
        1,
        count.store.identity["volume"],
        70000,
        pack_entry([1, {"clock": 1}, None]),
    ]
    return camp, [small for each in parcels for small in one_entry_each(each)] + [forged, ["junk"]]


@contextmanager
def morning(camp):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as memory:
        with closing(sqlite3.connect(camp.folder / "game.db")) as stored:
            stored.backup(memory)
        database = Database(memory, read_key(camp.folder), lambda: camp.now)
        yield Ledger(camp.folder, database, camp.ledger.game)


def contents(ledger):
    found = {table: set(ledger.database.execute(f"SELECT * FROM {table}")) for table in TABLES}
    return found | {
        "orders": {(e.journal_id, e.sequence, e.status) for e in ledger.orders.listed()}
    }


def use_every_query(ledger):
    ledger.follow_up()
    ledger.attention.concerns(), ledger.outbox.hand_out()
    for each in ledger.characters.cast():
        ledger.history.of(each.role.number)
        if each.on_badge:
            fresh = Desk(Path(), ledger.game, ledger.database).fresh_data(each.role, 7)
            ledger.spares.made_from(each.journal, fresh)
    for each in ledger.fights.listed():
        assert ledger.fights.detail(each.id).fight == each


def test_a_day_is_indexed_and_a_new_characters_entries_are_told_from_the_old(day):
    camp, parcels = day
    with morning(camp) as ledger:
        ledger.intake.add_parcels(parcels)
        found = {(each.a, each.b): (each.status, each.marks) for each in ledger.fights.listed()}
        assert found == {
            (1, 2): ("settled", []),
            (3, 1): ("ruled", ["disputed"]),
            (2, 3): ("unsettled", []),
            (5, 2): ("settled", ["unanswered"]),
        }
        assert ledger.characters.standing(3).dead and not ledger.characters.standing(5).dead
        assert ledger.history.of(3)[0].what == "character"
        assert sorted(each.reason for each in ledger.intake.aside()) == ["nonsense", "rewritten"]
        assert ledger.intake.add_parcels(parcels) == 0


@settings(max_examples=40, deadline=None, derandomize=True, database=None)
@given(st.randoms(use_true_random=True))
def test_the_order_of_arrival_and_repeats_change_nothing(day, random):
    camp, parcels = day
    some = random.sample(parcels, random.randint(len(parcels) // 2, len(parcels)))
    shuffled = some + random.choices(some, k=10)
    random.shuffle(shuffled)
    with morning(camp) as one, morning(camp) as other:
        one.intake.add_parcels([each for each in parcels if each in some])
        while shuffled:
            size = random.randint(1, 8)
            other.intake.add_parcels(shuffled[:size])
            del shuffled[:size]
        assert contents(one) == contents(other)


JUNK = [None, True, -1, 0, 2**32 - 1, "", "a", b"", b"12345678", [], [[]], {}, {"a": 1}, [1, 2]]


def spoilt(value, random):
    """With one part of it, at any depth, replaced or left out."""
    if not isinstance(value, list | dict) or not value or random.random() < 0.1:
        return random.choice(JUNK)
    copy, key = (
        value.copy(),
        random.choice(list(value if type(value) is dict else range(len(value)))),
    )
    copy[key] = spoilt(value[key], random)
    if random.random() < 0.1:
        del copy[key]
    return copy


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.randoms(use_true_random=True))
def test_no_nonsense_breaks_a_merge_or_a_query(day, random):
    camp, parcels = day

    def spoil(parcel):
        if parcel[0] != "journal" or random.random() < 0.1:
            return spoilt(parcel, random)
        return [*parcel[:4], pack_entry(spoilt(read_entry(io.BytesIO(parcel[4])), random))]

    with morning(camp) as ledger:
        ledger.intake.add_parcels([spoil(e) if random.random() < 0.5 else e for e in parcels])
        assert ledger.intake.aside() or ledger.entries.where("kind = 'nonsense'")
        use_every_query(ledger)


def test_a_damaged_satchel_gives_up_what_is_whole_and_the_rest_is_kept_aside(day):
    camp, parcels = day
    packed = [pack_entry(each) for each in parcels if each[0] == "journal"][-6:-1]
    damaged = packed[2][:-1] + b"?"
    with morning(camp) as ledger:
        assert ledger.intake.add_spool(HEADER + b"".join([*packed[:2], damaged, *packed[3:]])) == 4
        assert [(e.reason, e.data) for e in ledger.intake.aside()] == [("damaged", damaged)]
        with pytest.raises(UserError, match="newer firmware"):
            ledger.intake.add_spool(b"TCH\x09")


def test_what_a_lost_masters_badge_took_is_collected_again(camp):
    count, captain = camp.players(1, 2)
    lost, anna = camp.master("Boris"), camp.master("Anna")
    fight_id = fight(count, captain)
    lost.meets(count)
    anna.meets(count, captain)
    camp.sync(anna)
    assert camp.ledger.fights.find(fight_id).status == "one_sided"
    assert [each.number for each, _ in camp.ledger.journals.gaps()] == [1]
    anna.meets(count)
    assert camp.sync(anna).jobs == 0
    assert camp.ledger.fights.find(fight_id).status == "settled"
    assert camp.ledger.journals.current(1).is_whole


def test_a_gap_that_the_badge_itself_cannot_fill_is_given_up(camp):
    count, captain = camp.players(1, 2)
    for _ in range(30):
        fight(count, captain, "dispute")
    count.path("/data/journal/000001").unlink()
    camp.sync(count)
    volume = camp.ledger.journals.current(1)
    assert volume.held < volume.last_serial and volume.is_whole and not camp.ledger.journals.gaps()
