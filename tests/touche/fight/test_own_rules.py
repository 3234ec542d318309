"""A game's own rules between badges: one outcome, secrets kept, and no item copied or lost."""

from random import Random

import pytest

from tests.own_games import BRAWL, HITS, MELEE, TAVERN, THROW, own_game
from tests.touche.fight.table import Seat, Wire, joined
from touche.fight.admission import Plan, Refused
from touche.orders.executor import Executor
from touche.orders.order import DONE, Order
from touche.rules.character import helpless
from touche_tools.game.replay.playing import replay_fight
from touche_tools.game.replay.telling import tell

TOUCH = {"touch": {"allies": True, "allies_strength": True}}


def seats(folder, *parts, cast=({}, {}), seed=0, **sections):
    game = own_game(TAVERN, *parts, cast=cast, **sections)
    return [Seat(folder, index, game, seed) for index in range(len(cast))]


def start(a, b, system, preset="", first=None):
    wire = joined(a, b)
    a.arena.offer(Plan(system, preset, first), a.arena.peers[b.store.number], "", "red")
    return wire.settle()


def say(wire, seat, answer):
    seat.answer(answer)
    wire.settle()


def order(seat, *changes):
    draft = seat.store.draft()
    draft.correct([list(change) for change in changes], seat.store.health)
    seat.store.commit({"condition": draft.condition})


def items(seat):
    return seat.store.character().items()


def test_the_winner_chooses_and_is_told_only_their_own_power(tmp_path):
    a, b = seats(tmp_path, BRAWL, cast=[{"strength": 9, "items": ["меч"]}, {"items": ["кираса"]}])
    wire = start(a, b, "contest", "Драка")
    assert b.ask.options == ["stand", "dispute", "flee"]
    say(wire, b, "stand")
    assert a.ask.options == ["Ушиб", "Ранить", "Убить"]
    terms = dict(a.arena.current.exchange.shown["round"]["power"]["terms"])
    assert terms | {"dice": 0} == {"strength": 9, "dice": 0, "attacker": 1, "оружие": 2}
    assert dict(b.arena.current.exchange.shown["round"]["power"]["terms"])["strength"] == 3
    say(wire, a, "Ранить")
    assert a.results() == b.results()
    assert (a.state, b.state) == (0, -1)


@pytest.mark.parametrize("seed", range(8))
def test_lost_links_and_restarts_neither_copy_nor_destroy_what_is_taken(tmp_path, seed):
    cast = [{"items": ["меч", "зелье"]}, {"items": ["зелье", "кираса"]}]
    pair, faults = seats(tmp_path, THROW, cast=cast, seed=seed), Random(seed)
    wire = start(*pair, "contest", "Бросок")
    say(wire, pair[1], "accept")
    while any(seat.store.fights.all() for seat in pair):
        if faults.random() < 0.1:
            wire.cut()
            faults.choice(pair).restart()
            wire = Wire(*faults.sample(pair, 2))
        wire.carry(faults.randrange(2))
        for seat in pair:
            if seat.ask:
                seat.answer(faults.choice(seat.ask.options))
            elif not seat.arena.current and faults.random() < 0.2:
                seat.resume()
    (result,) = pair[0].results()
    assert pair[1].results() == [result]
    held = [name for seat in pair for name, count in items(seat).items() for _ in range(count)]
    assert sorted(held) == ["зелье", "зелье", "кираса", "меч"]
    assert sum(items(pair["ab".index(result["winner"])]).values()) == 3

    records = {seat.store.number: [r for r in seat.records() if "fight" in r] for seat in pair}
    story = replay_fight(records)
    assert story.result == result
    said = "\n".join(line.text for line in tell(story, "ru"))
    assert f"«{result['taken']}»" in said
    assert not set(said) & set("abcdefghijklmnopqrstuvwxyz{}\\"), said


def test_an_item_at_stake_cannot_be_given_twice(tmp_path):
    a, b, c = seats(tmp_path, BRAWL, cast=[{"items": ["меч"]}, {}, {}])
    wire = start(a, b, "give", "меч")
    wire.cut()
    b.answer("accept")
    a.arena.leave()
    with pytest.raises(Refused, match="no_item"):
        start(a, c, "give", "меч")
    joined(a, b).settle()
    assert [items(seat) for seat in (a, b, c)] == [{}, {"меч": 1}, {}]


