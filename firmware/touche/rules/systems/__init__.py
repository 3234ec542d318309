"""The rule systems. Each is one folder here, and is loaded when it is first needed.

A system may also be a single file here, with its view in `badge/views`. It is then added by hand
to `NAMES`, and to the other tuples that it belongs in.
"""

from __future__ import annotations

from touche import overlays
from touche.rules.systems import _index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.system import System

QUICK = ("touch", "strike")  # the attack from the home screen, and its first answer
JOIN = "join"  # started from the list of who is near
CONTEST = "contest"  # any of a game's own; the preset says which
CHAMPION = "champion"  # started by someone who was challenged

FOLDERS = _index.FOLDERS
NAMES = _index.NAMES
OWN = _index.OWN  # these have no settings but a game's own rules, and are not among `NAMES`
COMPANIONS = _index.COMPANIONS  # these come with other systems, and have no table in a game file
PEACEFUL = _index.PEACEFUL  # these go on during a truce
STOPPABLE = _index.STOPPABLE  # by a witness: their scripts ask `MayStop`
WITH_VIEWS = _index.WITH_VIEWS
ON_THE_MENU = _index.ON_THE_MENU  # (name, icon, the kind of ability or the marker that it needs)
FOREMOST = _index.FOREMOST  # the rest may be moved to a menu of their own


def load(name: str) -> System:
    if name in FOLDERS:
        return overlays.load("touche.rules.systems." + name + ".rules").SYSTEM
    return overlays.load("touche.rules.systems." + name).SYSTEM


def view_module(name: str) -> Any:
    """Of a system in `WITH_VIEWS`. It has `VIEW`, and may have `last_page` and `result_facts`."""
    if name in FOLDERS:
        return overlays.load("touche.rules.systems." + name + ".view")
    return overlays.load("touche.badge.views." + name)
