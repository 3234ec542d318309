"""The further systems between real arenas and journals, under cut links and restarts."""

from collections import Counter
from random import Random

import pytest

from tests.touche.fight.table import Seat, Wire, joined
from tests.touche.rules.sparring import answer_to
from touche.link.transcript import MOST_LOG_BYTES
from touche_tools.bench.scenes import game_with

RULES = {"systems.dice_duel.needs_master": False, "systems.dice_duel.needs_second": False}
RULES |= {"systems.memo.tries": 4, "systems.wound_cards.needs_challenge": True}
GAME = game_with(RULES)


def pair(folder, game=GAME, seed=0):
    return Seat(folder, 0, game, seed), Seat(folder, 1, game, seed)


def play(seats, system, seed, fault_rate=0.0, watch=lambda: None):
    """A player's nth choice is fixed by the seed; the faults begin once the challenge is taken."""
    faults, choices = Random(seed), {seat: Random(f"{seed}{n}") for n, seat in enumerate(seats)}
    wire = joined(*seats)
    assert wire.start(system) is None
    wire.settle().seats[1].answer("accept")
    for _ in range(20_000):
        if faults.random() < fault_rate:
            wire.cut()
            for seat in seats:
                if faults.random() < 0.5:
                    seat.restart()
            wire = Wire(*faults.sample(seats, 2))
        wire.carry(faults.randrange(2))
        for seat in seats:
            if seat.ask and seat.ask.party in "ab":
                seat.answer(choose(seat, choices[seat]))
            elif not seat.arena.current and faults.random() < 0.2:
                seat.resume()
        watch()
        if not any(seat.store.fights.all() for seat in seats):
            return seats[0].results()[-1]
    raise AssertionError("the fight is stuck")


def choose(seat, random):
    ask = seat.ask
    if ask.name == "hand":
        return random.sample(ask.pool, 5)
    if ask.name in ("card", "give"):
        return next(option for option in ask.options if ask.allows(option))
    return answer_to(ask, random) if ask.name != "weapon" else "knife"


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", ["brawl", "dice_duel", "power_card", "wound_cards", "memo"])
def test_faults_delay_an_outcome_but_deal_no_second_die_or_card(tmp_path, system, seed):
    calm, troubled = pair(tmp_path / "calm", seed=seed), pair(tmp_path / "troubled", seed=seed)
    result = play(calm, system, seed)
    play(troubled, system, seed, 0.08)
    assert result["ending"] == "fought"
    assert [seat.results() for seat in troubled] == [[result]] * 2


def deck_of(seat):
    return Counter(seat.store.character().value("deck"))


@pytest.mark.parametrize("seed", range(4))
def test_no_fault_copies_or_destroys_a_card(tmp_path, seed):
    seats = pair(tmp_path, game_with({"systems.cards.wound": 0}), seed)
    all_cards = deck_of(seats[0]) + deck_of(seats[1])

    def watch():
        """Between the two commits of a swap, the deck that lags can enter no other fight."""
        if deck_of(seats[0]) + deck_of(seats[1]) != all_cards:
            assert any("deck" in seat.store.fights.reserved() for seat in seats)

    results = [play(seats, "cards", f"{seed}/{duel}", 0.15, watch) for duel in range(3)]
    assert deck_of(seats[0]) + deck_of(seats[1]) == all_cards
    assert [deck_of(seat) for seat in seats] == [Counter(results[-1][s]["deck"]) for s in "ab"]
    assert any(change[0] == "swap" for result in results for change in result["a"]["changes"])


def up_to_the_swap(folder):
    a, b = pair(folder)
    wire = joined(a, b)
    wire.start("cards")
    turns = [(b, "accept"), (b, ["trick:2"]), (a, ["attack:3", "attack:2"]), (b, "trick:2")]
    for seat, answer in [*turns, (a, "attack:3"), (a, "attack:2"), (a, "attack:3")]:
        wire.settle()
        seat.answer(answer)
    return a, b, wire.settle()


def test_a_card_that_is_won_but_not_yet_handed_over_cannot_be_staked_again(tmp_path):
    a, b, wire = up_to_the_swap(tmp_path)
    wire.cut()
    a.answer("trick:2")
    b.restart()
    third = Seat(tmp_path, 3, GAME)
    assert joined(b, third).start("cards") == "staked"
    wire = joined(third, b)
    wire.start("cards")
    assert wire.settle().seats[0].records()[-1]["void"] == "staked"
    joined(a, b)
    assert (deck_of(b)["trick:2"], deck_of(b)["attack:3"]) == (0, 1)


