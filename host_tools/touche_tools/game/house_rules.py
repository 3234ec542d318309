"""The game file's settings, checked and turned into the rulebook that badges hold."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from touche.codec.cbor import encode
from touche.rules import systems
from touche.rules.character import LADDER
from touche.rules.fields import LIST, WHOLE, Invalid, check_keys, filled, flag, whole
from touche.rules.rulebook import OWN, OWN_FORMAT, health_of
from touche.rules.system import HEALTH_SETTINGS, OPENING_SETTINGS
from touche.store.records import USUAL
from touche_tools.game.own import tables
from touche_tools.game.own.packing import Packer
from touche_tools.game.own.tables import OwnTables
from touche_tools.game.text_fields import Field, Label, one_of
from touche_tools.language import _

Values = dict[str, Any]

SECTIONS = ("health", "opening", "field", "systems", *tables.SECTIONS)
PLAYABLE = tuple(
    name for name, _icon, _needs in systems.ON_THE_MENU if name not in systems.COMPANIONS
)
FIELD: dict[str, Field] = {
    "near_dbm": whole(-70, -100, -20),
    "listing": one_of("alias", "number"),
    "anonymous": flag(False),
    "aim_minutes": whole(5, 0, 60),
    "queue": flag(True),
    "off_game": flag(True),
    "off_game_seconds": whole(60, 1, 999),
    "catch_up_minutes": whole(60, 0, 1440),
    "day_refills": flag(True),
}
_PRESET_NAME, _OWN_WORD = Label(16), Label(14)
MOST_PRESETS = 4
MOST_BYTES = 5600  # of a rulebook with a game's own rules: an order has to carry it in one request


def own_tables(document: Mapping[str, Any]) -> OwnTables:
    """Raises `Invalid`."""
    check_keys(
        document.get("health", {}), [*HEALTH_SETTINGS, *tables.HEALTH, tables.STATES], "health"
    )
    check_keys(document.get("field", {}), [*FIELD, *tables.FIELD], "field")
    enabled = _enabled(document)
    touch = enabled.get(systems.QUICK[0], {})
    is_needed = (
        any(section in document for section in tables.SECTIONS)
        or any("allies_strength" in settings for settings in touch.values())
        or any("protection" in sheet for sheet in _sheets_in(document))
    )
    taken = {key for name in enabled for key in systems.load(name).fighter}
    return tables.read_tables(document, taken, is_needed)


def rulebook(document: Mapping[str, Any], version: int, own: OwnTables | None = None) -> Values:
    """Raises `Invalid`."""
    enabled = _enabled(document)
    own = own_tables(document) if own is None else own
    if not (enabled or own.contests):
        raise Invalid(
            _("systems: none is on; add a table such as [systems.{system}]").format(
                system=PLAYABLE[0]
            )
        )
    enabled |= {name: {USUAL: {}} for name in _companions(enabled)}
    book = {
        "field": filled(FIELD, _part(document, "field", FIELD), "field"),
        "common": _changed(HEALTH_SETTINGS, _part(document, "health", HEALTH_SETTINGS), "health")
        | _changed(OPENING_SETTINGS, document.get("opening", {}), "opening"),
        "systems": enabled,
    }
    if own:
        book = with_own(book, own)
    return book | {
        "edition": [version, sha256(encode(book)).digest()[:4], *[OWN_FORMAT] * bool(own)]
    }


def with_own(book: Values, own: OwnTables) -> Values:
    """Raises `Invalid`."""
    packer = Packer(own, health_of(book))
    book = book | {
        OWN: packer.entries(),
        "common": book["common"] | {LADDER: packer.ladder()},
        "systems": book["systems"] | {systems.JOIN: {USUAL: {"pack": packer.allies()}}},
    }
    if (size := len(encode(book))) > MOST_BYTES:
        raise Invalid(
            _(
                "the rules pack to {size} bytes, and a badge takes {most};"
                " shorten names, prompts and texts, or drop what the game does not use"
            ).format(size=size, most=MOST_BYTES)
        )
    return book


def _enabled(document: Mapping[str, Any]) -> dict[str, dict[str, Values]]:
    given = document.get("systems", {})
    check_keys(given, PLAYABLE, "systems")
    return {name: presets for name in given if (presets := _presets(name, given[name]))}


def _part(document: Mapping[str, Any], section: str, fields: dict[str, Field]) -> Values:
    """Of a section that a game's own rules have keys in, too."""
    return {key: value for key, value in document.get(section, {}).items() if key in fields}


def _sheets_in(document: Mapping[str, Any]) -> list[Values]:
    """Before they are checked."""
    characters, monsters = document.get("characters"), document.get("monsters")
    sheets = list(monsters.values()) if isinstance(monsters, dict) else []
    sheets += characters if isinstance(characters, list) else []
    return [sheet for sheet in sheets if isinstance(sheet, dict)]


def _companions(enabled: Mapping[str, Mapping[str, Values]]) -> list[str]:
    """The systems that have no table of their own, and come with those that are on."""
    wanted = {systems.JOIN}  # open only where a system's settings invite bystanders
    for name, presets in enabled.items():
        system = systems.load(name)
        for settings in presets.values():
            wanted.update(system.companions(system.settings_for(settings)))
    return [name for name in systems.COMPANIONS if name in wanted]


def _presets(name: str, table: Any) -> dict[str, Values]:
    """A system's settings under each of its presets; empty if it is switched off."""
    where, fields = f"systems.{name}", systems.load(name).settings
    check_keys(table, [*fields, "enabled", "presets"], where)
    usual = dict(table)
    switch = {"enabled": usual.pop("enabled", True)}
    named = usual.pop("presets", {})
    if not isinstance(named, dict) or len(named) > MOST_PRESETS:
        raise Invalid(
            _("{where}.presets: must be at most {most} named tables").format(
                where=where, most=MOST_PRESETS
            )
        )
    presets = {USUAL: _changed(fields, usual, where)}
    for preset, settings in named.items():
        place = f"{where}.presets.{preset}"
        _PRESET_NAME.check(preset, place)
        check_keys(settings, list(fields), place)
        presets[preset] = _changed(fields, usual | settings, place)
    return presets if filled({"enabled": flag(True)}, switch, where)["enabled"] else {}


def _changed(fields: dict[str, Field], given: Any, where: str) -> Values:
    """Only what differs from the defaults: every fight's record holds a copy."""
    values = filled(fields, given, where)
    for name, (kind, _default, limits) in fields.items():
        if kind == WHOLE and values[name] > limits[2]:
            raise Invalid(
                _("{where}.{name}: a badge's memory allows {low} to {high}, not {value}").format(
                    where=where, name=name, low=limits[0], high=limits[2], value=values[name]
                )
            )
        for word in values[name] if kind == LIST else ():
            if isinstance(word, str):
                _OWN_WORD.check(word, f"{where}.{name}")
    return {name: value for name, value in values.items() if value != fields[name][1]}
