"""Each cheat is what a player with a cable could do to their own badge."""

import pytest

from tests.touche.fight.table import ROOT, joined
from tests.touche_tools.game.audit.field import files_of, opened, put_back
from touche.codec.cbor import encode
from touche.orders.effect import Effect
from touche.orders.executor import Executor
from touche.orders.history import Past, Step
from touche.orders.order import Order
from touche.orders.service import Service
from touche.rules.character import fresh_condition
from touche.rules.requests import Choose
from touche.store.formats import HEADER, pack_entry, value_of
from touche.ui.language import LANGUAGES
from touche_tools.game.audit import wording
from touche_tools.game.audit.findings import Kind
from touche_tools.game.badge_data import badge_data
from touche_tools.game.ledger.entries import unpacked


def caught(field, *expected):
    """Returns the findings in English."""
    assert field.found() == list(expected)
    names = {role.number: role.name for role in field.game.cast}
    findings = field.audit().findings
    texts = {tongue: [wording.explain(f, tongue, names) for f in findings] for tongue in LANGUAGES}
    assert all(
        names[number] in text for (_, number), text in zip(expected, texts["ru"], strict=True)
    )
    return texts["en"]


def edit_journal(seat, edit):
    """`edit` changes the list of its entries."""
    path = seat.path("/data/journal/000001")
    bodies = unpacked(path.read_bytes().removeprefix(HEADER))
    entries = [value_of(body) for _, body, _ in bodies]
    edit(entries)
    path.write_bytes(HEADER + b"".join(map(pack_entry, entries)))
    seat.restart()


def test_every_kind_has_its_words():
    for language in LANGUAGES:
        assert len({wording.say(f"title.{kind}", language) for kind in Kind}) == len(Kind)


def test_a_move_changed_afterwards(field):
    field.attack(0, 1)

    def edit(entries):
        moves = entries[-1][2]["moves"]
        moves[1] = moves[1].replace(encode("stand"), encode("smoke"))

    edit_journal(field.seats[1], edit)
    caught(field, ("differ", 1))


def test_a_surrender_put_into_the_opponents_mouth(field):
    wire = joined(*field.seats[:2])
    wire.start("wound_cards")
    wire.settle().seats[1].answer("stand")
    wire.settle().seats[0].answer("fight")
    wire.settle().cut()
    cheater, duel = field.seats[0], field.seats[0].arena.current
    duel.transcript.add("b", 0, "stop")
    duel.advance()
    cheater.arena._move_on(duel)
    assert cheater.results()
    field.wait(1800)
    caught(field, ("differ", 2))


def test_an_outcome_without_the_wound(field, monkeypatch):
    store = field.seats[1].store
    settle = store.settle_fight

    def spare_me(record, entry, result, settings):
        result["b"]["changes"] = []
        settle(record, entry, result, settings)

    monkeypatch.setattr(store, "settle_fight", spare_me)
    field.attack(0, 1)
    caught(field, ("result", 2))


def test_an_outcome_applied_twice(field):
    field.attack(0, 1)
    store, record = field.seats[0].store, field.seats[0].records()[-1]
    draft = store.draft()
    draft.apply(record["result"]["a"]["changes"], store.health, "touch", 2)
    store.commit({"condition": draft.condition}, record | {"previous": None})
    caught(field, ("result", 1))


def test_house_rules_of_ones_own(field):
    field.seats[1].store.rulebook["systems"]["touch"][""]["loser_wounds"] = [0] * 4
    field.attack(0, 1)
    caught(field, ("settings", 2))


def test_an_ability_that_is_not_on_the_sheet(field, monkeypatch):
    wire = joined(*field.seats[:2])
    wire.start("touch", "strike")
    wire.settle()
    with monkeypatch.context() as cheat:
        cheat.setattr(Choose, "allows", lambda *_: True)
        cheat.setattr(Choose, "accepts", lambda *_: True)
        field.seats[1].answer("smoke")
    wire.settle()
    assert "'smoke' is no legal answer" in caught(field, ("foul", 2))[0]


@pytest.mark.parametrize("then", ["time passes", "it is handed in"])
def test_a_lost_fight_undone_by_an_earlier_copy(field, then):
    before = files_of(field.seats[1])
    field.attack(0, 1)
    put_back(field.seats[1], before)
    assert field.found() == []  # as yet, a later visit might bring it
    if then == "time passes":
        field.wait(1800)
    else:
        field.ledger.journals.end(field.ledger.journals.latest(2), "wiped")
    caught(field, ("denied", 2))


def test_a_duel_that_goes_badly_called_void(field):
    before = files_of(field.seats[1])
    field.duel(0, 1, "tactic", most_answers=3)
    put_back(field.seats[1], before)
    joined(*field.seats[:2]).cut()
    caught(field, ("denied", 2))


def test_a_stronger_sheet(field):
    field.seats[1].store.identity["sheet"]["strength"] = 5
    field.attack(0, 1, "flee")
    field.attack(1, 2)
    assert caught(field, ("sheet", 2)) == [
        "Captain Rejada #2 entered a fight with another sheet: strength is 5 and should be 3."
        " It happened 2 times."
    ]


def test_a_sheet_that_a_later_import_took_away(field):
    sheet = field.game.cast[0].sheet
    order = {"name": "Count", "alias": "", "sheet": sheet | {"strength": 2}, "opening_bytes": 400}
    field.order(0, "sheet", order)
    field.seats[0].store.identity["sheet"] = sheet
    field.attack(0, 1)
    caught(field, ("sheet", 1))


