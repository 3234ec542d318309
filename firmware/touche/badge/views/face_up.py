"""For a system whose every page is cards that lie face up."""

from __future__ import annotations

from touche.badge.views.plain import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values


class CardView(View):
    @staticmethod
    def page(key: str, facts: Values, side: str) -> tuple[str, Values]:
        return "cards_up", View.page(key, facts, side)[1] | {"facts": facts, "side": side}
