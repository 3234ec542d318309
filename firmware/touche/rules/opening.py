"""How a fight opens: a challenge to accept, or the victim's window to flee or dispute."""

from __future__ import annotations

from touche.rules.outcome import Outcome
from touche.rules.requests import B, Choose

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any

# Timers.
FLED = "fled"
DISPUTED = "disputed %d"
CHALLENGED = "challenged %d"  # and looking for a champion
CHAMPION = "champion %d"  # against that challenger
SECOND = "second"

_PRESENCE_SECONDS = 10


def challenge(challenged: Mapping[str, Any], settings: Mapping[str, Any]) -> Choose:
    """Whoever has the field `champion`, and is none, may name one."""
    options = ["accept", "decline"]
    if settings["champion_minutes"] and not challenged.get("champion", True):
        options.append("champion")
    ask = Choose(B, "challenge", options, settings["challenge_seconds"])
    ask.default = "decline"
    ask.forced = True
    return ask


def window(
    victim: Mapping[str, Any], settings: Mapping[str, Any], abilities: Sequence[str] = ()
) -> Choose:
    options = ["stand"] + list(abilities) + ["dispute"] + ([] if victim["caught"] else ["flee"])
    ask = Choose(B, "window", options, settings["window_seconds"])
    ask.forced = True
    ask.mark = "unanswered"
    return ask


def presence(official: str) -> Choose:
    """An official's badge answers it by itself. With no official, nobody waits for it."""
    return Choose(official, "presence", ("absent", "present"), _PRESENCE_SECONDS)


def avoided(answer: str, victim: Mapping[str, Any], settings: Mapping[str, Any]) -> Outcome | None:
    """The outcome, if this answer to a challenge or a window ends the fight before it begins."""
    if answer == "decline":
        return Outcome("declined")
    if answer == "champion":
        outcome, timer = Outcome("championed"), CHALLENGED
        seconds = settings["champion_minutes"] * 60
    elif answer == "flee":
        outcome, timer, seconds = Outcome("fled"), FLED, settings["caught_seconds"]
    elif answer == "dispute":
        outcome, timer, seconds = Outcome("disputed"), DISPUTED, settings["dispute_seconds"]
        outcome.marks.append("call_master" if victim["disputed"] else "disputed")
    else:
        return None
    if seconds:
        outcome.change(B, "timer", timer, seconds)
    return outcome
