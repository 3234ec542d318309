import pytest

from tests.touche.rules.skirmish.board import CHEST, KNIFE, PISTOL, SHIN, SWORD, Board, armed


@pytest.mark.parametrize(
    ("stance", "in_melee", "at_range"),
    [("standing", 10, 10), ("crouching", 11, 11), ("prone", 6, 12)],
)
def test_the_table_of_stances(stance, in_melee, at_range):
    for action, needed in (("strike", in_melee), ("shoot", at_range)):
        board = Board(armed(PISTOL), {}).enter("stance", "B", stance)
        assert board.play(action, 2).needed() == [needed]


@pytest.mark.parametrize(
    ("defence", "skill", "die", "damage"),
    [(10, 2, 8, 3), (10, 2, 7, None), (10, 40, 1, None), (40, 0, 20, 6)],
)
def test_the_check_and_its_natural_ends(defence, skill, die, damage):
    board = Board(armed(SWORD, melee=skill), {"defence": defence}).play("strike", die)
    assert board.asked == (("A", "dice") if damage else ("B", "action"))
    if damage:
        assert board.play(CHEST, 3)["B"].inside[1] == damage


def test_the_defence_less_the_attack_is_at_least_one_before_the_modifier():
    board = Board(armed(SWORD | {"attack": 15}), {}).enter("position", "A", "B", 3)
    assert board.play("strike", 2).needed() == [3]


def test_a_master_with_the_book_enters_the_result():
    board = Board(armed(SWORD), {"defence": 40}, own_checks=True).play("strike")
    assert board.options == ["fumble", "miss", "hit", "critical"]
    assert board.play("hit", CHEST, 3)["B"].inside[1] == 3


def test_a_parry_must_match_the_attacks_total_and_costs_the_action():
    fencers = armed(SWORD, melee=3), armed(SWORD, melee=1)
    board = Board(*fencers).play("strike", "parry", 12, 14)
    assert (sum(board["B"].inside), board.round, board.asked[0]) == (0, 2, "A")
    assert Board(*fencers).play("strike", "parry", 12, 13, CHEST, 4)["B"].inside[1] == 4


def test_a_critical_parry_hits_back_even_after_a_miss():
    board = Board(armed(SWORD), armed(SWORD)).play("strike", "parry", 2, 20, SHIN, 5)
    assert board["A"].inside[SHIN - 1] == 5


def test_who_may_parry():
    assert Board({}, {}).play("strike").asked == ("A", "dice")
    assert Board({}, armed(PISTOL)).play("strike").asked == ("A", "dice")
    assert Board({}, {"parries_unarmed": True}).play("strike").asked == ("B", "parry")
    assert Board(armed(SWORD), {}).play("wait", "strike").asked == ("B", "dice")


def test_a_sweep_is_harder_and_weaker_for_each_further_target():
    board = Board(armed(SWORD, melee=25), {}, {"defence": 11}, {"defence": 8})
    board.enter("position", "A", "C", 2).play("sweep", ["B", "C", "D"], 15, CHEST, 5, CHEST, 1)
    assert board.needed() == [40, 44, 32]
    assert [sum(board[each].inside) for each in "BCD"] == [3, 0, 0]
    assert board.told("damage")[1][1] == 0


def test_two_weapons_are_one_check_and_two_hits():
    board = Board(armed(SWORD, SWORD | {"name": "twin"}, melee=10), {})
    board.play("pair", 10, CHEST, 3, CHEST, 4)
    assert (board.needed(), board["B"].inside[1]) == ([20], 7)
    assert Board(armed(SWORD, KNIFE), {}).play("pair", 2).needed() == [30]
    assert Board({}, {}).play("pair", 2).needed() == [20]


def test_two_weapons_need_one_skill():
    assert "pair" not in Board(armed(SWORD), {}).options
    knuckles = {"name": "knuckles", "skill": "unarmed", "damage": "d4"}
    assert Board(armed(knuckles), {}).play("pair", 2).needed() == [30]


def held(holder=None, victim=None, **options):
    return Board(holder or {}, victim or {}, **options).play("grapple", 15)


def test_a_grapple_needs_the_nearest_position():
    assert "grapple" not in Board({}, {}, metres=2).options
    assert "grapple" not in Board({}, {}).enter("position", "A", "B", 2).options


def test_a_hold_halves_defence_and_takes_both_sides_hands():
    board = held(armed(SWORD), armed(PISTOL, defence=11))
    assert board.options == ["strike", "slip", "wrench", "wait", "concede", "entry"]
    board.play("wait", "strike", 2)
    assert (board.needed(), board.told("strike")[0][0]) == ([5], "fists")
    assert held(armed(KNIFE)).play("wait", "strike", 2).told("strike")[0][0] == "knife"


def test_a_throw_from_the_hold_fells_and_ends_it():
    victim = held().play("wait", "slam", 5, SHIN, 2)["B"]
    assert (victim.stance, victim.holder, sum(victim.inside)) == (2, None, 2)
    assert held().play("wait", "release")["B"].holder is None


def test_escaping_by_an_attack_at_three_times_the_difficulty_does_no_damage():
    board = held({"defence": 5}).play("slip", 15)
    assert (board.needed(), board["B"].holder, sum(board["A"].inside)) == ([15], None, 0)
    assert held({"defence": 5}).play("slip", 14)["B"].holder


def test_escaping_by_strength():
    assert held({"strength": 5}).play("wrench", 12, 10)["B"].holder
    assert not held({"strength": 5}).play("wrench", 13, 10)["B"].holder


def test_escaping_by_a_shock():
    board = held(settings={"shock_damage": 3}).play("strike", 15, SHIN, 3, 2)
    assert (board["B"].holder, board["A"].held) == (None, None)
    assert board.asked == ("B", "action")


def test_a_riposte_reaches_one_who_is_wholly_covered():
    settings = {"cover_is_armour": False, "shock_damage": 999}
    board = Board(armed(SWORD), armed(SWORD), settings=settings)
    board.enter("cover", "A", list(range(1, 13)), 1).play("strike", "parry", 10, 20, CHEST, 1)
    assert board.sectors() == [CHEST]
