"""A small game with rules of its own, in either language."""

from types import SimpleNamespace
from typing import Any

from touche.ui.language import LANGUAGES

_WORDS = {
    "agility": ("ловкость", "agility"),
    "weapon": ("оружие", "weapon"),
    "qi": ("ци", "qi"),
    "sword": ("меч", "sword"),
    "knife": ("нож", "knife"),
    "potion": ("зелье", "potion"),
    "poison": ("яд", "poison"),
    "bound": ("связан", "bound"),
    "hands": ("Руки за спиной", "Hands behind your back"),
    "fit": ("В строю", "Fighting fit"),
    "down": ("Тяжран", "Badly hurt"),
    "lie": ("Лежите. Можно шептать", "Lie down. You may whisper"),
    "brawl": ("Драка", "Fistfight"),
    "alert": ("Нападение!", "Assault!"),
    "stab": ("Удар в спину", "Backstab"),
    "throw": ("Поединок воли", "Test of will"),
    "rock": ("камень", "rock"),
    "paper": ("бумага", "paper"),
    "scissors": ("ножницы", "scissors"),
    "bruise": ("Ушиб", "Bruise"),
    "fell": ("Свалить", "Fell them"),
    "kill": ("Убить", "Kill"),
    "reel": ("Проигравший отшатывается", "The loser reels back"),
    "thief": ("вор", "thief"),
    "rage": ("ярость", "rage"),
}


def words(language: str) -> SimpleNamespace:
    return SimpleNamespace(**{key: both[LANGUAGES.index(language)] for key, both in _WORDS.items()})


def with_own_rules(game_file: dict[str, Any], language: str) -> dict[str, Any]:
    """The example game's cast under these rules. The first character outmatches all others."""
    the = words(language)
    first, *others = game_file["characters"]
    armed = {"hits": 3, the.agility: 4, "items": [the.sword, the.knife, the.potion, the.potion]}
    armed["abilities"] = [the.thief, the.rage]
    return game_file | {
        "characters": [
            first | armed,
            *(each | {"hits": 2, "items": [the.potion]} for each in others),
        ],
        "abilities": game_file["abilities"]
        | {the.thief: {}, the.rage: {"bonus": 1, "uses": "unlimited"}},
        "systems": {"treat": game_file["systems"]["treat"]},
        "attributes": {the.agility: {"default": 1}, the.weapon: {"default": 0}},
        "counters": {the.qi: {"default": 3, "refill": "day"}},
        "items": {
            the.sword: {"adds": {the.weapon: 6}},
            the.knife: {},
            the.potion: {"use": {"wound": -1, "lift": the.poison}},
        },
        "conditions": {
            the.poison: {"minutes": 30, "adds": {"strength": -1}, "self_inflicted": True},
            the.bound: {"helpless": True, "prompt": the.hands},
        },
        "health": {
            "hits": True,
            "self_inflicted": True,
            "respawn_minutes": 20,
            "states": [
                {"name": the.fit},
                {
                    "name": the.down,
                    "prompt": the.lie,
                    "helpless": True,
                    "minutes": 30,
                    "becomes": "dead",
                },
            ],
        },
        "contests": _contests(the),
    }


def _contests(the: SimpleNamespace) -> dict[str, Any]:
    fates = [
        {"name": the.bruise, "loser": {"wound": 1}, "text": the.reel},
        {"name": the.fell, "loser": {"wound": 9}},
        {"name": the.kill, "loser": {"kill": True}},
    ]
    moves = [
        {"name": the.rock, "beats": [the.scissors], "costs": {the.qi: 1}},
        {"name": the.paper, "beats": [the.rock]},
        {"name": the.scissors, "beats": [the.paper]},
    ]
    won = {
        "when": "wins == 2",
        "loser": {"wound": 1, "condition": the.poison, "change": {the.qi: -1}},
    }
    return {
        the.brawl: {
            "forced": True,
            "quick": True,
            "group": True,
            "alert": the.alert,
            "power": f"strength + d6 + attacker + {the.weapon}",
            "results": [{"when": "lead == 0", "both": {"wound": 1}}, {"choose": fates}],
        },
        the.stab: {
            "forced": True,
            "window": False,
            "needs": the.knife,
            "power": "attacker",
            "results": [{"victim": {"wound": 2}}],
        },
        the.throw: {"power": "edge", "moves": moves, "results": [won, {"next": "again"}]},
    }
