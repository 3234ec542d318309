"""The running badge: it owns the parts, and decides which activity has the screen."""

from __future__ import annotations

import gc

from touche import overlays
from touche.badge import wording
from touche.badge.gestures import Gestures
from touche.badge.network import Network
from touche.badge.screen import BRIGHTEST
from touche.fight.arena import Arena
from touche.hardware.buttons import BACK, NEXT, OK, Buttons
from touche.hardware.pace import BUSY_REST_MS, IDLE_REST_MS
from touche.hardware.signals import ALARM, CHIME, Signals
from touche.rules.requests import B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from touche.badge.activity import Activity
    from touche.badge.screen import Screen
    from touche.hardware.clock import Clock
    from touche.hardware.radio import Radio
    from touche.rules.requests import Values
    from touche.store.life import Life

_ACTIVITIES = "touche.badge.activities"
_STEALTH_HASTE = 4  # how much sooner the screen goes dark


class Badge:
    status = "running"
    chip_id = ""
    home = "home"  # the activity that it rests in: a master's badge has its own
    office: Any = None  # what a master's badge keeps between activities
    said = told = b""  # the request and the answer of a visit by cable

    def __init__(
        self,
        board: Values,
        life: Life,
        radio: Radio,
        screen: Screen,
        random: Callable[[int], bytes],
    ) -> None:
        self.life = life
        self.random = random
        self.arena = Arena(life, random)
        self.network = Network(radio, self.arena)
        self.gestures = Gestures()
        self.redraw = True
        self.screen = screen
        self._buttons = Buttons(board["buttons"])
        self.signals = Signals(board)
        self.doing = "home"  # the activity's name
        self.running_ms = 0  # since the start, as far as anyone cares
        self.battery_mv: int | None = None
        self.battery_is_low = False
        self.usb_state: Any = None
        self.care_ms = 0
        self._subject: Any = None  # the fight or the news that has taken over the screen
        self._question: Any = None
        self._refresh_ms = 0
        self._health = wording.health(self.life)
        self._seen = (life.changes, False)
        self._activity: Activity | None = None
        self._arguments: tuple[Any, ...] = ()
        self._next_is_due = False
        self._dozing = False  # only a press, a caller or a timer can change anything
        self._expected = False  # the screen is about to change because of a press

    def rest_ms(self) -> int:
        network = self.network
        if network.radio.events or self.arena.mailed or self._activity is None:
            return 1
        busy = self.screen.awake or network.links or network.radio.scanning
        return BUSY_REST_MS if busy else IDLE_REST_MS

    def go(self, name: str, *arguments: Any) -> None:
        """Leaves the present activity for the one in `activities/<name>.py`, on the next turn.

        By then the code that led here has been freed.
        """
        self.doing, self._arguments, self._activity, self._question = name, arguments, None, None
        # A call begins at the press, while its activity is still being loaded.
        self.network.target, self.redraw = arguments[1].number if name == "call" else 0, True
        self.arena.occupied = name not in ("home", "news")

    def interrupt(self, name: str, *arguments: Any) -> None:
        """Like `go`, but also past any news."""
        self.arena.fights.news, self._subject = [], None
        self.screen.wake()
        self._dozing = False
        self.go(name, *arguments)

    def turn(self, clock: Clock) -> None:
        elapsed_ms = clock.lap_ms()
        self.life.advance(elapsed_ms)
        self.care_ms -= elapsed_ms
        if self.care_ms <= 0 and not self.network.radio.events:
            self._take_care(clock)  # a turn of its own, so that its code is never there at a peak
        elif self.arena.mailed:
            self._read_mail()  # likewise
        elif self._turn(elapsed_ms):
            self.life.advance(clock.lap_ms())  # a time limit runs from when its question is shown

    def _take_care(self, clock: Clock) -> None:
        from touche.badge.care import take_care

        self._buttons.latch()
        self.care_ms, self._dozing = take_care(self, clock) * 1000, False
        self.running_ms = min(self.running_ms + self.care_ms, 3_600_000)

    def _read_mail(self) -> None:
        from touche.badge.mail import read_mail

        peer, self.arena.mailed = self.arena.mailed, None
        assert peer
        read_mail(self, peer)

    def _turn(self, elapsed_ms: int) -> bool:
        """True if it put a new question on the screen."""
        self._buttons.poll()
        stirred = self._buttons.down or self.network.radio.events
        if self._dozing and not stirred and self._seen[0] == self.life.changes:
            return False
        self.signals.poll(elapsed_ms)
        self.network.receive(elapsed_ms)
        self._follow_events()
        if self._activity:
            self._take_press(self._activity, elapsed_ms)
            self._follow_events()
        elif self._next_is_due and (self.arena.fights.current or not self.arena.has_work()):
            name = self.home if self.doing == "home" else self.doing
            gc.collect()  # so that the new code fills the old one's gaps
            self._activity = overlays.load(_ACTIVITIES + "." + name).ACTIVITY(
                self, *self._arguments
            )
        if self._activity:
            self._activity.tick(elapsed_ms)
            self._follow_events()
        activity = self._activity
        self._next_is_due = activity is None
        if activity:
            self.network.watching = activity.watches
        self.network.transmit(elapsed_ms)
        asked = bool(activity and self._draw(activity, elapsed_ms))
        busy = self.screen.awake or self.screen.level or self.arena.fights.due or not self._activity
        self._dozing = not (busy or self.office) and self.network.is_idle()
        return asked

    def _follow_events(self) -> None:
        """A fight takes the screen from anything, and news from anything but a fight."""
        fights = self.arena.fights
        # Chores need the activity's memory, and news must not cut off a call.
        chores = self.arena.chores if self.arena.chores and self.arena.has_work() else None
        news = fights.news[-1] if fights.news and not self.network.target else None
        subject = fights.current or chores or news
        if subject is not self._subject:
            self._subject = subject
            if fights.current:
                self.said = self.told = b""
                self.go("fight")
                if fights.current.side == B:
                    self._call_out(ALARM if fights.current.head["forced"] else CHIME)
            elif news and not chores:
                self.go("order_news" if news[0] == "order" else "news")
                self._call_out(CHIME)
            else:
                self.go("home")
        seen = (self.life.changes, self.gestures.holding)
        if seen != self._seen:
            self._seen, self.redraw = seen, True
            health, self._health = self._health, wording.health(self.life)
            if health != self._health and not fights.current:  # a timer may have run out
                self._call_out(CHIME)

    def _call_out(self, tune: tuple[int, ...]) -> None:
        stealthy = self.life.get("stealth")
        if self.arena.fights.current or not stealthy:
            self.screen.wake()
        self.signals.play(tune, not (stealthy or self.life.get("silent")))

    def _take_press(self, activity: Activity, elapsed_ms: int) -> None:
        screen, buttons = self.screen, self._buttons
        if buttons.down and not screen.awake:  # the first press only wakes it
            self.gestures.down, self.redraw = list(buttons.down), True
        elif self._question == [activity.question()]:
            next_label, ok_label, can_go_back = screen.buttons
            press = self.gestures.poll(
                buttons.down, elapsed_ms, can_go_back or self.doing == "home"
            )
            if press:
                self.redraw, self._expected = True, self._subject is None
            if press == NEXT and next_label:
                activity.on_next()
            elif press == OK and ok_label:
                activity.on_ok()
            elif press == BACK and can_go_back:
                activity.on_back()
        if buttons.down:
            screen.wake()

    def _draw(self, activity: Activity, elapsed_ms: int) -> bool:
        screen, asked = self.screen, False
        if activity.keeps_lit:
            screen.wake()
        if screen.awake and not activity.hurries:
            self._refresh_ms -= elapsed_ms
            # A held `next` is about to change the picture, but is followed only under its question.
            is_due = (self.redraw or self._refresh_ms <= 0) and self.gestures.next_ms is None
            if is_due or self._question != [activity.question()]:
                if self.network.radio.events:
                    return False  # they may change the picture, and their code needs the memory
                asked = self._show(activity)
        elif not screen.awake and self._subject is None and self.doing != "home":
            self.go("home")
        stealthy = self.life.get("stealth")
        brightness = 1 if stealthy or activity.dimmed else self.life.get("brightness", BRIGHTEST)
        screen.light(elapsed_ms * (_STEALTH_HASTE if stealthy else 1), brightness)
        return asked

    def _show(self, activity: Activity) -> bool:
        """A question is drawn whole. Anything else gives way to a press or a message."""
        screen, picture, question = self.screen, activity.picture(), [activity.question()]
        asked, self._question = question != self._question, question
        asks = (asked or picture[1] != screen.buttons) and any(picture[1])
        may_stop = screen.level and not asks
        events, latch = self.network.radio.events, self._buttons.latch
        self.redraw = not screen.show(picture, lambda: (latch() or events) and may_stop)
        self._refresh_ms = activity.refresh_ms
        if asked and not (self._expected and self._subject is None):
            self.gestures.guard()
        self._expected = False
        return asked
