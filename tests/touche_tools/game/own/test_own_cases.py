"""Contests as data: `touche resolve --game` and `touche odds --game`."""

import json
from fractions import Fraction

import pytest
from typer.testing import CliRunner

from tests.own_games import BRAWL, HITS, MELEE, TAVERN, THROW, own_game
from touche_tools.cli import app
from touche_tools.game.odds.calculation import calculate
from touche_tools.game.odds.matchup import from_case
from touche_tools.game.own.cases import resolve_under


def played(rules, a=None, b=None, dice=(), parts=(), **choices):
    case = {"system": "бой", "a": a or {}, "b": b or {}, "dice": list(dice), "choices": choices}
    result = resolve_under(own_game(TAVERN, *parts, '[contests."Бой"]', rules), case)
    assert "error" not in result, result
    return result


def run(folder, command, case, *options):
    (folder / "game.toml").write_text(TAVERN + BRAWL + HITS, "utf-8")
    arguments = [command, "--game", str(folder), *options]
    return json.loads(CliRunner().invoke(app, arguments, input=json.dumps(case)).stdout)


@pytest.mark.parametrize(("items", "wins", "losses"), [([], 21, 10), (["меч"], 30, 3)])
def test_the_odds_of_a_brawl_between_equals(items, wins, losses):
    case = {"system": "Драка", "a": {"strength": 3, "items": items}, "b": {"strength": 3}}
    odds = calculate(from_case(case, own_game(TAVERN, BRAWL)))
    assert (odds.wins("a"), odds.wins("b")) == (Fraction(wins, 36), Fraction(losses, 36))


def test_odds_run_as_far_as_the_ladder_does(tmp_path):
    found = run(tmp_path, "odds", {"system": "Драка", "b": {"hits": 2}}, "--json")["fractions"]
    assert found["a"]["state"] == {"-1": "5/12", "0": "7/12"}
    assert found["b"]["wound"] == {"0": "5/18", "1": "13/18"}
    assert found["winner"] == {"a": "7/12", "b": "5/12", "none": "0"}  # a tie fells only a


def test_a_result_tells_all_that_each_side_has(tmp_path):
    b = {"hits": 4, "items": ["кираса", "зелье", "зелье"], "conditions": ["яд"]}
    case = {"system": "Драка", "b": b, "dice": [3, 4], "choices": {"a": ["Ранить"]}}
    result = run(tmp_path, "resolve", case)
    assert (result["winner"], result["b"]["wound"], result["b"]["hits"]) == ("a", 1, 3)
    assert result["b"]["counters"] == {"ци": 3, "удары": 2, "золото": 0}
    assert (result["b"]["items"], result["b"]["conditions"]) == (b["items"], ["яд"])


def test_a_built_in_system_plays_on_the_games_ladder_with_what_items_add(tmp_path):
    a, b = {"strength": 5, "hits": 3}, {"hits": 5, "items": ["кираса"], "conditions": ["яд"]}
    case = {"system": "touch", "a": a, "b": b, "choices": {"a": ["strike"], "b": ["stand"]}}
    result = run(tmp_path, "resolve", case)
    assert [(result[side]["wound"], result[side]["hits"]) for side in "ab"] == [(1, 2), (2, 3)]


def test_plain_players_pick_moves_at_random():
    game = own_game(TAVERN, THROW.replace("results =", "rounds = 2\nresults ="))
    odds = calculate(from_case({"system": "Бросок"}, game))
    assert (odds.wins("a"), odds.wins(None), odds.mean_rounds) == (
        Fraction(1, 9),
        Fraction(7, 9),
        2,
    )


def test_a_side_that_can_pay_for_no_move_is_beaten_by_every_move():
    rules = """power = "edge"
    moves = [{ name = "удар", costs = { "удары" = 1 } }]
    results = [{ when = "lead and foe.move == 0", loser = { wound = 1 } }, { next = "again" }]"""
    case = {"system": "Бой", "a": {"удары": 1}, "choices": {"a": ["удар"], "b": ["удар"] * 2}}
    result = resolve_under(own_game(TAVERN, '[contests."Бой"]', rules), case)
    assert (result["winner"], result["rounds"], result["a"]["state"]) == ("b", 2, -1)
    assert result["b"]["counters"]["удары"] == 0


