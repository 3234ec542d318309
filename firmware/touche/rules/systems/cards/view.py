"""The card duel's menus and pages, as cards."""

from __future__ import annotations

from touche.badge.views.face_up import CardView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Ask
    from touche.ui.display import Picture


class Table(CardView):
    def choosing(self, ask: Ask, seconds: int) -> Picture:
        screen, buttons, data = super().choosing(ask, seconds)
        if ask.name != "mercy":
            screen, data["options"] = "card_row", self.options
        return screen, buttons, data


VIEW = Table
