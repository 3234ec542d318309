"""The parts of a game file, each of which has a page with one form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import urlencode

from touche.store.records import USUAL
from touche_tools.console import captions
from touche_tools.console.captions import Caption
from touche_tools.console.page import Page
from touche_tools.console.rules import own_forms, usual_forms
from touche_tools.console.rules.fields import Field
from touche_tools.console.rules.groups import Group, as_table
from touche_tools.console.rules.toolkit import Toolkit
from touche_tools.game.house_rules import PLAYABLE, Values
from touche_tools.game.names import cleaned
from touche_tools.game.toml_layout import Place

SYSTEMS, PRESETS, CONTESTS = "systems", "presets", "contests"
GEAR = ("weapons", "armours")  # of the skirmish
_ROOT = "rule"  # begins the name of each of a form's fields
_Maker = Callable[[Toolkit], Field | Sequence[Field]]


class _Entries(NamedTuple):
    """A section whose entries the masters name."""

    fields: _Maker
    first: Callable[[Toolkit], Values] = lambda kit: {}


SINGLE: dict[str, _Maker] = {
    "health": usual_forms.health,
    "opening": usual_forms.opening,
    "field": usual_forms.field,
    "language": usual_forms.language,
    "officials": usual_forms.officials,
    "name": usual_forms.name,
    SYSTEMS: usual_forms.switches,
}
NAMED = {
    CONTESTS: _Entries(own_forms.contest, own_forms.first_contest),
    "abilities": _Entries(usual_forms.ability),
    "items": _Entries(own_forms.item),
    "conditions": _Entries(own_forms.condition),
    "attributes": _Entries(own_forms.attribute),
    "counters": _Entries(own_forms.counter),
    "monsters": _Entries(usual_forms.monster),
    "weapons": _Entries(usual_forms.weapon, lambda kit: {"skill": "melee", "damage": "1d6"}),
    "armours": _Entries(usual_forms.armour),
}


@dataclass(frozen=True)
class Part:
    section: str  # a key of `SINGLE` or of `NAMED`, or `PRESETS`
    name: str = ""  # of an entry, a system or a preset; a new one has none
    system: str = ""  # of a preset

    @property
    def exists(self) -> bool:
        """As a page; the file need not have it."""
        if self.section == PRESETS:
            return self.system in PLAYABLE
        if self.section == SYSTEMS and self.name:
            return self.name in PLAYABLE
        return self.is_named or (self.section in SINGLE and not self.name)

    @property
    def is_named(self) -> bool:
        return self.section in (*NAMED, PRESETS)

    @property
    def place(self) -> Place:
        if self.section == PRESETS:
            return SYSTEMS, self.system, PRESETS, self.name
        return (self.section, self.name) if self.name or self.is_named else (self.section,)

    @property
    def where(self) -> str:
        return ".".join(cleaned(str(key)) for key in self.place)

    @property
    def fight(self) -> tuple[str, str] | None:
        """The system or contest that it is about, and the preset."""
        if self.section == PRESETS:
            return self.system, self.name
        return (self.name, USUAL) if self.name and self.section in (SYSTEMS, CONTESTS) else None

    def link(self, action: str = "") -> str:
        query = {key: it for key, it in (("system", self.system), ("name", self.name)) if it}
        return f"/rules/{self.section}{action}" + (f"?{urlencode(query)}" if query else "")

    def caption(self, page: Page) -> Caption:
        if self.section == SYSTEMS and self.name:
            return captions.of_system(page, self.name)
        whole = captions.caption(page, f"rules.{self.section}")
        if not self.is_named:
            return whole
        title = page.say(f"rules.{self.section}.{'one' if self.name else 'new'}", name=self.name)
        system = f"{captions.of_system(page, self.system).label}: " if self.system else ""
        return Caption(system + title, whole.help)

    def form(self, page: Page, values: Values, value: Any) -> Field:
        """Showing `value`. `values` are the whole file's, for the names that it offers."""
        kit = Toolkit(page, values, self.section)
        made = self._fields(kit)
        form = made if isinstance(made, Field) else Group("", Caption(""), fields=made)
        form.show(_ROOT, self.first(kit) if value is None else value)
        return form

    def first(self, kit: Toolkit) -> Values | None:
        """What the form shows while the file has nothing."""
        if self.section in NAMED:
            return NAMED[self.section].first(kit)
        return {"enabled": False} if self.section == SYSTEMS and self.name else None

    def _fields(self, kit: Toolkit) -> Field | Sequence[Field]:
        if self.section == PRESETS:
            usual = as_table(as_table(kit.values.get(SYSTEMS)).get(self.system))
            return usual_forms.settings(kit, self.system, usual)
        if self.section == SYSTEMS and self.name:
            return usual_forms.system(kit, self.name)
        return NAMED[self.section].fields(kit) if self.is_named else SINGLE[self.section](kit)


def entries(values: Values, section: str) -> list[Part]:
    return [Part(section, name) for name in as_table(values.get(section))]


def presets(values: Values, system: str) -> list[Part]:
    table = as_table(as_table(values.get(SYSTEMS)).get(system))
    return [Part(PRESETS, name, system) for name in as_table(table.get(PRESETS))]


def all_parts(values: Values) -> Iterator[Part]:
    yield from map(Part, SINGLE)
    for system in PLAYABLE:
        yield Part(SYSTEMS, system)
        yield from presets(values, system)
    for section in NAMED:
        yield from entries(values, section)
