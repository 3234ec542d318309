from itertools import permutations

import pytest

from tests.games import CAPTAIN, COUNT
from tests.touche.fight.table import Seat, joined
from tests.touche.orders.orders import order, ruling
from touche.orders import rulings
from touche.orders.service import Service
from touche_tools.bench.scenes import game_with


@pytest.fixture
def pair(tmp_path):
    return Seat(tmp_path, COUNT), Seat(tmp_path, CAPTAIN)


def fight(count, captain, heard=True):
    """The captain takes a wound of 2. Returns the fight's id."""
    wire = joined(count, captain)
    wire.start("touch", "strike")
    wire.settle()
    fight_id = captain.arena.current.id
    captain.answer("stand")
    (wire.settle() if heard else wire).cut()
    return fight_id


def test_voiding_works_the_state_out_again_rather_than_adding_the_wound_back(pair):
    _, captain = pair
    first = fight(*pair)
    order(captain, "wound", 3)
    assert captain.state == -4  # not -5
    order(captain, "heal", 1)
    assert order(captain, "ruling", ruling(first)) == "done"
    assert captain.state == -2  # where adding 2 back would give -1


def test_timers_that_would_have_run_out_do(pair):
    count, captain = pair
    order(captain, "wound", 1)
    captain.store.advance(100_000)
    first = fight(count, captain)
    captain.store.advance(200_000)
    order(captain, "ruling", ruling(first))
    assert (captain.state, captain.store.character().seconds_left("heal")) == (-1, 300)
    captain.store.advance(400_000)
    order(captain, "ruling", ruling(first, 2, wounds=(0, 0)))
    assert captain.state == 0


def test_rulings_on_two_fights_give_one_state_in_any_order(tmp_path):
    states = set()
    for run, turns in enumerate(permutations(range(4))):
        count, captain = Seat(tmp_path / str(run), COUNT), Seat(tmp_path / str(run), CAPTAIN)
        first = fight(count, captain)
        order(captain, "heal", 1)
        second = fight(count, captain)
        made = [ruling(first, 1), ruling(first, 2, (0, 3)), ruling(second, 1, (0, 4))]
        made.append(ruling(second, 5))
        assert [order(captain, "ruling", made[turn]) for turn in turns] == ["done"] * 4
        states.add(captain.state)
    assert states == {-2}


def test_a_paper_fight_counts_once_and_can_be_voided(pair):
    _, captain = pair
    for _ in range(2):
        order(captain, "ruling", ruling(b"on paper", 1, (0, 2), "paper"))
    assert captain.state == -2
    order(captain, "ruling", ruling(b"on paper", 2, None, "paper"))
    assert captain.state == 0


def test_a_ruling_settles_an_open_fight_and_the_other_side_never_calls_it_void(pair):
    count, captain = pair
    wire = joined(count, captain)
    wire.start("touch", "strike")
    wire.carry(0)  # the attacker hears nothing more
    fight_id = captain.arena.current.id
    captain.answer("stand")
    wire.cut()
    count.restart()
    order(captain, "ruling", ruling(fight_id, 1, (1, 1)))
    joined(count, captain).cut()
    assert [head["status"] for head in count.store.fights.all()] == ["for_master"]
    assert Service(count.store).answer("card")["trouble"]
    order(count, "ruling", ruling(fight_id, 1, (1, 1)))
    assert (count.state, captain.state) == (-1, -1)
    assert not (count.store.fights.all() or Service(count.store).answer("card")["trouble"])


def test_collected_fights_stop_crowding_a_badge(tmp_path):
    game = game_with({"characters": [{"name": f"Боец {n}"} for n in range(9)]})
    victim = Seat(tmp_path, 0, game)
    for attacker in range(1, 9):
        order(victim, "revive", 0)
        fight(Seat(tmp_path, attacker, game), victim, heard=False)
    assert len(victim.store.fights.all()) == 8
    Service(victim.store).answer("collected", Service(victim.store).answer("card")["end"])
    assert (victim.store.fights.all(), victim.store.state.get("handed")) == ([], list(range(2, 10)))


def test_a_fight_too_far_back_is_a_conflict_and_is_never_applied_twice(pair, monkeypatch):
    _, captain = pair
    first = fight(*pair)
    monkeypatch.setattr(rulings, "_FARTHEST_BACK", 3)
    for _ in range(3):
        order(captain, "refill")
    assert order(captain, "ruling", ruling(first, 1, (0, 2))) == "conflict"
    assert captain.state == -2
