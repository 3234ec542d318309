"""The last word before something that cannot be undone."""

from __future__ import annotations

from touche.badge.activity import notice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.ui.display import Picture


def confirmation(title: str, name: str, text: str = "", **more: object) -> Picture:
    """Yes is on the other button than the one that has led here, so a double press is harmless."""
    text, no, yes = text or say("confirm.text"), say("button.no"), say("button.yes")
    return notice("warning", "warn", title, text, no, False, yes, name=name, **more)
