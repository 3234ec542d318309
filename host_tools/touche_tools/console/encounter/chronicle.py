"""What has happened, in words: by round, and each action with the rolls that belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from touche_tools.console.page import Page
from touche_tools.game.skirmish.explaining import Explainer
from touche_tools.game.skirmish.playing import Line, Situation, party_of
from touche_tools.game.skirmish.results import Result

_STEPS = ("defence", "range", "needed", "check", "entered", "aimed", "sniper", "scatter", "again")
_STEPS_OF_DAMAGE = ("damage", "armour", "blast", "inside")
_EFFECTS = ("riposte", "held", "freed", "felled", "unready", "shock")
_GRAVE = ("destroyed", "wound", "out", "dead")


@dataclass(frozen=True)
class Event:
    headline: str
    details: list[tuple[str, str]] = field(default_factory=list)  # (a class, the words)


def names_of(situation: Situation) -> dict[str, str]:
    return {party_of(place): each.name for place, each in enumerate(situation.record.members)}


def explainer_for(situation: Situation, language: str, states: Sequence[str] = ()) -> Explainer:
    sectors = {each.party: each.body["sector_names"] for each in situation.battle.combatants}
    return Explainer(language, names_of(situation), sectors, states)


def rounds_of(situation: Situation, explainer: Explainer) -> list[tuple[int, list[Event]]]:
    """The latest round first, and within it the latest event. Round 0 is the opening."""
    rounds: list[list[Event]] = [[]]
    for line in situation.lines:
        if line[0] == "round":
            rounds.append([])
        elif rounds[-1] and (tone := _tone_of_detail(line)):
            rounds[-1][-1].details.append((tone, explainer.explain(line)))
        else:
            rounds[-1].append(Event(explainer.explain(line)))
    return [(number, events[::-1]) for number, events in enumerate(rounds) if events][::-1]


def toll(page: Page, situation: Situation, result: Result) -> str:
    """A character's changes."""
    (combatant,) = (each for each in situation.battle.combatants if each.party == result.party)
    weapons, parts, worn = [weapon.name for weapon in combatant.weapons], [], 0
    for kind, *details in result.changes:
        if kind != "use":
            parts.append(page.say(f"encounter.toll.{kind}", wound=combatant.wound))
        elif details[0] in weapons:
            parts.append(page.say("encounter.toll.shots", weapon=details[0], shots=details[1]))
        else:
            worn += details[1]
    parts += [page.say("encounter.toll.armour", points=worn)] if worn else []
    return ", ".join(parts) or page.say("encounter.toll.none")


def _tone_of_detail(line: Line) -> str | None:
    what = line[0]
    if what in ("check", "entered") and line[3] in ("reaction", "perception"):
        return None
    if what in _STEPS + _STEPS_OF_DAMAGE:
        return "faint"
    return "warn" if what in _EFFECTS else "bad" if what in _GRAVE else None
