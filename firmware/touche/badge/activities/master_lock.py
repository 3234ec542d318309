"""The lock of a master's badge."""

from __future__ import annotations

from touche.badge.activity import Activity, notice
from touche.ui.language import duration, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.master.office import Office
    from touche.ui.display import Picture

_FREE_GUESSES = 3
_FIRST_WAIT_SECONDS = 30
_MOST_DOUBLINGS = 6


class Lock(Activity):
    """The button code that opens the badge. Wrong guesses cost ever longer waits."""

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge)
        self._office = office
        self._typed = ""
        self._has_missed = False

    def picture(self) -> Picture:
        title, wait = say("master.code"), self.store.state.get("barred", 0) - self.store.now
        if wait > 0:
            text = say("master.barred", duration(wait))
            return notice("wait", "bad", title, text, None, True)
        text = "* " * len(self._typed) or say(
            "master.missed" if self._has_missed else "master.type"
        )
        return notice("master", "plain", title, text.strip(), "O", True, "N")

    def on_next(self) -> None:
        self._type("n")

    def on_ok(self) -> None:
        self._type("o")

    def _type(self, letter: str) -> None:
        store = self.store
        code, self._typed = store.identity["office"]["code"], self._typed + letter
        if self._typed == code:
            store.note({"guesses": None}, "unlocked")
            self._office.keep_open()
            self.go_home()
        elif len(self._typed) == len(code):
            guesses, self._typed, self._has_missed = (store.state.get("guesses") or 0) + 1, "", True
            doublings = min(guesses - _FREE_GUESSES, _MOST_DOUBLINGS)
            wait = _FIRST_WAIT_SECONDS << doublings if doublings >= 0 else 0
            store.note({"guesses": guesses, "barred": store.now + wait}, "wrong_code")
