"""Initiative, free actions, and how a fight opens."""

import pytest

from tests.touche.rules.skirmish.board import CHEST, PISTOL, RIFLE, SWORD, Board, armed
from touche_tools.game.skirmish import playing


def order(board, count):
    names = []
    for _ in range(count):
        names.append(board.asked[0])
        board.play("wait")
    return "".join(names)


def test_the_higher_initiative_acts_first_and_then_the_higher_fraction():
    assert order(Board({}, {"initiative": 1}, {}), 6) == "BACBAC"


def test_an_equal_fraction_is_rolled_again():
    record = Board({}, {}).situation.record
    situation = playing.replayed(record.model_copy(update={"steps": [[[40], [40], [41]]]}))
    assert [each.fraction for each in situation.battle.combatants] == [40, 41]
    assert situation.waiting.party == playing.party_of(1)


def test_a_mechanised_weapon_or_the_master_calls_for_mental_initiative():
    turret = PISTOL | {"traits": ["mechanised"]}
    assert order(Board({}, armed(turret, mental_initiative=5)), 2) == "BA"
    board = Board({}, armed(PISTOL, mental_initiative=5))
    assert board.asked[0] == "A"
    assert order(board.enter("mind", "B", "mental"), 2) == "BA"


@pytest.mark.parametrize(
    ("answers", "penalty"),
    [
        (("forward", "1"), 1),
        (("forward", "3"), 3),
        (("back", "1"), 2),
        (("sidestep", "2"), 4),
        (("switch",), 5),
        (("down",), 2),
        (("turn", "60"), 1),
        (("turn", "180"), 3),
    ],
)
def test_the_table_of_free_actions(answers, penalty):
    for lead, next_up in ((penalty, "A"), (penalty - 1, "B")):
        board = Board(armed(SWORD, initiative=lead), {}, metres=10).play(*answers)
        assert (board["A"].penalty, board.asked[0]) == (penalty, next_up)


def test_there_is_one_free_action_a_round_and_it_keeps_the_action():
    board = Board({"initiative": 9}, {}, metres=3).play("forward")
    assert board.options == ["1", "2"]
    assert "strike" in board.play("2").options
    assert not {"forward", "back", "down", "turn", "sidestep"} & set(board.options)
    assert "down" in board.play("wait", "wait").options


def test_a_free_action_may_be_declared_at_the_rounds_start():
    board = Board({}, {}, {}).enter("early", "B", "down")
    assert board["B"].stance == 1
    assert "early" not in board.play("wait", "entry").options
    assert order(board.play("place", "A", 0), 2) == "CB"


def test_running_takes_the_action_and_leaves_the_cover():
    board = Board({}, {}, metres=14).play("take_cover", [12], 2, "withdraw", "charge")
    assert (board["A"].place, board["B"].place, board["A"].covered()) == (10, 24, 0)


@pytest.mark.parametrize(
    ("weather", "sight", "penalty"),
    [("clear", 2000, 0), ("usual", 900, 0), ("rain", 299, -1), ("fog", 19, -3)],
)
def test_the_table_of_weather(weather, sight, penalty):
    assert "shoot" in Board(armed(PISTOL), {}, metres=sight, weather=weather).options
    assert "shoot" not in Board(armed(PISTOL), {}, metres=sight + 1, weather=weather).options
    board = Board({}, {}, weather=weather, opening="approach").play(10)
    assert board.told("check")[0][2] == 10 + penalty


def test_whoever_alone_sees_the_other_has_the_ambush():
    assert order(Board({}, {}, opening="approach").play(5, 15), 1) == "B"
    assert order(Board({}, {}, opening="approach").play(15, 15), 2) == "AB"


@pytest.mark.parametrize(
    ("dice", "first_round", "in_hand"),
    [
        ([20], 1, "sword"),
        ([12], 1, "fists"),
        ([11], 2, "fists"),
        ([1, 1], 3, "fists"),
        ([1, 2], 4, "fists"),
    ],
)
def test_a_sudden_attack(dice, first_round, in_hand):
    board = Board(armed(SWORD), {}, opening="sudden").play(*dice)
    while board.asked[0] != "A":
        board.play("wait")
    assert (board.round, board["A"].weapon.name) == (first_round, in_hand)


def test_the_ambushed_lose_round_one_and_only_defend_until_one_of_them_sees():
    board = Board({}, armed(PISTOL), {}, opening="ambush", surprised="b", concealment=2)
    board.play("wait", 13, 5, "wait")
    assert (board.round, board.asked[0]) == (2, "B")
    assert {"fire_blind", "take_cover", "down"} <= set(board.options)
    assert not {"shoot", "strike", "charge"} & set(board.options)
    assert "shoot" in board.play("fire_blind", 1, "wait", 2, 14, "wait").options


def test_a_sniper_is_sought_only_after_a_shot_and_known_only_after_a_hit():
    board = Board(armed(RIFLE), {}, metres=40, opening="sniper", surprised="b")
    assert order(board, 2) == "AA"
    assert board.play("shoot", 2).asked == ("B", "dice")
    assert board.play(5).asked[0] == "A"
    assert board.play("shoot", 15, CHEST, 1, 5, "wait").asked == ("B", "action")
    assert board.play("take_cover", 1)["B"].covered() == 0
    assert board.play("wait", "take_cover", 2, [CHEST], 2)["B"].covered()


def test_the_master_removes_a_combatant_and_ends_the_fight():
    board = Board({}, {}, {}).enter("remove", "B").enter("pin", "C", 1)
    assert order(board, 3) == "AAC"
    assert board.play("entry", "end").waiting is None
