"""Whether the game's own rules allow what a player has done to their own character."""

from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import Any

from touche.rules.character import Character
from touche.rules.own.book import CONDITION, ITEM
from touche.rules.own.character import OwnCharacter
from touche_tools.game.house_rules import Values

DEEDS = ("used", "self_inflicted")  # as a record's `event`
_MOST_THROWS = 20_000


def is_allowed(record: Values, character: Character) -> bool:
    if not isinstance(character, OwnCharacter):
        return False
    if record["event"] == "used":
        return _is_its_use(record["effect"], record["value"], character)
    return all(_only_harms(change, character) for change in record["effect"])


def _only_harms(change: object, character: OwnCharacter) -> bool:
    match change:
        case ["wound", int(steps)]:
            return steps >= 0 and bool(character.own.game()["self_inflicted"])
        case ["condition", str(name)]:
            return bool((character.own.get(CONDITION, name) or {}).get("self_inflicted"))
    return False


def _is_its_use(changes: list[Any], item: str, character: OwnCharacter) -> bool:
    """Nobody witnessed its dice, so any throw will do; and so will anything, among too many."""
    use = (character.own.get(ITEM, item) or {}).get("use")
    if not use or changes[:1] != [["lose", item]]:
        return False
    outcomes = _outcomes(lambda: character.working_out(use), [])
    return changes[1:] in islice(outcomes, _MOST_THROWS) or next(outcomes, None) is not None


def _outcomes(start: Callable[[], Generator[Any, Any, Any]], sums: list[int]) -> Iterator[Any]:
    """One for each way in which its dice can go on after these `sums`."""
    steps = start()
    try:
        roll = next(steps)
        for each in sums:
            roll = steps.send([each])  # a formula only adds a throw's dice up
    except StopIteration as end:
        yield list(end.value)
        return
    for each in range(roll.low * roll.count, roll.high * roll.count + 1):
        yield from _outcomes(start, [*sums, each])