def test_a_swap_of_a_card_that_a_master_took_meanwhile_waits_for_a_master(tmp_path):
    a, b, wire = up_to_the_swap(tmp_path)
    draft = b.store.draft()
    draft.condition["values"]["deck"] = ["attack:1"]
    b.store.commit({"condition": draft.condition})
    a.answer("trick:2")
    wire.settle()
    assert (deck_of(b), b.state, b.results()) == ({"attack:1": 1}, 0, [])
    assert b.news() == ["master"]


def test_an_unsettled_shot_holds_its_arrow_back(tmp_path):
    game = game_with({"characters.0.arrows": 1})
    archer, first, second = (Seat(tmp_path, n, game) for n in range(3))
    wire = joined(archer, first)
    wire.start("shot")
    wire.carry(0)
    wire.cut()
    archer.restart()
    assert joined(archer, second).start("shot") == "no_arrows"
    first.answer("hit")
    joined(archer, first)
    assert archer.store.character(archer.store.fights.reserved()).used("arrows") == 1


def test_a_memo_card_is_unknown_until_its_cell_is_stored_and_the_other_badge_has_spoken(tmp_path):
    faces = set()
    for seed in range(6):
        a, b = Seat(tmp_path / str(seed), 0, GAME), Seat(tmp_path / str(seed), 1, GAME, seed)
        wire = joined(a, b)
        wire.start("memo")
        for seat, answer in ((b, "accept"), (a, "fists"), (a, "c3")):
            wire.settle()
            seat.answer(answer)
        shown = a.arena.current.exchange.shown
        assert "turn" not in shown
        assert b"c3" in a.records()[-1]["moves"][0]
        wire.settle()
        faces.add(shown["turn"]["moves"][0])
    assert len(faces) > 2  # though nothing but the other badge's randomness differs


@pytest.mark.parametrize(
    ("system", "changes"),
    [("memo", {"systems.memo.tries": 60}), ("wound_cards", {"systems.wound_cards.wounded": 0})],
)
def test_the_longest_fights_fit_the_log_and_only_its_tail_stays_in_memory(
    tmp_path, system, changes
):
    seats, sizes = pair(tmp_path, game_with(RULES | changes)), []

    def watch():
        if fight := seats[0].arena.current:
            log = fight.transcript
            sizes.append((max(map(log.length, "ab")), sum(map(len, log.tails.values()))))

    assert play(seats, system, 1, watch=watch)["ending"] == "fought"
    assert 2500 < max(length for length, _ in sizes) < MOST_LOG_BYTES
    assert max(held for _, held in sizes) < 1000


def test_a_live_fight_needs_two_green_markers(tmp_path):
    a, b = pair(tmp_path)
    a.store.note({"marker": "green"})
    wire = joined(a, b)
    wire.start("live")
    wire.settle()
    assert [seat.results()[0]["ending"] for seat in (a, b)] == ["not_green"] * 2


@pytest.mark.parametrize("official", [None, ["organiser", 4], ["master", 1]])
def test_without_a_master_who_is_present_a_dice_duel_did_not_happen(tmp_path, official):
    a, b = pair(tmp_path, game_with({"systems.dice_duel.needs_second": False}))
    wire = joined(a, b)
    wire.start("dice_duel", official=official)
    wire.settle()
    b.answer("accept")
    wire.settle()
    assert bool(a.ask) == (official == ["master", 1])  # nobody else is waited for
    if a.ask:
        a.answer(None)
    assert [seat.results()[0]["ending"] for seat in wire.settle().seats] == ["no_master"] * 2


def test_a_duel_is_unlawful_without_a_witness_and_a_champion_serves_once(tmp_path):
    count, captain, lady = (Seat(tmp_path, n, GAME) for n in (0, 1, 3))

    def fight(a, b, system, first, *answers):
        wire = joined(a, b)
        wire.start(system, first)
        for seat, answer in answers:
            wire.settle()
            seat.answer(answer)
        wire.settle().cut()
        return b.results()[-1]

    assert fight(count, captain, "tactic", None, (captain, "champion"))["ending"] == "championed"
    assert captain.store.character().seconds_left("challenged 1") == 1800
    fight(captain, lady, "champion", 1, (lady, "accept"))
    assert captain.store.character().seconds_left("challenged 1") == 0
    duel = (count, lady, "tactic", None, (lady, "accept"), (lady, "cat"), (count, "concede"))
    first, second = fight(*duel), fight(*duel)
    assert (first["lawful"], first["b"]["champion"]) == (False, True)
    assert "champion" not in second["b"]
