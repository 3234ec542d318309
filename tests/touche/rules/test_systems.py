"""What the written examples leave out: whole tables, and the systems with a form of our own."""

import pytest

from touche.rules.case import resolve
from touche.rules.systems.dice_duel.rules import hand_of

CELLS = [row + column for row in "abcde" for column in "123456"]


def first_blow(attack, defence, guard):
    """The other five exchanges hurt nobody."""
    choices = {"a": ["leg", "dodge"] * 3, "b": [guard] + ["leg", "dodge"] * 2 + ["leg"]}
    result = resolve(
        {"system": "brawl", "choices": choices, "dice": [attack, defence] + [1, 20] * 5}
    )
    return result["blows"][0]["force"], result["blows"][0]["injury"], result["a"]["light"]


@pytest.mark.parametrize(
    ("attack", "defence", "dodged", "blocked"),
    [
        (7, 14, ("1/3", "light", 0), ("1/2", "light", 0)),
        (6, 14, ("1/3", "none", 0), ("1/2", "none", 0)),
        (20, 8, ("2/3", "medium", 0), ("1/2", "medium", 0)),
        (20, 7, ("1", "heavy", 0), ("1", "heavy", 0)),
        (14, 8, ("2/3", "medium", 0), ("2/3", "medium", 0)),
        (12, 7, ("2/3", "light", 0), ("2/3", "light", 0)),
        (20, 16, ("1/2", "light", 0), ("1/2", "light", 0)),
        (3, 3, ("1/3", "light", 0), ("1/3", "light", 0)),
        (14, 16, ("1/3", "light", 0), ("1/2", "light", 0)),
        (9, 12, ("0", "none", 0), ("1/3", "light", 1)),
        (2, 7, ("0", "none", 0), ("0", "none", 1)),
    ],
)
def test_each_row_of_the_brawls_table(attack, defence, dodged, blocked):
    assert first_blow(attack, defence, "dodge") == dodged
    assert first_blow(attack, defence, "block") == blocked


def test_a_beating_leaves_the_worst_injury_of_each_zone():
    case = {"system": "brawl", "b": {"weapon": 1}, "choices": {"b": ["arm", "head", "arm"]}}
    changes = resolve(case | {"dice": [14, 1, 1, 16, 5, 5]})["a"]["changes"]
    assert changes == [["wound", 2], ["ribbon", "red"], ["injury", "arm.heavy"]]


@pytest.mark.parametrize(
    ("dice", "hand"),
    [
        ("44444", "five"),
        ("44144", "four"),
        ("25252", "feint"),
        ("53124", "sprint"),
        ("62345", "sprint"),
        ("13456", "none"),
        ("66612", "three"),
        ("11225", "pair"),
    ],
)
def test_the_hands_of_the_dice_duel(dice, hand):
    assert hand_of([int(die) for die in dice]) == hand


def test_only_dice_that_were_just_thrown_can_be_locked():
    case = {"system": "dice_duel", "choices": {"a": [[6, 6]]}, "dice": [6, 1, 2, 3, 3]}
    assert "no legal answer to 'lock'" in resolve(case)["error"]


def memo(pairs_a, pairs_b):
    """A die of 1 deals the lowest card that is left, so neighbours are pairs."""
    choices = {
        side: ["fists", *CELLS[: 2 * pairs], *["stop"] * (pairs < 15)]
        for side, pairs in (("a", pairs_a), ("b", pairs_b))
    }
    return resolve({"system": "memo", "choices": choices, "dice": [1] * 2 * (pairs_a + pairs_b)})


@pytest.mark.parametrize(
    ("pairs", "winner", "wounds", "dead"),
    [
        ((2, 3), "b", (1, 0), (False, False)),
        ((14, 6), "a", (2, 4), (False, False)),
        ((15, 0), "a", (0, 4), (False, True)),
        ((15, 15), None, (4, 4), (True, True)),
    ],
)
def test_memo_wounds_by_the_opponents_pairs_and_can_kill_both(pairs, winner, wounds, dead):
    result = memo(*pairs)
    assert result["winner"] == winner
    assert tuple(result[side]["wound"] for side in "ab") == wounds
    assert tuple(["die"] in result[side]["changes"] for side in "ab") == dead


def test_a_memo_card_is_dealt_once_and_stays_where_it_lies():
    choices = {"a": ["fists", "a1", "a2", "e6", "a1"], "b": ["fists", "stop"]}
    case = {"system": "memo", "settings": {"tries": 2}, "choices": choices, "dice": [1, 29, 1]}
    assert resolve(case)["a"]["pairs"] == 1


@pytest.mark.parametrize(
    "choices", [["magic"], ["fists", "a1", "a1"], ["fists", "a1", "a2", "a2"], ["fists", "f1"]]
)
def test_memo_refuses_an_unapproved_deck_and_a_card_that_is_not_face_down(choices):
    case = {"system": "memo", "choices": {"a": choices}, "dice": [1, 1]}
    assert "no legal answer" in resolve(case)["error"]


@pytest.mark.parametrize(
    ("state", "answers", "wound"),
    [(0, ["hit"], 2), (0, ["dispute"], 0), (0, ["flee"], 0), (-3, [], 2)],
)
def test_a_shot_spends_an_arrow_whatever_comes_of_it(state, answers, wound):
    result = resolve({"system": "shot", "b": {"state": state}, "choices": {"b": answers}})
    assert (result["b"]["wound"], result["a"]["arrows"]) == (wound, 2)
    assert result["a"]["changes"] == [["use", "arrows"]]


def test_a_shot_needs_an_arrow_and_fleeing_can_be_forbidden():
    assert "no_arrows" in resolve({"system": "shot", "a": {"arrows": 0}})["error"]
    case = {"system": "shot", "settings": {"fleeing": False}, "choices": {"b": ["flee"]}}
    assert resolve(case)["error"].endswith("allowed: hit, dispute")


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (["won", 1, "confirm"], ["lost", 3, "confirm"], ("recorded", "a", 1, 3)),
        (["draw", 0, "confirm"], ["draw", 2, "confirm"], ("recorded", None, 0, 2)),
        (["won", 0, "confirm"], ["lost", 3, "dispute"], ("disputed", None, 0, 0)),
        (["won", 1], ["won", 1], ("disputed", None, 0, 0)),
    ],
)
def test_a_live_fight_counts_only_as_both_confirm_it(a, b, expected):
    result = resolve({"system": "live", "choices": {"a": a, "b": b}})
    assert (result["ending"], result["winner"], *(result[s]["wound"] for s in "ab")) == expected
