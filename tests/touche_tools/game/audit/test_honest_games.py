from dataclasses import replace
from datetime import datetime
from random import Random

import pytest

from tests.touche.fight.table import Seat
from tests.touche_tools.game.audit.field import files_of
from tests.touche_tools.game.audit.honest_play import happenings
from tests.touche_tools.game.folders import write_game
from touche.orders.executor import Executor
from touche.store.formats import FOLDER, HEADER, IDENTITY, pack_entry
from touche_tools.bench.made_up_play import field_order, fight, visit
from touche_tools.game import badge_copy
from touche_tools.game.audit import auditing, cache
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.badge_data import description
from touche_tools.game.ledger import open_ledger
from touche_tools.game.ledger.entries import unpacked
from touche_tools.game.ledger.journals import Parent


@pytest.mark.parametrize("seed", range(2))
def test_whatever_honestly_happens_there_are_no_findings_at_any_time(field, seed):
    for count, happening in enumerate(happenings(field, Random(seed))):
        assert count % 12 or not field.audit().findings, happening
    assert field.found() == []
    stepwise = field.audit()
    (field.folder / cache.FILE_NAME).unlink()
    assert field.audit() == stepwise
    assert stepwise.fights > 10
    assert {each.origin for each in field.ledger.journals.every()} == {
        "issued",
        "spare",
        "character",
    }


def test_what_is_not_collected_yet_only_waits(field):
    a, b, _ = field.seats
    field.attack(0, 1)
    in_a_satchel = field.collect(a)
    field.order(0, "heal", 1)
    field.attack(0, 1)
    field.wait(3600)
    field.ledger.intake.add_parcels(field.collect(a))
    report = field.audit()
    assert not report.findings
    assert [(each.kind, each.numbers[0]) for each in report.waiting] == [
        ("denied", 2),
        ("order", 1),
        ("gap", 1),
    ]
    field.ledger.intake.add_parcels(in_a_satchel)
    field.wait(1)
    field.sync(b, field.master)
    report = field.audit()
    assert (report.findings, report.waiting, report.fights) == ([], [], 2)


def test_a_fight_timed_by_a_slow_clock_is_not_denied_by_an_earlier_journal(field):
    a, b, _ = field.seats
    field.switched_off = [a]
    field.wait(3000)
    field.sync(b)
    field.switched_off = []
    a.restart()
    b.restart()
    field.attack(0, 1)
    field.sync(a)
    report = field.audit()
    assert not report.findings and [each.kind for each in report.waiting] == ["denied"]


def test_a_badge_restored_from_an_old_backup_denies_nothing(field):
    field.attack(0, 1)
    field.sync()
    lost, backup = field.seats[1], files_of(field.seats[1])
    field.attack(2, 1)
    parent = lost.store.identity["volume"]
    serial = badge_copy.replay(backup).serial
    volume = field.ledger.journals.intend(
        2, "restored", begins=serial + 1, parent=Parent(2, parent, serial)
    )
    field.ledger.journals.note_sheet(2, volume, description(field.game, field.game.cast[1]))
    identity = HEADER + pack_entry(badge_copy.identity_in(backup) | {"volume": volume})
    restored = badge_copy.as_restored(backup, {}) | {FOLDER + IDENTITY: identity}
    field.seats[1] = field.seat_with(restored)
    field.wait(3600)
    assert field.found() == []
    assert [each.kind for each in field.audit().waiting] == ["denied"]


@pytest.mark.parametrize("excuse", ["night", "flat", "before the game"])
def test_some_switch_offs_are_innocent(field, excuse):
    if excuse != "before the game":
        field.attack(0, 1)
    if excuse == "night":
        field.ledger.broadcasts.set_phase("truce", "Boris")
    if excuse == "flat":
        field.seats[0].store.note({}, "flat")
    field.switched_off = field.seats[:1]
    field.wait(7200)
    field.seats[0].restart()
    assert field.found() == []


def switched_off(field, seconds):
    field.switched_off = field.seats[:1]
    field.wait(seconds)
    field.switched_off = []
    field.seats[0].restart()


def set_the_wall_clock(field, hour):
    epoch = int(datetime(2026, 7, 10, hour).timestamp()) - field.now
    field.ledger.database.execute("UPDATE game SET epoch = ?", (epoch,))


