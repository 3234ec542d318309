"""The brawl's menus and pages, each beside the body that the blow falls on."""

from __future__ import annotations

from touche.badge.views.plain import View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Ask, Values
    from touche.ui.display import Picture


class Brawling(View):
    @staticmethod
    def page(key: str, facts: Values, side: str) -> tuple[str, Values]:
        screen, data = View.page(key, facts, side)
        if "injuries" not in facts:
            return screen, data
        if "attack" in facts:
            data["dice"] = facts["attack"], facts["defence"]
        return "body", data | {"injuries": facts["injuries"], "zone": facts.get("zone")}

    def choosing(self, ask: Ask, seconds: int) -> Picture:
        screen, buttons, data = super().choosing(ask, seconds)
        facts = ask.facts or {}
        if "injuries" not in facts:
            return screen, buttons, data
        zone = facts.get("zone") or self.options[self.selected]
        return "body", buttons, data | {"injuries": facts["injuries"], "zone": zone}


VIEW = Brawling