def test_a_wound_that_is_only_hidden_from_opponents(field):
    field.attack(0, 1)
    store = field.seats[1].store
    store.journal.state.update({"condition": fresh_condition()})
    field.duel(1, 2, "tactic", most_answers=0)
    caught(field, ("sheet", 2))


def test_a_wound_wiped(field):
    field.attack(0, 1)
    field.seats[1].store.note({"condition": fresh_condition()}, "timer")
    assert "the state is 0 and should be -2" in caught(field, ("state", 2))[0]


def test_a_death_that_never_comes(tmp_path):
    with opened(tmp_path, {"health.dying_minutes": 5}) as field:
        field.order(0, "wound", 4)
        store = field.seats[0].store
        store.run_timers = lambda: store.note({})
        field.wait(900)
        caught(field, ("state", 1))


@pytest.mark.parametrize("event", ["monster", "phase"])
def test_a_fresh_start_that_nobody_allowed(field, event):
    field.attack(0, 1)
    effect = Effect(field.seats[1].store, {"event": event, "value": "Troll"})
    effect.take(Step([["reset"]]))
    effect.commit()
    caught(field, ("state", 2))


@pytest.mark.parametrize("on_a_spare", [False, True])
def test_a_ruling_taken_for_a_full_cure(field, monkeypatch, on_a_spare):
    first = field.attack(0, 1)
    field.attack(2, 1)
    field.sync()
    if on_a_spare:
        field.replace(1)
    field.ledger.rulings.void(first, by="Boris")
    field.sync(field.seats[0])
    cheating = type("Cheating", (Past,), {"replayed": lambda *_: fresh_condition()})
    monkeypatch.setattr("touche.orders.rulings.Past", cheating)
    caught(field, ("state", 2))


@pytest.mark.parametrize(
    "official, kind, argument",
    [(0, "heal", 2), (7, "heal", 2), (64, "heal", 2), (0, "day", [9, None])],
)
def test_an_order_that_nobody_gave(field, official, kind, argument):
    store = field.seats[1].store
    Executor(store).carry_out(
        Order(store.identity["volume"], "master", official, 5, 1000, "Anna", kind, argument)
    )
    caught(field, ("order", 2))


def test_a_real_order_obeyed_again(field):
    order = field.ledger.characters.order(2, "refill", by="Boris")
    field.sync()
    store = field.seats[1].store
    del store.state["obeyed"]
    Executor(store).carry_out(Order(*order.items()))
    caught(field, ("order", 2))


def test_a_journal_rewritten_after_it_was_collected(field):
    before = files_of(field.seats[1])
    field.seats[1].store.note({}, "selftest")
    field.sync()
    put_back(field.seats[1], before)
    caught(field, ("rewritten", 2))


def test_a_journal_begun_anew(field):
    put_back(field.seats[1], badge_data(field.game, field.game.cast[1], ROOT, volume=77))
    caught(field, ("stray", 2))


def test_entries_cut_out(field):
    field.attack(0, 1)
    field.wait(1300)
    edit_journal(field.seats[1], lambda entries: entries.__delitem__(slice(2, 4)))
    assert caught(field, ("gap", 2)) == ["Captain Rejada #2: entries 2 to 3 are missing."]


@pytest.mark.parametrize(
    "changes, record",
    [({"condition": {"values": 3}}, None), ({"clock": "noon"}, None), ({}, {"order": [1]})],
)
def test_nonsense_in_a_journal(field, changes, record):
    store = field.seats[1].store
    kept = dict(store.journal.state)
    store.journal.commit({"clock": store.now} | changes, record)
    store.journal.state.update(kept)
    caught(field, ("unreadable", 2))


@pytest.mark.parametrize("told_by", ["a master", "another player"])
def test_a_badge_switched_off_in_play(field, told_by):
    field.attack(0, 1)
    field.switched_off = field.seats[:1]
    field.wait(3000)
    field.switched_off = []
    field.seats[0].restart()
    if told_by == "another player":
        Service(field.seats[2].store).answer("clock", field.now)
        field.attack(0, 2)
    caught(field, ("switched_off", 1))


def test_a_clock_moved_on_by_hand(field):
    field.attack(0, 1)
    field.seats[1].store.advance(3000_000)
    assert field.found() == [("switched_off", 2)]


def test_a_player_who_disputes_everyone(field):
    for _ in range(3):
        field.attack(0, 1, "dispute")
    assert field.found() == []
    field.attack(2, 1, "dispute")
    assert caught(field, ("disputes", 2)) == ["Captain Rejada #2 disputed 4 of 4 fights."]


def test_a_player_who_walks_off_on_seeing_the_dice(tmp_path):
    with opened(tmp_path, {"systems.touch.die": 6}) as field:
        for attacker in (0, 2, 0):
            wire = joined(field.seats[attacker], field.seats[1])
            wire.start("touch", "strike")
            wire.settle().seats[1].answer("stand")
            while not wire.seats[0].arena.current.exchange.exposed:
                wire.carry(1)
            wire.cut()
            for seat in wire.seats:
                seat.arena.leave()
            wire = joined(*wire.seats)
            wire.cut()
            for index in range(3):
                field.order(index, "revive", 0)
        caught(field, ("withheld", 2))
