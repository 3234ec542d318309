"""Free dice, for whatever the game needs them."""

from __future__ import annotations

from touche.badge.activity import Activity
from touche.rules.runner import throw
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.ui.display import Picture

# name, lowest face, highest face, how many
_KINDS = (
    ("d6", 1, 6, 1),
    ("d10", 1, 10, 1),
    ("d12", 1, 12, 1),
    ("d20", 1, 20, 1),
    ("d100", 1, 100, 1),
    ("4dF", -1, 1, 4),
)
_TUMBLE_MS = 250  # the faces are blank for a moment, so that the same number twice shows as two


class Dice(Activity):
    """It opens with a roll of the die that was rolled last."""

    _kind = _tumble_ms = 0
    _values: tuple[int, ...] = ()

    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        for kind, (name, _, _, _) in enumerate(_KINDS):
            if name == self.store.state.get("die"):
                self._kind, self._tumble_ms = kind, _TUMBLE_MS

    def tick(self, elapsed_ms: int) -> None:
        if self._tumble_ms > 0:
            self._tumble_ms -= elapsed_ms
            if self._tumble_ms <= 0:
                self._values = tuple(throw(lambda: self.badge.random(8), *_KINDS[self._kind][1:]))
                self.badge.screen.touch()

    def picture(self) -> Picture:
        total = sum(self._values) if self._values else None
        data = {"kind": _KINDS[self._kind][0], "values": self._values, "total": total}
        return "dice", (say("button.another_die"), say("button.roll"), True), data

    def on_next(self) -> None:
        self._kind, self._values, self._tumble_ms = (self._kind + 1) % len(_KINDS), (), 0

    def on_ok(self) -> None:
        self._values, self._tumble_ms = (), _TUMBLE_MS
        self.store.journal.defer({"die": _KINDS[self._kind][0]})
