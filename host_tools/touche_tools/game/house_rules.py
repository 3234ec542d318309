"""The game file's settings, checked and turned into the rulebook that badges hold."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from touche.codec.cbor import encode
from touche.rules import systems
from touche.rules.fields import LIST, WHOLE, Invalid, check_keys, filled, flag, whole
from touche.rules.system import HEALTH_SETTINGS, OPENING_SETTINGS
from touche.store.records import USUAL
from touche_tools.game.text_fields import Field, Label, one_of

Values = dict[str, Any]

SECTIONS = ("health", "opening", "field", "systems")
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
_MOST_PRESETS = 4


def rulebook(document: Mapping[str, Any], version: int) -> Values:
    """Raises `Invalid`."""
    given = document.get("systems", {})
    check_keys(given, PLAYABLE, "systems")
    enabled = {name: presets for name in given if (presets := _presets(name, given[name]))}
    if not enabled:
        raise Invalid(f"systems: none is on; add a table such as [systems.{PLAYABLE[0]}]")
    enabled |= {name: {USUAL: {}} for name in _companions(enabled)}
    book = {
        "field": filled(FIELD, document.get("field", {}), "field"),
        "common": _changed(HEALTH_SETTINGS, document.get("health", {}), "health")
        | _changed(OPENING_SETTINGS, document.get("opening", {}), "opening"),
        "systems": enabled,
    }
    return book | {"edition": [version, sha256(encode(book)).digest()[:4]]}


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
    if not isinstance(named, dict) or len(named) > _MOST_PRESETS:
        raise Invalid(f"{where}.presets: must be at most {_MOST_PRESETS} named tables")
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
                f"{where}.{name}: a badge's memory allows {limits[0]} to {limits[2]},"
                f" not {values[name]}"
            )
        for word in values[name] if kind == LIST else ():
            if isinstance(word, str):
                _OWN_WORD.check(word, f"{where}.{name}")
    return {name: value for name, value in values.items() if value != fields[name][1]}
