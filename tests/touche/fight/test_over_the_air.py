"""The rest of the script mechanism, on real MicroPython over the simulated radio."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from touche.link.messages import STOP
from touche.link.testimony import testify as signed
from touche.rules.case import resolve
from touche_tools.sim.casting import root_key

RACE = b"""
from touche.rules.amounts import Number
from touche.rules.lanes import Lanes
from touche.rules.outcome import Outcome
from touche.rules.requests import Roll, Show
from touche.rules.system import System

def run(side):
    total = 0
    for lap in range(3):
        total += (yield Number(side, "effort", 0, 9, 20)) + (yield Roll(side, 1, 6))[0]
    yield Show("finished " + side, {})
    return total

class Race(System):
    fighter = settings = {}
    def script(self, a, b, settings):
        outcome = Outcome("fought")
        outcome.facts["totals"] = yield Lanes(run("a"), run("b"))
        return outcome

SYSTEM = Race()
"""
JUDGED = b"""
from touche.rules.outcome import Outcome
from touche.rules.requests import MASTER, Choose
from touche.rules.system import System

class Judged(System):
    fighter = settings = {}
    def script(self, a, b, settings):
        return Outcome("fought", (yield Choose(MASTER, "style", ("a", "b"), 60)))

SYSTEM = Judged()
"""
ACCEPT = {"challenge": ["accept"]}
DECKS = (["attack:3", "attack:2", "trick:1", "defence:5"], ["trick:4", "trick:2", "attack:1"])


@pytest.fixture
def scene(stage):
    scene = stage()
    scene.game.rulebook["systems"].update({name: {"": {}} for name in ("cards", "race", "judged")})
    for index, deck in enumerate(DECKS):
        role = scene.game.cast[index]
        scene.game.cast[index] = replace(role, sheet=role.sheet | {"deck": deck})
    return scene


def headless(scene, index, **job):
    files = {
        "/main.py": Path(__file__).with_name("headless.py").read_bytes(),
        "/job.json": json.dumps({"answers": {}} | job).encode(),
        "/touche/rules/systems/race.py": RACE,
        "/touche/rules/systems/judged.py": JUDGED,
    }
    return scene.add(index, other_files=files, linked=False)


def agreed(a, b):
    assert a.world.run_until(lambda: a.results() and b.results(), 60_000, step_ms=1000)
    assert a.results() == b.results()
    return a.results()[0]


@pytest.mark.parametrize("power_cut", [False, True])
def test_cards_with_sealed_hands_and_a_swap(scene, power_cut):
    hands = [["attack:3", "attack:2", "defence:5"], ["trick:4", "trick:2"]]
    mine = {"hand": hands[:1], "card": hands[0], "give": ["defence:5"], "take": ["trick:4"]}
    theirs = {"hand": hands[1:], "card": hands[1]} | ACCEPT
    b = headless(scene, 1, answers=theirs, think_ms=400)
    a = headless(scene, 0, call=2, system="cards", answers=mine, think_ms=400)
    scene.world.loss = 0.2
    if power_cut:
        scene.world.run_until(lambda: "answered card" in a.badge.console, 20_000)
        assert a.stored()["fight " + open_fight(a).hex()]["stakes"] == ["deck"]
        a.badge.power_off()
        a.badge.power_on()
    result = agreed(a, b)

    choices = {
        "a": [hands[0], "attack:3", "attack:2", ["defence:5", "trick:4"]],
        "b": [hands[1], "trick:4", "trick:2"],
    }
    case = {"system": "cards", "a": {"deck": DECKS[0]}, "b": {"deck": DECKS[1]}}
    assert result == resolve(case | {"choices": choices})
    decks = [player.stored()["condition"]["values"]["deck"] for player in (a, b)]
    assert [sorted(deck) for deck in decks] == [result["a"]["deck"], result["b"]["deck"]]
    assert "'hand'" in a.badge.console
    assert "'hand'" not in b.badge.console


def test_two_lanes_run_each_at_its_own_pace(scene):
    b = headless(scene, 1, answers={"effort": [9]} | ACCEPT, think_ms=3000)
    a = headless(scene, 0, call=2, system="race", answers={"effort": [0]})
    slow, quick = agreed(a, b)["totals"][::-1]
    assert 3 <= quick <= 18
    assert 30 <= slow <= 45
    assert b.badge.console.count("answered effort having seen ['begun', 'finished a']") == 3


def open_fight(player):
    (head,) = (value for key, value in player.stored().items() if key.startswith("fight "))
    return head["id"]


def send_word(scene, fighter, official, topic, answer):
    keys = root_key(scene.world).for_official(*official, [1, 2])
    testimony = signed([keys[1], keys[2]], open_fight(fighter), topic, answer)
    listed = [open_fight(fighter).hex(), topic, answer, *(tag.hex() for tag in testimony[2:])]
    return headless(scene, len(scene.world.badges), call=fighter.role.number, testimony=listed)


def test_the_named_witness_stops_a_duel_and_nobody_else_can(scene):
    crab = {"tactic": ["crab"]}
    b = headless(scene, 1, answers=crab | ACCEPT, think_ms=1500)
    a = headless(scene, 0, call=2, system="tactic", official=["witness", 4], answers=crab)
    scene.world.run(4000)
    present = send_word(scene, a, ("witness", 4), "presence", "present")
    scene.world.run(3000)
    present.badge.power_off()
    scene.world.badges.remove(present.badge)  # the cast has only four characters
    send_word(scene, b, ("witness", 5), STOP, True)
    scene.world.run(6000)
    assert not a.results()
    send_word(scene, b, ("witness", 4), STOP, True)
    result = agreed(a, b)
    assert (result["ending"], result["winner"], result["lawful"]) == ("stopped", None, True)
    assert 2 <= result["rounds"] < 15


def test_a_masters_answer_reaches_both_through_either(scene):
    b = headless(scene, 1, answers=ACCEPT)
    a = headless(scene, 0, call=2, system="judged", official=["master", 1])
    scene.world.run(4000)
    assert not a.results()
    send_word(scene, b, ("master", 1), "style", "b")
    assert agreed(a, b)["winner"] == "b"
