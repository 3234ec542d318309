"""The game file's weapons, armours and bodies. Errors are `Invalid`.

Names are resolved here, so a sheet carries its own gear, and a badge's rulebook none.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from touche.rules.fields import WORDS_OF_THE_RULES, Invalid
from touche.rules.system import HEALTH_SETTINGS
from touche.rules.systems.skirmish.gear import COVER_SLOT, FISTS, MOST_PIECES, MOST_WEAPONS, Piece
from touche.rules.systems.skirmish.rules import SYSTEM
from touche_tools.game.house_rules import Values
from touche_tools.game.names import spelled
from touche_tools.game.skirmish import written
from touche_tools.game.skirmish.bodies import check_body, read_bodies
from touche_tools.game.text_fields import Label
from touche_tools.language import _

SECTIONS = ("weapons", "armours", "bodies")
KIT = ("weapons", "armour")  # the lists of names on a character
GEAR_NAME = Label(14)
_COPY = "#"  # a second pistol is "pistol#2"
_SEPARATORS = ",;|"  # of the names in a roster's cell

Gear = list[Any]


@dataclass(frozen=True)
class Armoury:
    weapons: dict[str, Gear] = field(default_factory=dict)
    armours: dict[str, Gear] = field(default_factory=dict)
    bodies: dict[str, Values] = field(default_factory=dict)  # by the monster that has it
    settings: Values = field(default_factory=lambda: SYSTEM.settings_for({}))

    def kit(self, table: Mapping[str, Any], where: str) -> Values:
        """The gear that a character's table names, as its sheet carries it."""
        return {key: self._gear(key, table[key], f"{where}.{key}") for key in KIT if key in table}

    def equipped(self, sheet: Values, name: str) -> Values:
        """An imported character's gear is kept by name, so that it follows the game file."""
        try:
            return sheet | self.kit(names_of(sheet), "")
        except Invalid as error:
            raise Invalid(
                _(
                    "the imported {name} does not fit this file: {cause}."
                    " Mend the file, or mend the spreadsheet and import it again."
                ).format(name=name, cause=str(error).lstrip("."))
            ) from None

    def stock(self, key: str) -> dict[str, Gear]:
        return self.weapons if key == "weapons" else self.armours

    def _gear(self, key: str, names: Any, where: str) -> list[Gear]:
        stock, is_weapon = self.stock(key), key == "weapons"
        most = MOST_WEAPONS if is_weapon else MOST_PIECES
        if not isinstance(names, list) or len(names) > most:
            raise Invalid(
                _("{where}: must be a list of at most {most} names, not {names!r}").format(
                    where=where, most=most, names=names
                )
            )
        names = [(isinstance(name, str) and spelled(name, stock)) or name for name in names]
        held = []
        for place, name in enumerate(names):
            if not isinstance(name, str) or name not in stock:
                section = "weapons" if is_weapon else "armours"
                raise Invalid(
                    _(
                        "{where}: {name!r} is not in the game file's [{section}], which has {stock}"
                    ).format(
                        where=where,
                        name=name,
                        section=section,
                        stock=", ".join(stock) or _("nothing"),
                    )
                )
            copies = names[:place].count(name) * is_weapon
            held.append([f"{name}{_COPY}{copies + 1}" if copies else name, *stock[name][1:]])
        if not is_weapon:
            written.check_worn_together(held, where)
        return held


def names_of(sheet: Values) -> Values:
    """A sheet's gear as the masters wrote it. One from a journal may hold anything."""

    def name(item: Any) -> str:
        return str(item[0] if isinstance(item, list) and item else item).partition(_COPY)[0]

    return {key: list(map(name, sheet[key])) for key in KIT if isinstance(sheet.get(key), list)}


def read_armoury(document: Mapping[str, Any]) -> Armoury:
    weapons = _stock(document, "weapons", written.weapon_from)
    armours = _stock(document, "armours", written.piece_from)
    _check_counted_apart(document, weapons, armours)
    settings = _settings(document)
    return Armoury(weapons, armours, read_bodies(document, settings), settings)


def _stock(document: Mapping[str, Any], section: str, packed: Any) -> dict[str, Gear]:
    tables = document.get(section, {})
    if not isinstance(tables, dict):
        raise Invalid(_("{section}: must be one table, headed [{section}]").format(section=section))
    for name in tables:
        where = f"{section}.{name}"
        if set(GEAR_NAME.check(name, where)) & set(_COPY + _SEPARATORS):
            raise Invalid(_("{where}: a name has no # , ; or |").format(where=where))
    return {name: packed(name, table, f"{section}.{name}") for name, table in tables.items()}


def _check_counted_apart(document: Mapping[str, Any], weapons: Values, armours: Values) -> None:
    """A badge counts abilities' uses, shots and armour's wear in one table, by name."""
    abilities = document.get("abilities")
    taken = {FISTS, *WORDS_OF_THE_RULES, *(abilities if isinstance(abilities, dict) else ())}
    for name, row in armours.items():
        if clash := set(map(Piece(row).wear_key, range(COVER_SLOT))) & {*taken, *weapons}:
            raise Invalid(
                _("armours.{name}: its wear is counted as {clash!r}; rename either").format(
                    name=name, clash=min(clash)
                )
            )
    if clash := taken & set(weapons):
        raise Invalid(
            _("weapons.{clash}: an ability or a word of the rules has this name").format(
                clash=min(clash)
            )
        )


def _settings(document: Mapping[str, Any]) -> Values:
    """Encounters follow the usual settings even where the badges' skirmish is switched off."""
    where, table = "systems.skirmish", document.get("systems", {}).get("skirmish", {})
    usual = {key: value for key, value in table.items() if key not in ("enabled", "presets")}
    shared = {
        key: value for key, value in document.get("health", {}).items() if key in HEALTH_SETTINGS
    }
    for preset, changed in table.get("presets", {}).items():
        check_body(SYSTEM.settings_for(usual | changed), f"{where}.presets.{preset}")
    return check_body(SYSTEM.settings_for(shared | usual), where)
