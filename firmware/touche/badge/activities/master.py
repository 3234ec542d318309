"""A master's badge at rest."""

from __future__ import annotations

from touche import overlays
from touche.badge.activity import Activity, notice
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.badge.patrol import Patrol
    from touche.master.office import Office
    from touche.ui.display import Picture


class MasterHome(Activity):
    """The badge is on its round even while it is locked and dark."""

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge)
        self._office = office
        self._patrol: Patrol | None = None

    def question(self) -> tuple[bool, bool]:
        return self._is_revoked(), self._office.is_open()

    def tick(self, elapsed_ms: int) -> None:
        if self.is_over or self._is_revoked():
            self.watches, self.target = False, 0
        else:
            if self._patrol is None:
                from touche.badge.patrol import Patrol

                self._patrol = Patrol(self.badge, self._office)
            self._patrol.turn(elapsed_ms)
            self.watches, self.target = self._patrol.watches, self._patrol.target

    def picture(self) -> Picture:
        office, name = self._office, self.store.identity["name"]
        if self._is_revoked():
            text = say("master.revoked.text")
            return notice("warning", "bad", say("master.revoked"), text, None, False, name=name)
        title, trouble = say("phase." + self.store.phase()), self._trouble()
        fullness = office.spool.percent_full()
        text = trouble or say("master.round", office.round.syncs % 10000, fullness)
        menu = say("button.menu") if office.is_open() else None
        ok = say("go.read" if menu else "button.unlock")
        tone = "warn" if trouble else "plain"
        return notice("master", tone, title, text, ok, False, menu, name=name)

    def on_next(self) -> None:
        from touche.badge.activities.master_menu import MasterMenu

        self.go(MasterMenu(self.badge, self._office))

    def on_ok(self) -> None:
        if self._office.is_open():
            self._patrol = None  # so that its code can give way
            overlays.trim()
            from touche.badge.activities.master_nearby import WhomToRead

            self._office.keep_open()
            self.go(WhomToRead(self.badge, self._office))
        else:
            from touche.badge.activities.master_lock import Lock

            self.go(Lock(self.badge, self._office))

    def _is_revoked(self) -> bool:
        return self.store.is_revoked(self.store.identity["office"]["official"])

    def _trouble(self) -> str | None:
        if self._office.spool.is_full() or self.store.cannot_write:
            return say("master.full")
        if self.badge.power.is_low:
            return say("news.battery")
        return None if self.store.clock_synced else say("master.unsure")
