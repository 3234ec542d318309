"""The screens for what the player must be told: a result, a refusal, or a fight that waits."""

from __future__ import annotations

from touche import overlays
from touche.badge import wording
from touche.badge.activity import Activity, notice
from touche.badge.verdict import Verdict
from touche.fight.admission import Plan
from touche.fight.news import INVITED, SEE_MASTER, Obeyed, Refusal, Reminder, Settled
from touche.rules import systems
from touche.rules.requests import A
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.news import News
    from touche.rules.outcome import Result as Outcome
    from touche.rules.requests import Values
    from touche.store.character import CharacterStore
    from touche.ui.display import Picture

_LATE_PRESS_MS = 1500  # after a time-out, for which a press is taken as meant for the question


def activity_for(badge: Badge, news: News) -> Activity:
    if isinstance(news, Settled):
        return Result(badge, news)
    if isinstance(news, Obeyed):
        overlays.trim()  # the code that has obeyed it is large, and is done
        from touche.badge.activities.order_news import OrderNews

        return OrderNews(badge, news)
    return Notice(badge, news)


def verdict_on(store: CharacterStore, result: Outcome, side: str) -> Verdict:
    if not store.character().own:
        return Verdict(result, side)
    from touche.badge.own.verdict import OwnVerdict

    return OwnVerdict(result, side, store.character())


def page(data: Values) -> Picture:
    return "page", (None, say("button.go_on"), False), data


class Result(Activity):
    """First whatever the fight showed at its end, which the player has not seen yet."""

    def __init__(self, badge: Badge, news: Settled) -> None:
        super().__init__(badge)
        self._news = news
        self._left_ms = _LATE_PRESS_MS if news.is_late else 0
        self._pages: list[Picture] = []
        self._facts: Values = {}

    def question(self) -> int:
        return len(self._pages)

    def tick(self, elapsed_ms: int) -> None:
        if not self._facts:  # not before the fight's activity has given its memory back
            from touche.badge import aftermath

            name = wording.opponent(self.store, self._news.about)
            self._pages = aftermath.last_pages(self._news, name)
            self._facts = aftermath.who_and_why(self.badge, self._news, name)
            self._pages += map(page, self._verdict().pages())
        if self._left_ms > 0:
            self._left_ms -= elapsed_ms
            if self._left_ms <= 0:
                self.badge.screen.touch()

    def picture(self) -> Picture:
        self._news.mark_seen()
        screen, buttons, data = self._pages[0] if self._pages else self._result()
        return screen, (None, None, False) if self._left_ms > 0 else buttons, data

    def on_next(self) -> None:
        self._pages += map(page, self._verdict().why())

    def on_ok(self) -> None:
        if self._pages:
            del self._pages[0]
            return
        news, about = self._news, self._news.about
        self.badge.arena.inbox.dismiss(news)
        if news.result["ending"] == "championed":  # if other news comes first, the menu leads there
            from touche.badge.activities.attack import Target

            plan = Plan(systems.CHAMPION, first=about["peer"])
            self.go(
                Target(
                    self.badge, Plan(about["system"], news.preset) if about["side"] == A else plan
                )
            )

    def _result(self) -> Picture:
        verdict, data = self._verdict(), wording.health(self.store.character())
        data["act"] = verdict.act(data)
        data["verdict"], data["effect"] = verdict.title(), verdict.effect()
        data["icon"], data["tone"] = verdict.icon, verdict.tone
        why = say("button.why") if verdict.why() else None
        return "result", (why, say("button.ok"), False), data | self._facts

    def _verdict(self) -> Verdict:
        return verdict_on(self.store, self._news.result, self._news.about["side"])


class Notice(Activity):
    def __init__(self, badge: Badge, news: News) -> None:
        super().__init__(badge)
        self._news = news
        is_invitation = isinstance(news, Reminder) and news.kind == INVITED
        self._invited_to = news.record if isinstance(news, Reminder) and is_invitation else None

    def tick(self, elapsed_ms: int) -> None:
        if self._invited_to:
            peer = self.badge.arena.peers.get(self._invited_to["peer"])
            if not (peer and peer.is_waiting):
                self.on_next()  # they have given up waiting

    def picture(self) -> Picture:
        news, ok = self._news, say("button.ok")
        news.mark_seen()
        if isinstance(news, Refusal):
            may_be_a_gift = self.store.character().own
            title = say("failed") if may_be_a_gift else say("refused")
            return notice("warning", "warn", title, _why(news), ok, False)
        kind = news.kind if isinstance(news, Reminder) else news.subject
        title, text = say("news.%s" % kind), say("news.%s.text" % kind)
        if not isinstance(news, Reminder):
            return notice("warning", "warn", title, text, ok, False)
        name = wording.opponent(self.store, news.record)
        if self._invited_to:
            resume, later = say("button.resume"), say("button.later")
            return notice("duel", "warn", title, text, resume, False, later, name=name)
        icon = "master" if kind == SEE_MASTER else "wait"
        return notice(icon, "warn", title, text, ok, False, name=name)

    def on_next(self) -> None:
        self.badge.arena.inbox.dismiss(self._news)

    def on_ok(self) -> None:
        self.on_next()
        if self._invited_to:
            self.badge.arena.resume(self._invited_to["id"])


def _why(refusal: Refusal) -> str:
    reason = refusal.reason
    if refusal.is_ours and knows("cannot." + reason):
        return say("cannot." + reason)
    return say("refused." + (reason if knows("refused." + reason) else "invalid"))
