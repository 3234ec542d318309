"""The replay's words: its own texts first, then the badge's, then the rules' bare names."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from touche.rules.character import LADDER
from touche.rules.own.layout import NAMES, Layout
from touche.rules.requests import FIGHTERS
from touche_tools.game.replay.story import Story
from touche_tools.language import Phrase, Texts, speaking
from touche_tools.paths import badge_text_files, system_files

_SHARED = Path(__file__).with_name("texts.toml")
_GEAR = ("weapons", "armour")
_KINDS_OF_WORD = ("option", "do", "injury", "timer", "label")


@cache
def texts() -> Texts:
    return Texts().load([*badge_text_files(), _SHARED, *system_files("replay.toml")])


class Words:
    """For one fight. A key that begins with its system's name comes before the general one."""

    def __init__(self, story: Story, language: str, names: Mapping[int, str]) -> None:
        self.story = story
        self.language = language
        self._names = names

    def text(self, *keys: str) -> str | None:
        for key in keys:
            for spelt in (f"{self.story.system}.{key}", key):
                if spelt in texts():
                    return texts()[spelt][self.language]
        return None

    def say(self, key: str, **facts: Any) -> str:
        text = self.text(key)
        with speaking(self.language):
            return key if text is None else Phrase(text).format(**facts)

    def who(self, party: str | None) -> str:
        if party not in FIGHTERS:
            return self.say(f"party.{party}")
        number, seated = self.story.numbers.get(party, 0), self.story.parties.get(party)
        return self._names.get(number) or (seated and seated.alias) or f"#{number}"

    def label(self, name: str) -> str:
        """Of a fact, a sheet's field or a setting."""
        text = self.text(f"label.{name}", f"sheet.{name}", f"timer.{name}")
        return lowered(text).rstrip(":") if text and "{" not in text else name.replace("_", " ")

    def value(self, value: Any, name: str = "") -> str:
        """`name` is that of the ask or the fact that has this value."""
        if isinstance(value, dict):
            return self.facts(value) or self.say("nothing")
        if isinstance(value, list | tuple):
            rows = [item if isinstance(item, list | tuple) else [item] for item in value]
            said = (" ".join(self.value(part, name) for part in row) for row in rows)
            return ", ".join(said) or self.say("nothing")
        if (text := self.text(f"value.{name}.{value}")) is not None:
            return text
        if value is None or isinstance(value, bool):
            return self.say("nothing" if value is None else "yes" if value else "no")
        return self._word(value, name) if isinstance(value, str) else str(value)

    def facts(self, facts: Mapping[str, Any]) -> str:
        short_first = sorted(facts, key=lambda name: isinstance(facts[name], dict | list))
        return ", ".join(self._fact(name, facts[name]) for name in short_first)

    def readable(self, sheet: Mapping[str, Any]) -> dict[str, Any]:
        """Under a game's own rules, with its numbers by name, and no word for the usual states."""
        shown = dict(sheet)
        if LADDER in self.story.rules:
            shown |= self._numbers(shown.pop("numbers", None))
            shown["step"] = shown.pop("state", 0)
        return {name: value for name, value in shown.items() if value or name in sheet}

    def _numbers(self, packed: Any) -> dict[str, int]:
        with suppress(LookupError, TypeError, ValueError):  # a forged record may hold anything
            if (layout := Layout(self.story.rules["pack"])).fits(packed):
                return layout.named({"numbers": packed})
        return {}

    def each(self, by_side: Mapping[str, Any], name: str = "") -> str:
        sides = [side for side in FIGHTERS if side in by_side]
        return "; ".join(f"{self.who(side)} — {self.value(by_side[side], name)}" for side in sides)

    def _fact(self, name: str, value: Any) -> str:
        if name in FIGHTERS:
            return f"{self.who(name)} — {self.value(value)}"
        if text := self.text(f"fact.{name}.{value}"):
            return text
        if name == "abilities" and isinstance(value, dict) and value:
            return self.facts(value)
        value = (name in _GEAR and _names(value)) or value
        label = name if name in self._own_names else self.label(name)
        if value is True:
            return label
        if isinstance(value, dict) and value and set(value) <= set(FIGHTERS):
            return f"{label} ({self.each(value, name)})"
        said = self.value(value, name)
        return f"{label} ({said})" if isinstance(value, dict | list | tuple) else f"{label} {said}"

    def _word(self, word: str, name: str = "") -> str:
        if word in self._own_names:
            return word
        if (piece := word.rpartition(" ")[0]) in self._own_names:
            return piece  # less the number of its slot
        if word in FIGHTERS:
            return self.who(word)
        text = self.text(f"option.{name}.{word}", *(f"{kind}.{word}" for kind in _KINDS_OF_WORD))
        if text and "{" not in text:
            return lowered(text)
        return " ".join(map(self._word, word.split(":"))) if ":" in word else word

    @cached_property
    def _own_names(self) -> set[str]:
        """What the masters have named is never looked up."""
        sheets = [party.sheet for party in self.story.parties.values()]
        held = [sheet.get("abilities") for sheet in sheets]
        names = {name for each in held if isinstance(each, dict) for name in each}
        names |= {name for sheet in sheets for name in self._numbers(sheet.get("numbers"))}
        names -= {"strength", *NAMES.split()}
        return names | {n for sheet in sheets for kind in _GEAR for n in _names(sheet.get(kind))}


def _names(gear: Any) -> list[str]:
    """A piece of gear is a row of numbers after its name."""
    rows = gear if isinstance(gear, list) else []
    return [str(row[0]) for row in rows if isinstance(row, list) and row]


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]
