import pytest

from tests.touche.rules.skirmish.board import (
    BELLY,
    CARBINE,
    CHEST,
    PISTOL,
    PLATE,
    SHIN,
    Board,
    armed,
)
from touche.rules.systems.skirmish.damage import absorb, layers_of
from touche.rules.systems.skirmish.gear import COVER_SLOT, SHIELD_SLOT


def hit(board, sector, damage, penetration=0, harm="impact"):
    return board.enter("hit", "B", str(sector), damage, penetration, harm)


def test_the_worked_example():
    board = Board(armed(CARBINE), {"armour": [PLATE]}, metres=10)
    board.play("shoot", 12, CHEST, 5)
    assert (board["B"].points[CHEST], layers_of(19, 5), sum(board["B"].inside)) == (19, 4, 0)
    assert board.words()[:7] == [
        "A shoots at B (carbine)",
        "Defence of B: 10",
        "10 m, at a standard range of 15 m: range modifier 1",
        "Needs (defence 10 − attack 0) × 1 = 10",
        "A, attack: d20 (12) = 12 against 10: a success",
        "B, sector 2 (chest): damage (5) + 1 = 6",
        "Armour: 5 layers, penetration 4: it holds; damage 6, points 25 → 19",
    ]
    board.play("wait", "shoot", 12, CHEST, 5)
    assert (board["B"].points[CHEST], board["B"].inside[CHEST - 1]) == (19, 6)
    assert board["B"].changes() == [["wound", 1], ["use", "plate 2", 6]]
    assert board["A"].changes() == [["use", "carbine", 2]]


@pytest.mark.parametrize(
    ("points", "penetration", "damage", "resistance", "expected"),
    [
        (25, 5, 9, 0, (25, 9)),  # five layers are ignored
        (30, 5, 9, 0, (21, 0)),  # six stop it
        (21, 4, 3, 0, (18, 0)),  # a cracked layer counts whole
        (25, 5, 9, 4, (25, 9)),  # resistance never lessens what gets through
        (25, 0, 9, 4, (20, 0)),
        (25, 0, 3, 4, (25, 0)),
        (5, 0, 5, 0, (0, 0)),
        (5, 0, 12, 4, (0, 7)),
        (5, 0, 8, 4, (1, 0)),
        (0, 0, 8, 4, (0, 8)),
    ],
)
def test_one_hit_on_armour(points, penetration, damage, resistance, expected):
    assert absorb(points, 5, penetration, damage, resistance) == expected


@pytest.mark.parametrize(
    ("harm", "left"), [("impact", 19), ("beam", 20), ("heat", 21), ("chemical", 22)]
)
def test_armour_resists_only_beam_heat_and_chemicals(harm, left):
    board = Board({}, {"armour": [PLATE | {"beam": 1, "heat": 2, "chemical": 3}]})
    assert hit(board, CHEST, 6, 0, harm)["B"].points[CHEST] == left


def test_each_sector_has_its_own_armour_and_begins_as_worn_as_it_was_left():
    helmet = {"name": "helmet", "sectors": [1], "layers": 1, "layer_strength": 3}
    board = Board({}, {"armour": [helmet, PLATE | {"sectors": [2, 7]}], "worn": [0, 0, 6]})
    assert board["B"].points[1:13] == [3, 19, 0, 0, 0, 0, 25, 0, 0, 0, 0, 0]


def test_cover_adds_its_layers_to_the_armour_and_can_be_shot_away():
    board = Board({}, {"armour": [PLATE]}).enter("cover", "B", [BELLY, SHIN], 2)
    assert hit(board, BELLY, 4, 7)["B"].inside[BELLY - 1] == 4
    assert hit(board, BELLY, 4, 6)["B"].points[BELLY] == 21
    assert hit(board, CHEST, 4, 1)["B"].points[COVER_SLOT] == 10
    assert hit(board, SHIN, 13, 1)["B"].points[SHIN] == 22
    assert board["B"].covered() == 0


def test_the_other_cover_adds_defence_and_has_its_sectors_rolled_again():
    board = Board(armed(PISTOL), {}, metres=10, settings={"cover_is_armour": False})
    board.enter("cover", "B", [10, 11, 12], 2).play("shoot", 13, 12, 10, CHEST, 1)
    assert (board.needed(), board.sectors()) == ([13], [CHEST])


