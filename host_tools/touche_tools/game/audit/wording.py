"""The audit's findings in Russian and English, as plain text."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from touche.rules.character import CONDITION_TIMER
from touche_tools.game.audit.findings import Finding, Kind, Report
from touche_tools.game.replay.story import Story
from touche_tools.game.replay.words import Words
from touche_tools.language import Texts

_COUNTED_IN_THEIR_TEXT = (Kind.DISPUTES, Kind.WITHHELD)
_MOST_NAMED = 10


def say(key: str, language: str, **facts: Any) -> str:
    return _texts().say(key, language, **facts)


def title(finding: Finding, language: str) -> str:
    return say(f"title.{finding.kind}", language)


def explain(
    finding: Finding, language: str, names: Mapping[int, str], is_waiting: bool = False
) -> str:
    """`names` are the characters', by badge number."""
    named = [_named(number, names) for number in finding.numbers]
    who, other, *_ = [*named, *[say("unknown", language)] * 2]
    facts: dict[str, Any] = finding.facts | {
        "who": who,
        "other": other,
        "everyone": ", ".join(named),
    }
    facts["differences"] = "; ".join(
        _difference(name, has, should, language)
        for name, (has, should) in facts.get("differences", {}).items()
    )
    said = say(f"waiting.{finding.kind}" if is_waiting else finding.kind, language, **facts)
    if facts.get("times", 1) > 1 and finding.kind not in _COUNTED_IN_THEIR_TEXT:
        said += " " + say("times", language, **facts)
    return said


def summary(report: Report, language: str, names: Mapping[int, str]) -> list[str]:
    counts = {"journals": report.journals, "fights": report.fights}
    lines = [say("summary", language, findings=len(report.findings), **counts)]
    if numbers := sorted({each.numbers[0] for each in report.waiting}):
        who = ", ".join(_named(number, names) for number in numbers[:_MOST_NAMED])
        if rest := numbers[_MOST_NAMED:]:
            who += " " + say("more", language, count=len(rest))
        lines.append(say("summary.waiting", language, count=len(report.waiting), who=who))
    return lines


def _named(number: int, names: Mapping[int, str]) -> str:
    return f"{names.get(number, '')} #{number}".lstrip()


def _difference(path: str, has: Any, should: Any, language: str) -> str:
    words = Words(Story(), language, {})
    part, _, name = path.partition(".") if "." in path else ("values", "", path)
    if part in ("used", "changed", "declared"):
        what = say(part, language, name=name)
    elif part == "timers":
        condition = name.removeprefix(CONDITION_TIMER)
        what = say(part, language, name=words.label(name) if condition == name else condition)
    else:
        what = say(f"field.{name}", language) if f"field.{name}" in _texts() else words.label(name)
    values = [say("none", language) if v is None else words.value(v) for v in (has, should)]
    return say("difference", language, what=what, has=values[0], should=values[1])


@cache
def _texts() -> Texts:
    return Texts().load([Path(__file__).with_name("texts.toml")])
