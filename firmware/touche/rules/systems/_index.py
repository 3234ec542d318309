"""What a badge must know of every system without loading any, found from their folders.

A badge never runs this: `touche_tools.device.system_index` puts the values in its place.
"""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HERE = __file__[: -len("_index.py")]


class Listing:
    """The constants in a folder's `__init__.py`. docs/add-a-system.md explains them."""

    KEYS = ("ORDER", "ICON", "NEEDS", "FOREMOST", "PEACEFUL", "STOPPABLE", "COMPANION", "OWN")

    def __init__(self, name: str) -> None:
        package = __import__("touche.rules.systems." + name, None, None, ("__name__",))
        given: Any = {key: getattr(package, key) for key in dir(package) if key.isupper()}
        if "ORDER" not in given or not all(key in self.KEYS for key in given):
            raise ValueError(
                "systems/%s/__init__.py must set ORDER, and may set %s; it sets %s"
                % (name, ", ".join(self.KEYS[1:]), ", ".join(sorted(given)) or "nothing")
            )
        self.name = name
        self.order: int = given["ORDER"]
        self.icon: str = given.get("ICON", "")
        self.needs: str | None = given.get("NEEDS")
        self.foremost: bool = given.get("FOREMOST", False)
        self.peaceful: bool = given.get("PEACEFUL", False)
        self.stoppable: bool = given.get("STOPPABLE", False)
        self.companion: bool = given.get("COMPANION", False)
        self.own: bool = given.get("OWN", False)


def _has(name: str, file: str) -> bool:
    return "." not in name and file in os.listdir(_HERE + name)


_FOUND = [Listing(name) for name in os.listdir(_HERE) if _has(name, "rules.py")]
_FOUND.sort(key=lambda each: (each.order, each.name))

COMPANIONS = tuple(each.name for each in _FOUND if each.companion)
OWN = tuple(each.name for each in _FOUND if each.own)
NAMES = tuple(each.name for each in _FOUND if not (each.companion or each.own)) + COMPANIONS
FOLDERS = NAMES + OWN
PEACEFUL = tuple(name for name in FOLDERS if Listing(name).peaceful)
STOPPABLE = tuple(each.name for each in _FOUND if each.stoppable)
FOREMOST = tuple(each.name for each in _FOUND if each.foremost)
WITH_VIEWS = tuple(name for name in FOLDERS if _has(name, "view.py"))
ON_THE_MENU = tuple((each.name, each.icon, each.needs) for each in _FOUND if each.icon)
