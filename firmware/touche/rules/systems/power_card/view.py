"""The two cards, face up."""

from __future__ import annotations

from touche.badge.views.face_up import CardView
from touche.rules.requests import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Values


class Drawn(CardView):
    @staticmethod
    def page(key: str, facts: Values, side: str) -> tuple[str, Values]:
        cards = facts["card"]
        winner = None if cards[A] == cards[B] else A if cards[A] > cards[B] else B
        return CardView.page(key, {"played": cards, "winner": winner}, side)


VIEW = Drawn
