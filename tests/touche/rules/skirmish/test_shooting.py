import pytest

from tests.touche.rules.skirmish.board import (
    BELLY,
    CARBINE,
    CHEST,
    GRENADE,
    PISTOL,
    PLATE,
    RIFLE,
    SHIN,
    Board,
    armed,
)
from touche.rules.systems.skirmish.gear import aimed_range

SAFE = {"armour": [PLATE | {"layers": 99}]}


@pytest.mark.parametrize(("metres", "needed"), [(15, 10), (16, 20), (30, 20), (31, 30)])
def test_the_range_modifier(metres, needed):
    assert Board(armed(PISTOL), {}, metres=metres).play("shoot", 2).needed() == [needed]


def test_point_blank_is_within_five_metres_and_chooses_the_sector():
    board = Board(armed(PISTOL | {"range": 2}), {}, metres=5).play("point_blank", 10, "12", 1)
    assert (board.needed(), board.sectors()) == ([10], [SHIN])
    assert "point_blank" not in Board(armed(PISTOL), {}, metres=6).options
    for trait in ("long", "mounted"):
        assert "point_blank" not in Board(armed(PISTOL | {"traits": [trait]}), {}).options


def test_a_burst_is_one_roll_against_both_thresholds():
    def burst(*dice):
        return Board(armed(CARBINE, guns=15), SAFE, metres=10).play("burst", *dice)

    assert (burst(4).needed(), burst(4).sectors()) == ([20], [])
    assert burst(14, CHEST, 1, SHIN, 1).sectors() == [CHEST, SHIN]
    assert burst(15, CHEST, 1, 1).sectors() == [CHEST, CHEST]


def test_ammunition_runs_out_and_loading_takes_an_action():
    board = Board(armed(CARBINE | {"ammunition": 20}, fired=[11]), {}, metres=10)
    assert "burst" not in board.play("burst", 2, "wait").options
    assert board.play("reload").asked == ("B", "action")
    assert (board["A"].weapon.loaded, board["A"].weapon.left) == (3, 3)
    board.play("wait", *["shoot", 2, "wait"] * 3)
    assert not {"shoot", "reload"} & set(board.options)


def test_both_barrels_lose_one_attack_and_hit_one_sector():
    board = Board(armed(PISTOL | {"traits": ["double"]}), SAFE, metres=10)
    board.play("double", 11, BELLY, 1, 2)
    assert (board.needed(), board.sectors(), board["A"].weapon.left) == ([11], [BELLY] * 2, 6)


def test_two_pistols_take_the_worse_of_each_and_hit_two_sectors():
    pistols = PISTOL | {"attack": 3}, PISTOL | {"name": "other", "attack": 1, "range": 8}
    board = Board(armed(*pistols, pistols=10), SAFE, metres=10)
    board.play("pistols", 17, CHEST, 1, CHEST, SHIN, 1)
    assert (board.needed(), board.sectors()) == ([27], [CHEST, SHIN])
    assert [weapon.left for weapon in board["A"].weapons[:2]] == [7, 7]
    assert "pistols" not in Board(armed(CARBINE, CARBINE | {"name": "other"}), {}).options


def test_two_bursts_need_the_same_length():
    first = PISTOL | {"burst": [2, 5]}
    assert (
        "pistol_bursts"
        not in Board(armed(first, PISTOL | {"name": "2", "burst": [2, 6]}), {}).options
    )
    board = Board(armed(first, first | {"name": "2"}, pistols=25), SAFE)
    board.play("pistol_bursts", 15, CHEST, 1, 1, SHIN, 1, 1)
    assert (board.needed(), board.sectors()) == ([30], [CHEST, CHEST, SHIN, SHIN])


def test_a_sniper_needs_a_scope_and_distance():
    assert "aim" not in Board(armed(RIFLE), {}, metres=50).options
    assert "aim" not in Board(armed(CARBINE), {}, metres=51).options


def aiming():
    return Board(armed(RIFLE, guns=10, sniper=5), SAFE, metres=51).play("aim", 19)


def test_a_snipers_rolls_add_up_whatever_the_target_does():
    board = aiming().play("charge", "aim", 1, "wait")
    assert (board["A"].aim.needed, board["A"].aim.total, board["A"].weapon.left) == (60, 40, 8)
    assert board.play("aim", 10, "sector", "1", 1).sectors() == [1]
    assert (board["A"].aim, board["A"].weapon.left) == (None, 7)


@pytest.mark.parametrize(("die", "damage"), [(5, 8), (6, 4)])
def test_a_snipers_critical(die, damage):
    board = aiming().play("wait", "aim", 19, "wait", "aim", 19, "critical", die, CHEST, 3)
    assert board.told("damage")[0][1] == damage


