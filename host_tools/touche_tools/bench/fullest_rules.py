"""A game with as many rules of its own as a badge may hold."""

from typing import Any

from touche_tools.device.texts import load_texts
from touche_tools.game.game_file import Game, game_from
from touche_tools.game.own.contests import MOST_CONTESTS
from touche_tools.game.own.tables import MOST_CONDITIONS, MOST_ITEMS, MOST_NUMBERS

QUICK, LONGEST = "Драка", "Поединок"

_ATTRIBUTES = [f"навык{n}" for n in range(MOST_NUMBERS // 2)]
_COUNTERS = [f"запас{n}" for n in range(MOST_NUMBERS // 2)]
_ITEMS = [f"вещь {n}" for n in range(MOST_ITEMS)]
_CONDITIONS = [f"недуг {n}" for n in range(MOST_CONDITIONS)]
_ALERT = load_texts()["alert.title"]["ru"]  # by which a benchmark knows that screen
_HELD = 12  # different items, by each character
_MOVES = ("выпад", "защита", "финт")


def fullest_game() -> Game:
    """Its quick contest harms nobody, so that it can be fought again and again."""
    sheet = {"items": _ITEMS[:_HELD], "conditions": _CONDITIONS[:2], "hits": 3}
    sheet |= dict.fromkeys(_ATTRIBUTES + _COUNTERS, 3)
    states: list[dict[str, Any]] = [{"name": "В строю"}, {"name": "Ранен", "prompt": "Хромайте"}]
    states.append({"name": "Тяжран", "helpless": True, "minutes": 30, "becomes": "dead"})
    contests = {QUICK: _quick(), LONGEST: _longest()}
    contests |= {f"Спор {n}": _usual(n) for n in range(MOST_CONTESTS - len(contests))}
    return game_from(
        {
            "health": {"hits": True, "states": states},
            "attributes": {name: {"default": 1, "max": 9} for name in _ATTRIBUTES},
            "counters": {name: {"default": 3, "refill": "day"} for name in _COUNTERS},
            "items": {name: _item(n) for n, name in enumerate(_ITEMS)},
            "conditions": {name: _condition(n) for n, name in enumerate(_CONDITIONS)},
            "contests": contests,
            "characters": [{"name": name} | sheet for name in ("Граф", "Капитан")],
        }
    )


def _item(n: int) -> dict[str, Any]:
    return {"use": {"wound": -1}} if n % 4 == 3 else {"adds": {_ATTRIBUTES[n % 8]: 1}}


def _condition(n: int) -> dict[str, Any]:
    ends = {"ends": {"wound": 1}, "prompt": "Кашляйте"} if n % 4 == 0 else {}
    return {"minutes": 30, "adds": {"strength": -1}} | ends


def _quick() -> dict[str, Any]:
    rows = [{"when": "lead == 0", "text": "Разойдитесь"}, {"loser": {"change": {_COUNTERS[0]: -1}}}]
    power = f"strength + d6 + attacker + {_ATTRIBUTES[0]}"
    return {"forced": True, "quick": True, "alert": _ALERT, "power": power, "results": rows}


def _longest() -> dict[str, Any]:
    """Moves, dice and several rounds; then a choice, and a pick among all the items."""
    moves = [
        {"name": name, "beats": [_MOVES[n - 1]], "costs": {_COUNTERS[n]: 1}}
        for n, name in enumerate(_MOVES)
    ]
    choose = [
        {"name": "Обобрать", "take": "any", "loser": {"wound": 1, "condition": _CONDITIONS[4]}},
        {"name": "Убить", "loser": {"kill": True}},
    ]
    rows = [{"when": "round == 3", "choose": choose}, {"next": "again"}]
    power = f"3 * edge + 9 * attacker + d6 + {_ATTRIBUTES[1]}"
    return {"moves": moves, "power": power, "results": rows}


def _usual(n: int) -> dict[str, Any]:
    rows = [
        {"when": "lead == 0", "both": {"wound": 1}},
        {"loser": {"wound": "1 + lead / 3", "condition": _CONDITIONS[n]}},
    ]
    return {"needs": f"{_ATTRIBUTES[n]} > 0", "power": f"{_ATTRIBUTES[n]} + 2d6", "results": rows}