@pytest.mark.parametrize(
    ("off_at", "hours", "is_found"),
    [(23, 9, False), (5, 3, False), (3, 1, True), (11, 5, True), (23, 20, True)],
)
def test_a_night_on_the_charger_is_innocent_though_the_game_ran_on(field, off_at, hours, is_found):
    field.attack(0, 1)
    set_the_wall_clock(field, off_at)
    switched_off(field, hours * 3600)
    assert field.found() == [("switched_off", 1)] * is_found


@pytest.mark.parametrize(("truce_hours", "hours_until_a_master"), [(2, 2), (6, 0)])
def test_a_break_excuses_a_switch_off_wherever_the_clock_catches_up(
    field, truce_hours, hours_until_a_master
):
    field.attack(0, 1)
    set_the_wall_clock(field, 10)
    field.ledger.broadcasts.set_phase("truce", "Boris")
    field.ledger.broadcasts.set_phase("running", "Boris", field.now + truce_hours * 3600)
    switched_off(field, (truce_hours + (not hours_until_a_master)) * 3600)
    field.wait(hours_until_a_master * 3600)
    assert field.found() == []


@pytest.mark.parametrize("hid_earlier", [False, True])
def test_a_broken_badge_is_not_accused_when_it_wakes_after_its_spare(field, hid_earlier):
    field.attack(0, 1)
    if hid_earlier:
        switched_off(field, 3000)
        field.sync()
    field.switched_off = field.seats[:1]
    field.wait(3000)
    broken = field.replace(0)
    field.wait(3000)
    broken.restart()
    field.sync(broken)
    assert field.found() == [("switched_off", 1)] * hid_earlier


def test_a_fight_is_nobodys_while_the_border_between_two_characters_is_in_a_satchel(field):
    field.sync()
    field.ledger.characters.new_character(1, 4, by="Boris", alive=True)
    order = field.ledger.outbox.next_for(field.ledger.journals.latest(1))
    field.attack(0, 1)
    Executor(field.seats[0].store).obey(field.ledger.outbox.signed(order))
    *earlier, (*whose, place, data) = field.collect(field.seats[0])
    border = list(unpacked(data))[-1][0]
    field.ledger.intake.add_parcels([*earlier, [*whose, place, data[:border]]])
    field.sync(field.seats[1])
    assert not field.audit().findings
    field.ledger.intake.add_parcels([[*whose, place + border, data[border:]]])
    assert field.found() == [] and not field.audit().waiting


def test_a_badge_that_this_laptop_never_issued_can_be_recast_and_replaced(field):
    field.seats[0] = Seat(field.folder / "found", 3, field.game, clock=field.now)
    field.attack(0, 1)
    field.sync()
    role = field.game.cast[3]
    field.game.cast[3] = field.ledger.roles[4] = replace(role, sheet=role.sheet | {"strength": 2})
    field.ledger.publisher.publish_sheets("Boris")
    field.sync()
    field.replace(0)
    field.attack(0, 2)
    assert field.found() == []


def test_badges_and_masters_that_the_laptop_has_never_seen_are_waited_for(tmp_path):
    game = write_game(tmp_path)
    seen, unseen = Seat(tmp_path, 0, game), Seat(tmp_path, 1, game)
    fight(seen, unseen)
    field_order(seen, "heal", 1, sequence=1)
    with open_ledger(tmp_path, lambda: 0, game) as ledger:
        ledger.intake.add_parcels(visit(seen, 0))
        report = audit_ledger(ledger)
    assert not report.findings and [each.kind for each in report.waiting] == ["denied", "order"]


def test_orders_can_be_given_while_the_audit_runs(field):
    field.attack(0, 1)
    field.sync()

    def give(*_):
        with open_ledger(field.folder, game=field.game) as another:
            another.database.execute("PRAGMA busy_timeout = 0")
            another.characters.order(1, "refill", by="Boris")

    assert audit_ledger(field.ledger, give).fights == 1
    assert len(field.ledger.orders.listed(status="pending")) == 4


def test_a_fight_is_replayed_once_and_a_damaged_cache_costs_only_time(field, monkeypatch):
    judged, judge = [], auditing.judge
    monkeypatch.setattr(auditing, "judge", lambda *args: judged.append(args[0]) or judge(*args))
    first = field.attack(0, 1)
    field.found()
    second = field.attack(0, 2)
    field.found()
    assert judged == [first, second]
    path = field.folder / cache.FILE_NAME
    path.write_bytes(path.read_bytes()[:-30])
    assert field.found() == [] and len(judged) == 4
