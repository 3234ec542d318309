"""A replayed fight as lines to read, for any system.

The `replay.toml` in a system's folder may word any of its asks (`SYSTEM.did.ASK`,
`SYSTEM.did.ASK.ANSWER`) and shown facts (`SYSTEM.show.NAME`, with the facts as placeholders). An
empty text drops the line. What a template cannot say is left to a function in `narrators`.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from touche.rules import systems
from touche.rules.requests import FIGHTERS
from touche_tools.game.house_rules import Values
from touche_tools.game.replay.narrators import NARRATORS
from touche_tools.game.replay.story import Blow, Kind, Story
from touche_tools.game.replay.words import Words, lowered

_MASTERS_WORDS = ("move", "choose", "take")  # asks whose answers a game's own rules name
_OWN_CHANGES = ("condition", "lift", "count", "gain", "lose")


@dataclass(frozen=True)
class Line:
    kind: str  # a blow's, or `terms`, `outcome` or `halt`
    side: str | None
    text: str  # plain text, with players' names in it


def tell(story: Story, language: str, names: Mapping[int, str] | None = None) -> list[Line]:
    """`names` are the characters', by badge number; without one, the alias stands."""
    words = Words(story, language, names or {})
    lines = list(_terms(story, words))
    for blow in story.blows:
        side = blow.party if blow.party in FIGHTERS else None
        lines += [Line(blow.kind, side, text) for text in _blow(blow, words).split("\n")]
    if story.result:
        lines += _outcome(story.result, words)
    if halt := story.halt:
        text = words.say(f"halt.{halt.reason}", who=words.who(halt.party), cause=halt.detail)
        lines.append(Line("halt", halt.party, text))
    return [line for line in lines if line.text]


def _terms(story: Story, words: Words) -> Iterator[Line]:
    if not story.system:
        return
    title = words.text("heading", f"start.{story.system}") or story.system
    title += f" ({story.preset})" if story.preset else ""
    yield Line("terms", None, f"{title}: {words.who('a')} → {words.who('b')}")
    if story.official:
        role, number = story.official
        yield Line("terms", None, words.say("witnessed", who=words.who(role), number=number))
    for side, party in story.parties.items():
        if sheet := words.readable(party.sheet):
            yield Line("terms", side, f"{words.who(side)}: {words.facts(sheet)}")


def _blow(blow: Blow, words: Words) -> str:
    narrator = NARRATORS.get((words.story.system, blow.kind, blow.name))
    if narrator:
        with suppress(LookupError, TypeError, ValueError):  # a forged sheet may confuse it
            return narrator(blow, words)
    if blow.kind == Kind.SHOWN:
        return _shown(blow, words)
    who, answer = words.who(blow.party), words.value(blow.value, blow.name)
    if words.story.system in systems.OWN and blow.name in _MASTERS_WORDS:
        answer = str(blow.value)
    if blow.kind == Kind.DICE:
        several = len(blow.value) > 1
        return words.say("dice" if several else "die", who=who, dice=answer, sum=sum(blow.value))
    if blow.kind in (Kind.SEALED, Kind.OPENED):
        key = "sealed.unknown" if blow.value is None else blow.kind
        return words.say(key, who=who, what=words.label(blow.name), answer=answer)
    template = words.text(f"did.{blow.name}.{blow.value}", f"did.{blow.name}")
    if template is None:
        template = words.text("did") or ""
    question = words.text(f"ask.{blow.name}", f"stay.{blow.name}") or words.label(blow.name)
    said = template.format(who=who, answer=answer, question=question.replace("{}", "…"))
    if blow.kind != Kind.SILENCE or blow.party not in FIGHTERS:
        return said
    return words.say("silence", said=said) if said else words.say("no_answer", who=who)


def _shown(blow: Blow, words: Words) -> str:
    facts: dict[str, Any] = {}
    for name, value in blow.value.items():
        by_side = isinstance(value, dict) and set(value) == set(FIGHTERS)
        facts[name] = words.each(value, name) if by_side else words.value(value, name)
    template = words.text(f"show.{blow.name}")
    if template is not None:
        return template.format_map({"who": words.who(blow.party)} | facts)
    said = words.label(blow.name).capitalize()
    said += f": {words.facts(blow.value)}" if blow.value else ""
    return words.say("shown_to", who=words.who(blow.party), said=said) if blow.party else said


def _outcome(result: Values, words: Words) -> Iterator[Line]:
    ending, winner = result["ending"], result["winner"]
    keys = [f"ended.{ending}.won"] if winner else []
    how = words.text(*keys, f"ended.{ending}", f"end.{ending}")
    said = [words.label(ending).capitalize() if how is None else how]
    said += [words.say("winner", who=words.who(winner))] if winner else []
    said += [words.text(f"mark.{mark}") or "" for mark in result["marks"]]
    yield Line("outcome", winner, ". ".join(filter(None, said)))
    for side in FIGHTERS:
        if changes := _changes(result[side]["changes"], words):
            yield Line("outcome", side, f"{words.who(side)}: {changes}")


def _changes(changes: list[list[Any]], words: Words) -> str:
    return ", ".join(filter(None, dict.fromkeys(_change(words, *change) for change in changes)))


def _change(words: Words, kind: str, *details: Any) -> str:
    if kind in _OWN_CHANGES:
        return (words.text(f"change.{kind}") or kind).format(*details)
    if kind == "timer":
        name, seconds = details[0].split()[0], details[1]
        if not seconds:
            return ""
        unit, amount = ("minutes", seconds // 60) if seconds % 60 == 0 else ("seconds", seconds)
        span = (words.text(f"time.{unit}") or "").format(amount)
        return (words.text(f"change.timer.{name}") or words.label(name) + " {}").format(span)
    if details and (text := words.text(f"change.{kind}.{details[0]}", f"{kind}.{details[0]}")):
        return lowered(text)
    template = words.text(f"change.{kind}")
    said = [words.value(detail) for detail in details]
    if kind != "use" and details and isinstance(details[0], str):
        said[0] = words.label(details[0])
    return " ".join([words.label(kind), *said]) if template is None else template.format(*said)
