"""What a result tells besides its verdict: the fight's last pages, who it was with, and why.

It is worked out once, so this code need not stay in memory while the player reads.
"""

from __future__ import annotations

from touche.badge import wording
from touche.badge.views.plain import View
from touche.rules import systems
from touche.rules.outcome import share_of
from touche.rules.requests import other
from touche.ui.language import knows, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.fight.news import Settled
    from touche.rules.requests import Values
    from touche.ui.display import Picture

_LINE_LETTERS = 25  # that the small panel has room for


def last_pages(news: Settled, opponent: str) -> list[Picture]:
    """Whatever the fight showed at its end, which the player has not seen yet."""
    system, side = news.about["system"], news.about["side"]
    view, pages = View, []
    if system in systems.WITH_VIEWS:
        module = systems.view_module(system)
        view = module.VIEW
        if hasattr(module, "last_page") and (last := module.last_page(news.shown, side, opponent)):
            pages.append(last)
    for name in news.unread:
        key = "show.%s.%s" % (system, name)
        if knows(key):
            screen, data = view.page(key, news.shown[name], side)
            pages.append((screen, (None, say("button.go_on"), False), data))
    return pages


def who_and_why(badge: Badge, news: Settled, opponent: str) -> Values:
    """The lines `name` and `hint` of the screen `result`, and whatever a view would rather say."""
    system = news.about["system"]
    is_foe = system not in systems.PEACEFUL and system != systems.JOIN
    hint = _used(news, opponent) or (say("result.late") if news.is_late else _reason(news))
    facts = {"name": say("result.foe" if is_foe else "result.with", opponent), "hint": hint}
    view = systems.view_module(system) if system in systems.WITH_VIEWS else None
    if view and hasattr(view, "result_facts"):
        facts.update(
            view.result_facts(badge, news.result, news.about["side"], news.shown, opponent)
        )
    return facts


def _used(news: Settled, opponent: str) -> str:
    """Each side's ability in an attack, or its last move in a contest."""
    side, system = news.about["side"], news.about["system"]
    names, phrases = [], []
    for whose, of in (("mine", side), ("theirs", other(side))):
        name = news.shown.get("moves", {}).get(of) if system == systems.CONTEST else None
        # An anonymous attacker's ability would give them away.
        if system == systems.QUICK[0] and (of == side or opponent != say("someone")):
            for change in share_of(news.result, of)["changes"]:
                name = change[1] if change[0] == "use" else name
        if name:
            names.append(name)
            phrases.append(say("result." + whose, name))
    for line in (" · ".join(phrases), ", ".join(names)):
        if len(line) <= _LINE_LETTERS:
            return line
    return line[: _LINE_LETTERS - 1] + "…"


def _reason(news: Settled) -> str | None:
    """A system may give one `Show` a line on the result, such as the score."""
    for name, facts in news.shown.items():
        key = "reason.%s.%s" % (news.about["system"], name)
        if knows(key):
            return " ".join(wording.lines(key, facts, news.about["side"]))
    return None
