"""The ledger's facts in a master's words. Templates have it as `page.wording`."""

from collections import Counter
from collections.abc import Callable
from datetime import datetime
from itertools import starmap
from typing import TYPE_CHECKING, Any

from touche.rules.character import HEALTHY, WORST_WOUND
from touche_tools.console.texts import all_texts
from touche_tools.game.holdings import Holdings, is_counted, is_mere_word
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger.fights import Fight
from touche_tools.game.ledger.standing import Standing

if TYPE_CHECKING:
    from touche_tools.console.page import Page

_HEALTH_TIMERS = ("dying", "stun", "wake", "heal", "worsen", "respawn")
_MOST_LETTERS = 40  # of whatever a badge's journal holds
_UNREADABLE = "?"
_FARTHEST_CLOCK = 2**31


class Wording:
    def __init__(self, page: "Page") -> None:
        self._page = page
        self._say: Callable[..., str] = page.say
        self.now = page.ledger.clock()

    def code(self, group: str, code: object, **gaps: object) -> str:
        """A code that has no text, as from newer firmware, stands for itself."""
        key = f"{group}.{code}"
        return self._say(key, **gaps) if key in all_texts() else str(code)[:_MOST_LETTERS]

    def name(self, number: int) -> str:
        role = self._page.ledger.roles.get(number)
        return role.name if role else self._say("badge_number", number=number)

    def state(self, state: int, dead: bool = False) -> str:
        own = None if dead else self._page.ledger.ladder.name(state)
        return own or self._page.word("state.dead" if dead else f"state.{-state}")

    def tone(self, state: int, dead: bool = False) -> str:
        if dead or state == HEALTHY:
            return "faint" if dead else "good"
        return "bad" if self._page.ledger.ladder.is_helpless(state) else "warn"

    def timers(self, standing: Standing) -> list[str]:
        return [
            self._say(f"timer.{name}", span=self.span(standing.timers[name]))
            for name in _HEALTH_TIMERS
            if name in standing.timers
        ]

    def conditions(self, holdings: Holdings) -> list[str]:
        return [
            f"{name} ({self.span(seconds)})" if seconds else name
            for name, seconds in holdings.conditions.items()
        ]

    def items(self, holdings: Holdings) -> list[str]:
        return [_counted(name, count) for name, count in holdings.items.items()]

    def uses(self, ability: Values, left: int) -> str:
        """Nothing for a mere word on the sheet."""
        if not is_counted(ability):
            return "" if is_mere_word(ability) else self._say("effect.unlimited")
        return self._say("cast.character.uses", left=left, uses=ability["uses"])

    def span(self, seconds: int) -> str:
        minutes = (seconds + 30) // 60
        if seconds < 60:
            return self._say("span.seconds", seconds=max(0, seconds))
        if minutes < 60:
            return self._say("span.minutes", minutes=minutes)
        return self._say("span.hours", hours=minutes // 60, minutes=minutes % 60)

    def ago(self, clock: int | None) -> str:
        if clock is None:
            return self._say("span.never")
        if self.now - clock < 60:
            return self._say("span.just_now")
        return self._say("span.ago", span=self.span(self.now - clock))

    def moment(self, clock: int) -> datetime:
        return self._page.ledger.timekeeper.moment(clock)

    def time(self, clock: int) -> str:
        moment = self.moment(clock)
        is_today = moment.date() == self.moment(self.now).date()
        return moment.strftime("%H:%M" if is_today else self._say("span.date_and_time"))

    def system(self, name: str | None) -> str:
        return self._page.word(f"start.{name}", self.code("system", name or "unknown"))

    def kind(self, fight: Fight) -> str:
        if not fight.subject:
            return self.system(fight.system)
        subject = _as_text(fight.subject)
        return subject if fight.system == "contest" else f"{self.system(fight.system)} ({subject})"

    def result(self, fight: Fight) -> str:
        if fight.winner:
            return self._say("result.won", name=self.name(getattr(fight, fight.winner)))
        if fight.status == "void":
            return self._say("result.never")
        return self.code("result", fight.ending) if fight.ending else ""

    def order(self, kind: str, argument: Any) -> str:
        match kind, argument:
            case "changes", []:
                kind = "tell"
            case "changes", [["heal" | "wound" | "revive" as long, int(steps)]]:
                kind, argument = (long, steps) if abs(steps) > WORST_WOUND else (kind, argument)
        if kind in ("sheet", "character") and isinstance(argument, dict):
            argument = argument.get("name")
        elif kind == "ruling" and isinstance(argument, dict) and argument.get("changes") is None:
            kind = "void"
        elif kind == "revive" and isinstance(argument, int) and argument <= HEALTHY:
            argument = self.state(argument).lower()
        elif kind in ("day", "rules") and isinstance(argument, list) and argument:
            argument = argument[0]
        elif kind == "phase":
            argument = self._phase_ordered(argument)
        elif kind == "changes":
            return self._changes_ordered(argument)
        return self.code("order", kind, value=_as_text(argument))

    def event(self, name: str, record: dict[str, Any]) -> str:
        value = record.get("value", "")
        if name == "phase":
            value = self.phase(value)
        elif name == "self_inflicted" and isinstance(value, int):
            value = self.toll([["wound", value]])
        elif isinstance(gap := record.get("gap"), int):
            value = self.span(gap)
        return self.code("event", name, value=_as_text(value))

    def phase(self, phase: object) -> str:
        return self._page.word(f"phase.{phase}", _as_text(phase))

    def _phase_ordered(self, argument: object) -> str:
        match argument:
            case [int(rank), [phase, int(begins), *_]] if rank < begins < _FARTHEST_CLOCK:
                return self._say("span.from", what=self.phase(phase), time=self.time(begins))
            case [_, [phase, _, _, _, [[int(begins), planned, _], *_]]] if (
                0 <= begins < _FARTHEST_CLOCK
            ):
                then = self._say("span.from", what=self.phase(planned), time=self.time(begins))
                return f"{self.phase(phase)}; {then}"
            case [_, [phase, *_]]:
                return self.phase(phase)
        return _UNREADABLE

    def toll(self, changes: object) -> str:
        """What these changes do to a character."""
        told = Counter(map(self._change, changes if isinstance(changes, list) else ()))
        del told[""]
        return ", ".join(starmap(_counted, told.items())) or self._say("toll.none")

    def _changes_ordered(self, changes: object) -> str:
        """Where a game has no rules of its own, only an encounter sends them."""
        toll = self.toll(changes)
        if self._page.ledger.game.own:
            return toll[0].upper() + toll[1:]
        return self._say("order.changes", value=toll)

    def _change(self, change: object) -> str:
        match change:
            case ["wound" | "heal" | "hits" as kind, int(steps), *_]:
                return self._say(f"toll.{kind}", steps=steps)
            case ["die" | "refill" as kind, *_]:
                return self._say(f"toll.{kind}")
            case ["revive", int(state)] if state <= HEALTHY:
                return self.state(state).lower()
            case ["gain" | "lose" | "condition" | "lift" as kind, str(name)]:
                return self._say(f"toll.{kind}", name=_as_text(name))
            case ["count", str(name), int(amount)]:
                return f"{_as_text(name)} {amount:+}".replace(" -", " −")
            case ["counter", str(name), int(amount)]:
                return f"{_as_text(name)} = {amount}"
        return ""


def _counted(name: str, count: int) -> str:
    return f"{name} × {count}" if count > 1 else name


def _as_text(value: object) -> str:
    """A badge's journal may hold anything, and only a word or a number is fit to show."""
    return str(value)[:_MOST_LETTERS] if isinstance(value, str | int) else _UNREADABLE
