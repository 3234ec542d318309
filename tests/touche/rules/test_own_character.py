"""A character between fights, under a game's own ladder, items, counters and conditions."""

import pytest

from tests.own_games import BRAWL, HITS, TAVERN, own_game
from touche.orders.history import aged
from touche.rules.character import fresh_condition, helpless
from touche.rules.rulebook import character_under, health_of

ARMOUR = '"шлем" = { adds = { hits = 1 } }\n\n[conditions]'
LONG_LADDER = """
[health]
states = [
  { name = "0" },
  { name = "1", minutes = 5, becomes = "0" },
  { name = "2", minutes = 5, becomes = "4" },
  { name = "3" }, { name = "4" }, { name = "5" }, { name = "6", helpless = true },
]
"""


class Hero:
    def __init__(self, ladder="", **sheet):
        tavern = TAVERN.replace("[conditions]", ARMOUR) if ladder == HITS else TAVERN
        game = own_game(tavern, BRAWL, ladder, cast=[sheet])
        self.settings = health_of(game.rulebook)
        self.now = character_under(self.settings, game.cast[0].sheet, fresh_condition(), 0)

    def gets(self, *changes):
        draft = self.now.draft()
        draft.correct([list(change) for change in changes], self.settings)
        self.now = self.now.as_of(draft.condition, self.now.now)
        return self

    def waits(self, minutes):
        then = self.now.now + minutes * 60
        condition = aged(self.now.condition, then, self.settings, True, self.now.sheet)
        self.now = self.now.as_of(condition, then)
        return self

    @property
    def health(self):
        health = self.now.health()
        return "dead" if health["dead"] else (health["state"], health["hits"])


def test_the_last_hit_gives_the_first_state_and_healing_climbs_back_with_one():
    hero = Hero(HITS, hits=3, items=["шлем"])
    assert hero.gets(("wound", 2)).health == (0, 2)
    assert hero.gets(("wound", 9)).health == (-1, 0) and helpless(hero.now.health())
    assert hero.gets(("heal", 1)).health == (0, 1)
    assert hero.gets(("wound", 1), ("heal", 3)).health == (0, 3)
    assert hero.gets(("heal", 9)).health == (0, 4)
    assert hero.gets(("hits", 1), ("lose", "шлем")).health == (0, 1)


def test_a_further_blow_buys_no_time_and_the_dead_return_healthy():
    hero = Hero(HITS, hits=2).gets(("wound", 2), ("condition", "связан")).waits(20)
    assert hero.gets(("wound", 1)).waits(9).health == (-1, 0)
    assert hero.waits(1).health == "dead"
    assert hero.gets(("heal", 1)).waits(14).health == "dead"
    assert hero.waits(1).health == (0, 2) and not helpless(hero.now.health())


def test_states_pass_for_better_or_worse_and_a_wound_stops_at_the_last():
    assert Hero(LONG_LADDER).gets(("wound", 1)).waits(5).health == (0, 0)
    hero = Hero(LONG_LADDER).gets(("wound", 2)).waits(60)
    assert hero.health == (-4, 0) and not helpless(hero.now.health())
    assert hero.gets(("wound", 4)).health == (-6, 0) and helpless(hero.now.health())
    assert hero.gets(("revive", -5)).health == (-5, 0)


def test_the_usual_ladder_keeps_its_timers():
    assert Hero().gets(("wound", 1)).waits(9).health == (-1, 0)
    assert Hero().gets(("wound", 1)).waits(10).health == (0, 0)


def test_a_condition_adds_while_it_lasts_and_strikes_only_if_it_runs_out():
    hero = Hero(protection=1).gets(("condition", "яд")).waits(20)
    assert hero.now.value("strength") == 2
    assert hero.gets(("condition", "яд")).waits(10).health == (-1, 0)
    assert (hero.now.conditions(), hero.now.value("strength")) == ([], 3)
    assert Hero().gets(("condition", "яд"), ("lift", "яд")).waits(31).health == (0, 0)


def test_different_items_add_up_and_two_of_a_kind_do_not():
    hero = Hero(items=["меч", "меч"], оружие=1)
    assert hero.gets(("lose", "меч")).now.attributes()["оружие"] == 3
    assert hero.gets(("die",), ("lose", "меч")).now.attributes()["оружие"] == 1
    with pytest.raises(ValueError, match="holds no"):
        hero.gets(("lose", "меч"))


def test_a_new_sheet_does_not_bring_back_what_was_given_away():
    hero = Hero(items=["меч"]).gets(("lose", "меч"), ("gain", "зелье"))
    hero.now.sheet["items"] = ["меч", "кираса"]
    assert hero.now.items() == {"кираса": 1, "зелье": 1}


def test_counters_stay_above_zero_and_each_is_refilled_in_its_own_time():
    hero = Hero().gets(("count", "ци", -9), ("count", "удары", -1), ("count", "золото", 7))
    assert hero.now.counters() == {"ци": (0, 3), "удары": (2, 2), "золото": (7, 0)}
    assert hero.gets(("new_day",)).now.counters() == {
        "ци": (3, 3),
        "удары": (2, 2),
        "золото": (7, 0),
    }


def test_using_an_item_on_oneself_throws_its_dice():
    changes = Hero(items=["отрава"]).now.using("отрава", lambda: b"\0\1")
    assert changes == [["lose", "отрава"], ["count", "ци", -2], ["condition", "яд"]]


def test_what_a_practice_changed_is_undone_but_for_what_was_to_outlast_it():
    hero = Hero(items=["меч"]).gets(("keep",), ("lose", "меч"), ("kept", [["gain", "зелье"]]))
    assert hero.gets(("restore",)).now.items() == {"меч": 1, "зелье": 1}
