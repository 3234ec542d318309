"""Reads a copy of a badge's journal that must be whole. `badge_copy` also takes a damaged one."""

from touche.store.formats import Damaged
from touche_tools.game.badge_copy import Files, Replay, replay
from touche_tools.game.house_rules import Values
from touche_tools.language import _


def stored_records(files: Files) -> list[Values]:
    """Every record, oldest first."""
    return _whole(files).records


def stored_results(files: Files) -> list[Values]:
    """The records that settled a fight; each has `fight`, `about` and `result`."""
    return [record for record in stored_records(files) if "result" in record]


def stored_state(files: Files) -> Values:
    """What the badge would start with."""
    return _whole(files).state


def _whole(files: Files) -> Replay:
    journal = replay(files)
    if journal.damaged:
        raise Damaged(_("the journal is damaged, or of a newer format"))
    return journal
