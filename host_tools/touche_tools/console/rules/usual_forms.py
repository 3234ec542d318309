"""The forms of what any game has: its settings, its systems, abilities, monsters and gear."""

from collections.abc import Iterator
from typing import Any

from touche.rules import systems
from touche.rules.fields import FLAG, WHOLE
from touche.rules.system import HEALTH_SETTINGS, OPENING_SETTINGS
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS, SKILLS
from touche.ui.language import LANGUAGES
from touche_tools.console import captions
from touche_tools.console.captions import Caption
from touche_tools.console.rules import own_forms
from touche_tools.console.rules.fields import (
    Choice,
    Field,
    Flag,
    Number,
    Option,
    Several,
    Words,
    options_of,
)
from touche_tools.console.rules.groups import Group, as_table
from touche_tools.console.rules.toolkit import Toolkit, declared_field
from touche_tools.game import cast, house_rules, references
from touche_tools.game.own import tables
from touche_tools.game.own.sheets import own_fields
from touche_tools.game.skirmish import written

_ESCAPE = "escape"


class Switch(Flag):
    """Of a system's whole table: it is on while that is there, unless it says otherwise."""

    def value(self) -> Any:
        is_as_before = self.typed == self._typed(self.old)
        return self.old if is_as_before else as_table(self.old) | {"enabled": self.typed}

    def _typed(self, value: Any) -> Any:
        return is_on(value)


class Ability(Group):
    """The file names an effect by its key. The form has a choice of effects, and one amount."""

    def show(self, name: str, value: Any) -> None:
        self._written, table = value, as_table(value)
        effect = next((key for key in cast.EFFECTS if key in table), None)
        uses = table.get("uses", 1 if effect else None)
        asked = {
            "effect": effect,
            "amount": table[effect] if effect not in (None, _ESCAPE) else None,
            "uses": None if uses == cast.UNLIMITED_USES else uses,
            "least_strength": table.get("least_strength"),
        }
        super().show(name, {key: each for key, each in asked.items() if each is not None})

    def value(self) -> Any:
        asked = super().value() or {}
        if asked == self.old:
            return self._written
        effect, amount = asked.pop("effect", None), asked.pop("amount", 1)
        if not effect:
            return asked
        return {effect: effect == _ESCAPE or amount, "uses": cast.UNLIMITED_USES} | asked


def is_on(system: Any) -> bool:
    return isinstance(system, dict) and system.get("enabled") is not False


def language(kit: Toolkit) -> Field:
    return kit.choice("language", LANGUAGES)


def name(kit: Toolkit) -> Field:
    return kit.make(Field, "name")


def officials(kit: Toolkit) -> list[Field]:
    return [kit.make(Words, "organisers", [])]


def switches(kit: Toolkit) -> list[Field]:
    return [Switch(it, captions.of_system(kit.page, it)) for it in house_rules.PLAYABLE]


def health(kit: Toolkit) -> list[Field]:
    settings = HEALTH_SETTINGS
    if tables.STATES in as_table(kit.values.get("health")):  # then each state has its own minutes
        settings = {key: each for key, each in settings.items() if not key.endswith("_minutes")}
    return [*kit.declared(settings | tables.HEALTH), own_forms.states(kit)]


def opening(kit: Toolkit) -> list[Field]:
    return kit.declared(OPENING_SETTINGS)


def field(kit: Toolkit) -> list[Field]:
    return kit.declared(house_rules.FIELD | tables.FIELD)


def system(kit: Toolkit, which: str) -> list[Field]:
    return [kit.make(Flag, "enabled", True), *settings(kit, which, {})]


def settings(kit: Toolkit, system: str, usual: dict[str, Any]) -> list[Field]:
    """`usual` go over the defaults: a preset names only what differs from its system."""
    return [
        declared_field(
            kit.page,
            key,
            captions.of_setting(kit.page, system, key),
            (kind, usual.get(key, default), details),
        )
        for key, (kind, default, details) in systems.load(system).settings.items()
    ]


def ability(kit: Toolkit) -> Field:
    effects = [Option("", "", kit.text("effect.none")), *kit.options("effect", cast.EFFECTS)]
    fields = [
        kit.make(Choice, "effect", options=effects),
        kit.make(Number, "amount", 1, high=99),
        kit.make(Number, "uses", low=1, high=99, if_empty="∞"),
        *kit.declared({"least_strength": cast.LIMITS["least_strength"]}),
    ]
    return Ability("", Caption(""), fields=fields)


def monster(kit: Toolkit) -> list[Field]:
    held = [
        kit.make(Several, key, [], options=options_of(names))
        for section, key in references.LISTS.items()
        if (names := kit.names(section))
    ]
    return [kit.make(Words, "wearers", []), *held, *_sheet(kit)]


def _sheet(kit: Toolkit) -> Iterator[Field]:
    """Its numbers and flags, as far as the saved rules have a use for them."""
    rules = kit.page.site.game().rulebook
    used = {key for system in rules["systems"] for key in systems.load(system).fighter}
    used |= {"strength", *own_fields(rules)}
    names = kit.names("attributes") + kit.names("counters")
    for key, declared in cast.sheet_fields(rules).items():
        if key in used and declared[0] in (WHOLE, FLAG):
            label = key if key in names else kit.page.label(key)
            caption = Caption(label, kit.text("sheet"))
            yield declared_field(kit.page, key, caption, declared, is_optional=key != "strength")


def weapon(kit: Toolkit) -> list[Field]:
    special = [
        kit.make(Choice, "skill", options=kit.options("skill", SKILLS), is_required=True),
        kit.make(Field, "damage", is_required=True),
        kit.choice("harm", written.HARMS),
        kit.make(Several, "traits", [], options=kit.options("traits", list(written.TRAITS))),
    ]
    return _with_the_rest(kit, special, written.weapon_fields())


def armour(kit: Toolkit) -> list[Field]:
    everywhere = list(range(1, HUMAN_SECTORS + 1))
    sectors = [Option(str(it), it, kit.page.word(f"skirmish.sector.{it}")) for it in everywhere]
    special: list[Field] = [kit.make(Several, "sectors", everywhere, options=sectors)]
    return _with_the_rest(kit, special, written.piece_fields())


def _with_the_rest(kit: Toolkit, special: list[Field], declared: dict[str, Any]) -> list[Field]:
    taken = {each.key for each in special}
    return special + kit.declared({key: it for key, it in declared.items() if key not in taken})