def test_next_starts_another_contest_with_its_own_round_and_wins():
    second = """[contests."Финал"]
    menu = false
    roll = "d10"
    power = "attacker"
    results = [{ when = "round == 1 and wins == 1 and roll == 7", draw = true, text = "Мир" }]"""
    rules = (
        'power = "attacker"\nresults = [{ when = "wins < 2", next = "again" }, { next = "Финал" }]'
    )
    result = played(rules, dice=[7], parts=[second])
    assert (result["winner"], result["rounds"], result["text"]) == (None, 3, "Мир")


def test_contests_that_lead_to_each_other_end_all_the_same():
    result = played('power = "attacker"\nresults = [{ next = "Бой" }]')
    assert (result["winner"], result["rounds"]) == (None, 100)


@pytest.mark.parametrize(
    ("row", "winner"),
    [
        ("{ when = '0' }", None),
        ("{ winner = { condition = 'связан' }, next = 'again' }", "b"),
        ("{ both = { wound = 3 } }", None),
        ("{ loser = { kill = true }, draw = true }", "a"),
    ],
)
def test_who_wins(row, winner):
    assert played(f'power = "attacker"\nresults = [{row}]')["winner"] == winner


def test_what_is_taken_counts_in_the_next_round():
    rules = """power = "оружие + 3 * (round == 1) * attacker"
    results = [{ when = "round == 1", take = "меч", next = "again" }, {}]"""
    result = played(rules, b={"items": ["меч"]})
    assert (result["a"]["items"], result["b"]["items"]) == (["меч"], [])
    assert [result[side]["power"]["total"] for side in "ab"] == [2, 0]


def test_amounts_are_in_each_sides_view_and_from_before_any_of_them_counts():
    rules = """power = "attacker"
    [[contests."Бой".results]]
    winner = { change = { "золото" = "foe.золото" }, wound = 1 }
    loser = { change = { "золото" = "-золото", "ци" = -9 }, wound = 1, pierces = true }"""
    result = played(rules, {"золото": 1, "protection": 1}, {"золото": 5, "protection": 1})
    assert [result[side]["counters"]["золото"] for side in "ab"] == [6, 0]
    assert (result["a"]["state"], result["b"]["state"], result["b"]["counters"]["ци"]) == (0, -1, 0)


def test_a_term_that_reads_the_foe_is_kept_from_the_player_and_so_is_the_total():
    result = played('power = "2 + сила - foe.ловкость"\nresults = [{}]')
    assert result["a"]["power"] == {"terms": [["", 2], ["strength", 3]], "total": None}


def test_needs_that_names_the_foe_is_judged_at_the_opening():
    rules = "needs = 'foe.связан'\nhelpless = true\nresults = [{ victim = { lift = 'связан' } }]"
    assert played(rules)["ending"] == "unmet"
    assert played(rules, b={"conditions": ["связан"]})["b"]["conditions"] == []


def test_a_group():
    case = {"system": "Свалка", "a": {"strength": 5}, "allies": {"b": [{"ловкость": 4}]}}
    result = resolve_under(own_game(TAVERN, MELEE), case)
    assert (result["winner"], result["allies"]["b"][0]["counters"]["золото"]) == ("b", 4)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"system": "Дрaка!"}, "system: there is no contest or system 'Дрaка!'; did you mean"),
        ({"system": "Драка", "a": {"ловкасть": 1}}, "a.ловкасть: unknown key; did you mean"),
        ({"system": "Драка", "b": {"conditions": ["связан"]}}, "b: may not take part in Драка"),
        ({"system": "Драка", "a": 3}, "a: must be a table"),
        ({"system": "Драка", "allies": {"a": [{}]}}, "allies: nobody can join Драка"),
    ],
)
def test_a_wrong_case(case, message):
    assert message in resolve_under(own_game(TAVERN, BRAWL), case)["error"]
