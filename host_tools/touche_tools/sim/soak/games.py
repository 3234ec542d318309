"""A scene's game: the example, with the quick attack, one featured system, and short fights.

Some scenes feature a game's own rules instead, which are in `own_game.toml`.
"""

import tomllib
from functools import cache
from pathlib import Path
from random import Random

from touche.rules import systems
from touche_tools.game.game_file import Game, example_text, game_from
from touche_tools.game.house_rules import Values

LANGUAGE = "en"
QUICK = systems.QUICK[0]
SECOND = "second"
GROUP = "group"  # a contest from the home screen, which a bystander joins
OWN_SCENES = (*systems.OWN, GROUP)
CONTEST, USABLE = "Robbery", "potion"
_PLAYERS = 3
_DEALT = {"hits": 2, "items": ["sword", "ring", USABLE, USABLE, USABLE]}
# For whichever system has such a setting.
_SHORT = {"max_rounds": 2, "tries": 2, "treatment_seconds": 2, "delay_seconds": 3}
_UNATTENDED = {"needs_master": False, "needs_second": False}
# The checker follows timers but not what their ends do, so none may change anyone's health.
_TIMELESS_HEALTH = {"light_minutes": 1440, "wake_minutes": 0, "dying_minutes": 0}
_TIMELESS = {"mortal_minutes": 1440}


@cache
def _example() -> Values:
    return tomllib.loads(example_text(LANGUAGE))


def featured_systems() -> list[str]:
    """Those of the registry that the example game plays, besides the quick attack; then more."""
    played = game_from(_example()).rulebook["systems"]
    return [name for name in systems.NAMES if name in played and name != QUICK] + list(OWN_SCENES)


def game_for(featured: str, random: Random) -> Game:
    if featured in OWN_SCENES:
        return _own_game(featured, random)
    tables = {name: _table(name, random) for name in (QUICK, host_of(featured))}
    tables[QUICK]["die"] = random.choice((0, 6, 6))
    if featured == SECOND:
        tables[host_of(SECOND)]["needs_second"] = True
    document = _example() | {
        "systems": tables,
        "health": _TIMELESS_HEALTH | {"wounds_add_up": random.random() < 0.5},
        "field": {"off_game": False, "aim_minutes": 0},
        "characters": _cast(),
        "officials": {},
    }
    return game_from(document)


def _own_game(featured: str, random: Random) -> Game:
    rules = tomllib.loads(Path(__file__).with_name("own_game.toml").read_text(encoding="utf-8"))
    rules["contests"]["Melee"]["quick"] = featured == GROUP or random.random() < 0.5
    rules["systems"] = {QUICK: _table(QUICK, random)}
    rules["field"] = {"off_game": False, "aim_minutes": 0}
    rules["characters"] = [each | _DEALT for each in _cast()]
    return game_from(_example() | rules | {"officials": {}})


def host_of(name: str) -> str:
    """The system that must be on, for one that has no table of its own."""
    tables: Values = _example()["systems"]
    if name == systems.JOIN:
        return QUICK
    if name == systems.CHAMPION:
        return next(each for each in tables if name in systems.load(each).fighter)
    if name == SECOND:
        return next(each for each in tables if "needs_second" in tables[each])
    return name


def _table(name: str, random: Random) -> Values:
    """Under one of its presets, or none."""
    table = dict(_example()["systems"][name])
    preset: Values = random.choice([{}, *table.pop("presets", {}).values()])
    ours = _SHORT | _UNATTENDED | _TIMELESS
    return table | preset | {k: v for k, v in ours.items() if k in systems.load(name).settings}


def _cast() -> list[Values]:
    """The strongest, each with all that any system may ask for."""
    everyone = _example()["characters"]
    strongest = sorted(everyone, key=lambda each: -each["strength"])[:_PLAYERS]
    longest_deck = max((each.get("deck", []) for each in everyone), key=len)
    abilities = list(_example()["abilities"])
    return [
        each | {"abilities": abilities, "deck": (each["deck"] + longest_deck)[:6], "arrows": 99}
        for each in strongest
    ]
