"""The only list of the rule systems. Each is one file here, loaded when it is first needed."""

from __future__ import annotations

from touche import overlays

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.system import System

NAMES = (
    "touch",
    "tactic",
    "brawl",
    "dice_duel",
    "cards",
    "power_card",
    "wound_cards",
    "memo",
    "shot",
    "skirmish",
    "live",
    "treat",
    "finish",
    "join",
    "champion",
    "second",
)

# What a badge must know without loading them all.
QUICK = ("touch", "strike")  # the attack from the home screen, and its first answer
JOIN = "join"  # started from the list of who is near
CHAMPION = "champion"  # started by someone who was challenged
PEACEFUL = ("treat", "champion", "second")  # these go on during a truce
STOPPABLE = ("tactic",)  # by a witness: their scripts ask `MayStop`
WITH_VIEWS = (
    "tactic",
    "treat",
    "dice_duel",
    "memo",
    "skirmish",
)  # these have a file in `badge/views`
ON_THE_MENU = (  # (name, icon, the kind of ability or the marker that it needs)
    ("touch", "sword", None),
    ("tactic", "duel", None),
    ("brawl", "fist", None),
    ("dice_duel", "dice", None),
    ("second", "shield", None),
    ("cards", "cards", None),
    ("power_card", "star", None),
    ("wound_cards", "wounded", None),
    ("memo", "grid", None),
    ("shot", "arrow", None),
    ("skirmish", "aim", None),
    ("live", "marker_green", "green"),
    ("treat", "heal", "heal"),
    ("finish", "skull", None),
)
FOREMOST = ("touch", "tactic", "treat", "finish")  # the rest may be moved to a menu of their own


def load(name: str) -> System:
    return overlays.load("touche.rules.systems." + name).SYSTEM