@pytest.mark.parametrize("is_armour", [True, False])
def test_nobody_can_attack_twelve_covered_sectors(is_armour):
    board = Board(armed(PISTOL), {}, settings={"cover_is_armour": is_armour})
    board.enter("cover", "B", list(range(1, 13)), 2)
    assert not {"shoot", "point_blank", "strike", "grapple"} & set(board.options)


def test_a_shield_covers_its_sectors_and_hinders_until_it_is_destroyed():
    shield = {"name": "shield", "shield": True, "sectors": [2, 4], "layers": 1, "defence": -2}
    board = Board(armed(PISTOL), {"armour": [shield]}, metres=10).play("shoot", 8, CHEST, 6)
    assert (board.needed(), board["B"].points[SHIELD_SLOT], board["B"].inside[1]) == ([8], 0, 2)
    assert board.play("wait", "shoot", 2).needed() == [10]
    assert ["use", "shield 0", 5] in board["B"].changes()


@pytest.mark.parametrize(
    ("hits", "wound", "out"),
    [
        ([(CHEST, 7)], 1, False),
        ([(CHEST, 7), (BELLY, 1)], 2, False),
        ([(CHEST, 15), (BELLY, 1)], 3, True),
        ([(CHEST, 15), (BELLY, 13)], 4, True),
        ([(SHIN, 10)], 2, False),
        ([(1, 10)], 4, True),
    ],
)
def test_damage_inside_becomes_a_wound(hits, wound, out):
    board = Board({}, {})
    for sector, damage in hits:
        hit(board, sector, damage)
    assert (board["B"].wound, board["B"].out) == (wound, out)


def test_an_earlier_wound_brings_the_fall_nearer():
    assert hit(Board({}, {"state": -2}), CHEST, 1)["B"].out


def test_a_heavy_hit_and_a_failed_save_cost_the_next_action():
    board = Board({}, {"save": 3}, settings={})
    assert hit(board, CHEST, 5).asked == ("A", "action")
    assert hit(board, CHEST, 6).play(8, "wait").asked == ("A", "action")
    assert board.round == 2
    assert hit(Board({}, {"save": 3}, settings={}), CHEST, 6).play(9, "wait").asked[0] == "B"


def test_another_body_has_another_die():
    body = {"sector_points": [5] * 4, "sector_names": list("wxyz"), "vital_sectors": [4]}
    board = Board(armed(PISTOL), {}, metres=10, bodies={1: body}).play("shoot", 15)
    assert board.waiting.high == 4
    assert board.play(4, 4)["B"].out
    assert "B: sector 4 (z) is destroyed" in board.words()


def explosion(kind, *answers):
    return Board({}, {"armour": [PLATE]}).enter("explosion", "B", kind, *answers)


def test_each_die_of_a_blast_has_its_own_save_and_sector_and_ignores_armour():
    victim = explosion("nearby", 3, 6, [4, 5, 2], 11, CHEST, 12, 2, SHIN)["B"]
    assert (victim.inside[CHEST - 1], victim.inside[SHIN - 1], sum(victim.inside)) == (4, 2, 6)
    assert victim.points[1:13] == [25] * 12


def test_a_blast_on_the_armour_strikes_it_too_and_no_save_spares_it():
    victim = explosion("on_armour", "2", 2, 6, [4, 5], 15, 3, BELLY)["B"]
    assert (victim.points[CHEST], victim.inside[BELLY - 1], sum(victim.inside)) == (16, 5, 5)


def test_a_blast_underfoot_has_twice_the_dice():
    assert explosion("underfoot", 2, 6).waiting.count == 4


@pytest.mark.parametrize(("sector", "dead"), [(SHIN, False), (1, True)])
def test_a_blast_within_destroys_its_sector_and_allows_no_save(sector, dead):
    board = explosion("within", str(sector), 1, 6, 3, CHEST)
    assert (board["B"].inside[sector - 1], board["B"].inside[CHEST - 1]) == (10, 3)
    assert (board["B"].dead, ["die"] in board["B"].changes()) == (dead, dead)
    assert not board.told("check")


def test_an_explosive_shell_that_hits_goes_off_on_the_armour():
    board = Board(armed(PISTOL | {"traits": ["explosive"]}), {"armour": [PLATE]}, metres=10)
    board.play("shoot", 15, CHEST, 4, 2, SHIN)
    assert (board["B"].points[CHEST], board["B"].inside[SHIN - 1]) == (20, 5)
