"""Bodies other than the human one: the game file's `[bodies]`. Errors are `Invalid`."""

from collections.abc import Mapping
from typing import Any

from touche.rules.fields import CUSTOM, Invalid, filled, list_of, whole
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS
from touche.rules.systems.skirmish.settings import SECTOR_LETTERS, SECTOR_NAME
from touche_tools.game.house_rules import Values
from touche_tools.game.names import spelled
from touche_tools.game.text_fields import Label
from touche_tools.language import N_, _

_SECTOR_LABEL = Label(SECTOR_LETTERS)
_MONSTER = (CUSTOM, "", (lambda value: isinstance(value, str), N_("a monster's name")))
_MONSTERS = list_of(_MONSTER, [], 1, 999)


def read_bodies(document: Mapping[str, Any], settings: Values) -> dict[str, Values]:
    """By the name of each monster that has one."""
    tables, known = document.get("bodies", {}), document.get("monsters", {})
    if not isinstance(tables, dict):
        raise Invalid(_("bodies: must be tables, each headed [bodies.NAME]"))
    bodies: dict[str, Values] = {}
    for name, table in tables.items():
        where = f"bodies.{name}"
        given = filled(_fields(settings) | {"monsters": _MONSTERS}, table, where)
        monsters = given.pop("monsters")
        body = check_body(given, where)
        for monster in monsters:
            if not isinstance(known, dict) or not (meant := spelled(monster, known)):
                raise Invalid(
                    _("{where}.monsters: {monster!r} is not in [monsters]").format(
                        where=where, monster=monster
                    )
                )
            if bodies.setdefault(meant, body) is not body:
                raise Invalid(
                    _("{where}.monsters: {monster!r} has a body already").format(
                        where=where, monster=monster
                    )
                )
    return bodies


def checked_body(table: Any, settings: Values, where: str) -> Values:
    return check_body(filled(_fields(settings), table, where), where)


def check_body(body: Values, where: str) -> Values:
    """What the declarations cannot say: how the keys must agree with each other."""
    count, names = len(body["sector_points"]), body["sector_names"]
    if names and len(names) != count:
        raise Invalid(
            _("{where}.sector_names: must name all {count} sectors, not {given}").format(
                where=where, count=count, given=len(names)
            )
        )
    for name in names:
        _SECTOR_LABEL.check(name, f"{where}.sector_names")
    if max([body["brain_sector"], *body["vital_sectors"]]) > count:
        raise Invalid(
            _("{where}: a vital sector or the brain is past the last sector, {count}").format(
                where=where, count=count
            )
        )
    if body["wound_points"] != sorted(body["wound_points"]):
        raise Invalid(
            _("{where}.wound_points: must ascend, not {points}").format(
                where=where, points=body["wound_points"]
            )
        )
    return body


def _fields(settings: Values) -> Values:
    return {
        "sector_points": list_of(whole(1, 1, 999), [], 2, HUMAN_SECTORS),
        "sector_names": list_of(SECTOR_NAME, [], 2, HUMAN_SECTORS),
        "vital_sectors": list_of(whole(1, 1, HUMAN_SECTORS), [], 0, HUMAN_SECTORS),
        "brain_sector": whole(0, 0, HUMAN_SECTORS),
        "wound_points": list_of(whole(1, 1, 999), settings["wound_points"], 4, 4),
    }