def test_an_item_that_a_master_took_meanwhile_sends_the_fight_to_a_master(tmp_path):
    a, b = seats(tmp_path, BRAWL, cast=[{"items": ["меч"]}, {}])
    wire = start(a, b, "give", "меч")
    order(a, ("lose", "меч"))
    say(wire, b, "accept")
    assert [record["status"] for record in a.store.fights.all()] == ["for_master"]


def test_the_helpless_are_dosed_unasked_and_the_dead_are_searched(tmp_path):
    a, b = seats(tmp_path, BRAWL, HITS, cast=[{"items": ["зелье"]}, {"items": ["меч"], "hits": 2}])
    assert start(a, b, "search") and a.news() == ["Refusal"]
    order(b, ("wound", 5))
    assert helpless(b.store.character().health())
    start(a, b, "dose", "зелье")
    assert (items(a), b.state, b.store.character().health()["hits"]) == ({}, 0, 1)
    order(b, ("die",))
    wire = start(a, b, "search")
    assert a.ask.options == ["меч", "leave"]
    say(wire, a, "меч")
    assert (items(a), items(b)) == ({"меч": 1}, {})


def test_the_air_is_the_same_whatever_the_sheets_hold(tmp_path):
    def overheard(name, sheet, *changes):
        a, b = seats(tmp_path / name, THROW, cast=[sheet, sheet, rich])[:2]
        for seat in (a, b):
            order(seat, *changes)
        wire = start(a, b, "contest", "Бросок")
        say(wire, b, "accept")
        return [len(frame) for _, frame in wire.carried]

    rich = {"ци": 9000, "protection": 30, "items": ["меч", "кираса", "зелье"]}
    assert overheard("poor", {}) == overheard("rich", rich, ("condition", "яд"), ("wound", 1))


def fight_with_allies(everyone, sides, *plan):
    a, b, *allies = everyone
    wire = start(a, b, *plan)
    for ally, side in zip(allies, sides, strict=True):
        start(ally, b, "join", first=side).cut()
    say(wire, b, "stand")
    for ally in allies:
        joined(b, ally).settle()


def test_four_stand_on_a_side_and_each_takes_the_effects_in_their_own_view(tmp_path):
    attackers = [{"ловкость": 5}, {"items": ["меч"]}, {}]
    defenders = [{"items": ["кираса"]}, {"protection": 2}, {}, {"strength": 99}]
    everyone = seats(tmp_path, MELEE, cast=[{}, {}, *attackers, *defenders])
    fight_with_allies(everyone, "aaabbbb", "contest", "Свалка")
    assert everyone[0].results()[0]["a"]["power"]["total"] == 14
    assert [seat.state for seat in everyone] == [0, -2, 0, 0, 0, -1, 0, -2, 0]
    gold = [seat.store.character().counters()["золото"][0] for seat in everyone]
    assert gold == [1, 0, 5, 1, 1, 0, 0, 0, 0]
    assert everyone[-1].news() == ["Refusal"]  # a fifth is too many


def test_by_a_house_rule_allies_in_a_touch_add_their_strength(tmp_path):
    cast = [{"strength": 1}, {"strength": 5}, {"strength": 5, "protection": 1}]
    everyone = seats(tmp_path, cast=cast, systems=TOUCH)
    fight_with_allies(everyone, "a", "touch", "", "strike")
    assert everyone[0].results()[0]["winner"] == "a"
    assert [seat.state for seat in everyone] == [-1, -2, 0]


def test_new_rules_arrive_by_an_order_and_the_older_still_serve(tmp_path):
    a, b = seats(tmp_path, BRAWL)
    book = own_game(TAVERN, BRAWL, HITS, version=2).rulebook
    order = Order(a.store.identity["volume"], "master", 0, 0, 0, "", "rules", [2, book])
    assert Executor(a.store).carry_out(order) == DONE
    a.restart()
    assert a.store.rulebook == book
    start(a, b, "contest", "Драка")
    assert a.arena.current.edition == b.store.rulebook["edition"]