def test_aim_is_lost_by_another_action_or_a_hidden_target():
    assert aiming().play("wait", "wait")["A"].aim is None
    assert "aim" not in aiming().play("take_cover", list(range(1, 13)), 10).options


@pytest.mark.parametrize(
    ("spot", "defence", "needed"),
    [("ground", 10, 12), ("wall", 10, 2), ("pillar", 10, 4), ("feet", 10, 15), ("feet", 17, 17)],
)
def test_the_table_of_places(spot, defence, needed):
    board = Board(armed(GRENADE), {"defence": defence}, metres=10)
    assert board.play("ground", spot, 1).needed() == [needed]


def test_a_miss_scatters_and_the_master_says_whom_it_catches():
    board = Board(armed(GRENADE), {}, {}, metres=20).play("ground", "B", "ground", 5, 2, 5)
    assert board.words()[-1] == "It lands 3 m off; d8 (5): short"
    assert (board.play(["C"]).asked, board.waiting.count) == (("C", "dice"), 2)


def test_a_hit_at_the_feet_goes_off_underfoot_and_the_next_must_be_readied():
    board = Board(armed(GRENADE), {}, metres=10).play("ground", "feet", 15, ["B"])
    board.play([1] * 4, *[15] * 4, "wait")
    assert "ground" not in board.options
    assert (board.play("ready")["A"].penalty, board["A"].weapon.loaded) == (4, 1)


@pytest.mark.parametrize(
    ("masses", "row"),
    [
        ((1, 249), [7] * 11),
        ((250, 499), [10, 10, 12, 12, 15, 15, 15, 15, 15, 15, 15]),
        ((500, 999), [7, 7, 9, 9, 10, 10, 11, 11, 13, 15, 15]),
        ((1000, 2500), [0, 0, 5, 5, 5, 5, 6, 6, 7, 9, 10]),
        ((3001, 3500), [0, 0, 0, 0, 3, 3, 4, 4, 5, 5, 6]),
    ],
)
def test_the_throwing_table(masses, row):
    for grams in masses:
        assert [aimed_range(strength, grams) for strength in range(1, 12)] == row
        assert aimed_range(30, grams) == row[-1]


def test_the_mass_formula_caps_the_table():
    assert [aimed_range(3, 2501), aimed_range(4, 3000), aimed_range(11, 6501)] == [0, 5, 0]
    stone = {"name": "stone", "skill": "throwing", "damage": "d6", "grams": 2600}
    assert "throw" not in Board(armed(stone), {}).options
    assert Board(armed(stone, strength=4), {}, metres=6).play("throw", 2).needed() == [20]


def test_a_mount_must_turn_first():
    gun = CARBINE | {"traits": ["mounted"], "arc": 180, "traverse": 30}
    board = Board(armed(gun), {}, {}, metres=10).play("shoot", "B")
    assert (board.waiting.low, board.waiting.high) == (-90, 90)
    board.play(29, 2, "wait", "wait", "shoot", "C", -31, *["wait"] * 4)
    assert (board.round, board["A"].weapon.left) == (4, 7)
    assert board.play("shoot", "C").asked == ("A", "dice")


@pytest.mark.parametrize(("kmh", "bonus"), [(24, 0), (25, 1), (59, 1), (60, 2), (89, 2), (90, 3)])
def test_speed_is_a_defence(kmh, bonus):
    board = Board(armed(PISTOL), {}).enter("ride", "B", kmh, "smooth").enter("evasion", "B", 2)
    assert board.play("shoot", 2).needed() == [12 + bonus]


@pytest.mark.parametrize(
    ("traits", "kmh", "ride", "needed", "snipes"),
    [
        ([], 20, "smooth", 20, False),
        ([], 20, "rough", 30, False),
        ([], 60, "smooth", 30, False),
        (["stabilised"], 90, "rough", 20, True),
        (["stabilised"], 20, "violent", 30, False),
    ],
)
def test_firing_from_a_vehicle(traits, kmh, ride, needed, snipes):
    board = Board(armed(RIFLE | {"traits": ["scope", *traits]}), {}, metres=60)
    assert ("aim" in board.enter("ride", "A", kmh, ride).options) == snipes
    assert board.play("shoot", 2).needed() == [needed]


def test_suppressing_fire_and_knock_back_are_the_masters():
    board = Board(armed(CARBINE), {}, {}, metres=10).play("suppress", 5, ["B"], 2)
    assert (board["A"].weapon.left, board.asked[0]) == (3, "C")
    assert board.play("wait", "wait").asked[0] == "C"
    assert board.play("wait", "wait").asked[0] == "B"
    board.enter("knock_back", "B", 4, "prone").enter("handicap", "C", 3)
    assert (board["B"].place, board["B"].stance, board["C"].handicap) == (14, 2, 3)
