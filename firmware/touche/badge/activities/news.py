"""What the player must be told: a result, a refusal, or a fight that waits for them."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities._verdict import Verdict
from touche.badge.activity import Activity, notice
from touche.fight.arena import RESUME
from touche.rules.requests import A
from touche.rules.systems import CHAMPION, WITH_VIEWS, view_module
from touche.store.life import USUAL
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.activity import Picture
    from touche.badge.badge import Badge
    from touche.rules.requests import Values


class News(Activity):
    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._kind, self._facts = badge.arena.fights.news[-1]
        self._pages = _last_pages(badge, self._facts) if self._kind == "result" else []

    def tick(self, elapsed_ms: int) -> None:
        if self._kind == "invited":
            peer = self.badge.arena.fights.peers.get(self._facts["peer"])
            if not (peer and peer.waiting):
                self.on_next()  # they have given up waiting

    def question(self) -> int:
        return len(self._pages)

    def picture(self) -> Picture:
        self._facts["seen"] = True  # the next fight need not bring it back
        if self._kind == "result":
            return self._pages[0] if self._pages else self._result()
        if self._kind == "refused":
            return notice("warning", "warn", say("refused"), self._why(), say("button.ok"), False)
        title, text = say("news." + self._kind), say("news.%s.text" % self._kind)
        if self._kind == "battery":
            return notice("warning", "warn", title, text, say("button.ok"), False)
        name = wording.opponent(self.badge.life, self._facts)
        if self._kind == "invited":
            screen, _, data = notice("duel", "warn", title, text, None, False, name=name)
            return screen, (say("button.later"), say("button.resume"), False), data
        icon = "master" if self._kind == "master" else "wait"
        return notice(icon, "warn", title, text, say("button.ok"), False, name=name)

    def on_next(self) -> None:
        self.badge.arena.fights.news.pop()

    def on_ok(self) -> None:
        if self._pages:
            del self._pages[0]
            return
        self.on_next()
        if self._kind == "invited":
            self.badge.arena.chores.append((RESUME, None, [self._facts["id"]]))
        elif self._kind == "result" and self._facts["result"]["ending"] == "championed":
            self._look_for_the_champion(self._facts["about"])

    def _look_for_the_champion(self, about: Values) -> None:
        if self.badge.arena.fights.news:
            return  # other news comes first, and the menu leads there too
        if about["side"] == A:
            self.badge.interrupt("target", about["system"], self._facts["preset"], None)
        else:
            self.badge.interrupt("target", CHAMPION, USUAL, about["peer"])

    def _why(self) -> str:
        reason = self._facts["reason"]
        if self._facts["mine"] and knows("cannot." + reason):
            return say("cannot." + reason)
        return say("refused." + (reason if knows("refused." + reason) else "invalid"))

    def _result(self) -> Picture:
        verdict, data = Verdict(self._facts), wording.health(self.badge.life)
        data["act"] = verdict.act(data)
        data["verdict"], data["effect"] = verdict.title(), verdict.effect()
        data["icon"], data["tone"] = verdict.icon, verdict.tone
        return "result", (None, say("button.ok"), False), data


def _last_pages(badge: Badge, facts: Values) -> list[Picture]:
    """What the fight showed at its end, which the player has not seen yet."""
    about, shown, pages = facts["about"], facts["shown"], []
    if about["system"] in WITH_VIEWS:
        view = view_module(about["system"])
        if hasattr(view, "last_page"):
            pages.append(view.last_page(shown, about["side"], wording.opponent(badge.life, about)))
    for name in facts["unread"]:
        key = "show.%s.%s" % (about["system"], name)
        if knows(key):
            from touche.badge.views._words import page

            data = page(key, shown[name], about["side"])
            pages.append(("page", (None, say("button.go_on"), False), data))
    return [each for each in pages if each]


ACTIVITY = News
