"""Who has the screen, and so the buttons.

A fight takes the screen from anything. News takes it from the player, unless they are just reaching
another badge. Otherwise it is the player's, who starts at home and goes where the activities lead.
"""

from __future__ import annotations

from touche import overlays
from touche.badge.activities.fight import Fighting
from touche.badge.activity import Activity
from touche.badge.screen import BRIGHTEST
from touche.hardware.buttons import BACK, NEXT, OK
from touche.hardware.signals import ALARM, CHIME
from touche.rules import systems
from touche.rules.requests import B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge

HOME, PLAYER, NEWS, FIGHT = range(4)  # the screen's owner

_GUARD_MS = 200  # for a player to notice a screen that came unasked
_STEALTH_HASTE = 4  # how much sooner the screen goes dark
_SCREENS_OF_AN_ATTACKER = ("menu", "notice", "nearby")


class Navigator:
    def __init__(self, badge: Badge) -> None:
        self.badge = badge
        self._health = badge.store.character().health()
        self._seen: object = None  # what the picture depends on, whichever activity draws it
        self._refresh_ms = 0
        self.clear()
        badge.arena.make_way = self._make_way

    def clear(self) -> None:
        """Lets go of the activity. The next turn finds out again who has the screen."""
        self.activity, self.owner = Activity(self.badge), HOME
        self.activity.go_home()
        self._subject: object = None  # the fight or the news that has the screen
        self._question: list[object] | None = None  # the one on the screen, in a list
        self._asked_for: list[object] | None = None  # the question that the last press led to
        self._is_prepared = False

    def interrupt(self, activity: Activity) -> None:
        """Gives it the screen, past any news."""
        self.badge.arena.inbox.items.clear()
        self.badge.screen.wake()
        self._give(activity, PLAYER)

    def is_player_busy(self) -> bool:
        return self.owner == PLAYER

    def is_idle(self) -> bool:
        screen = self.badge.screen
        return self._is_prepared and not (screen.awake or screen.level or self.activity.is_over)

    def turn(self, elapsed_ms: int) -> None:
        is_new = self._follow()
        was_pressed = self._take_press(elapsed_ms)
        is_new = self._follow() or is_new
        self.activity.tick(0 if is_new else elapsed_ms)
        while self._follow():
            self.activity.tick(0)
        if was_pressed:
            self._asked_for = [self.activity.question()]
        self._notice_changes()

    def draw(self, elapsed_ms: int) -> bool:
        """True if it put a new question on the screen."""
        badge, screen, activity, asked = self.badge, self.badge.screen, self.activity, False
        if activity.keeps_lit:
            screen.wake()
        if screen.awake and not activity.hurries:
            self._refresh_ms -= elapsed_ms
            # A held `next` is about to change the picture, but is followed only under its question.
            is_due = (screen.is_stale or self._refresh_ms <= 0) and badge.gestures.next_ms is None
            if is_due or self._question != [activity.question()]:
                if badge.network.radio.events:
                    return False  # they may change the picture
                asked = self._show()
        elif not screen.awake:
            if screen.level and self.owner == HOME:
                self._is_prepared = False  # drawing may have displaced some of it
            self._ready_for_waking()
        is_stealthy = badge.store.state.get("stealth")
        brightness = badge.store.state.get("brightness", BRIGHTEST)
        haste = _STEALTH_HASTE if is_stealthy else 1
        screen.light(elapsed_ms * haste, 1 if is_stealthy or activity.dimmed else brightness)
        if not (self._is_prepared or asked):
            try:
                self._prepare_for_an_attack()
            except MemoryError:  # an attack will then only be slower
                overlays.drop_all()
        return asked

    def _make_way(self) -> None:
        """Home can be made again, and a player is about to lose the screen in any case."""
        overlays.trim()
        if self.owner == HOME or (self.owner == PLAYER and not self.badge.office):
            self.clear()

    def _follow(self) -> bool:
        """Gives the screen to whoever should now have it. True if that is another activity."""
        arena, before = self.badge.arena, self.activity
        fight, news = arena.current, None if before.target else arena.inbox.latest()
        if fight:
            if fight is not self._subject:
                self._give(Fighting(self.badge, fight), FIGHT, fight)
                if fight.side == B:
                    self._call_out(ALARM if fight.record["forced"] else CHIME)
        elif news and not (before.successor and before.successor.target):
            if news is not self._subject:
                from touche.badge.activities.news import activity_for

                self._give(activity_for(self.badge, news), NEWS, news)
                self._call_out(CHIME)
        elif before.successor:
            self._give(before.successor, PLAYER)
        elif before.is_over or self._subject:
            self._give(self._home(), HOME)
        return self.activity is not before

    def _home(self) -> Activity:
        if self.badge.office:
            from touche.badge.activities.master import MasterHome

            return MasterHome(self.badge, self.badge.office)
        if self.badge.screen.is_locked:
            from touche.badge.activities.key_lock import KeyLock

            return KeyLock(self.badge)
        from touche.badge.activities.home import Home

        return Home(self.badge)

    def _give(self, activity: Activity, owner: int, subject: object = None) -> None:
        self.activity, self.owner, self._subject, self._question = activity, owner, subject, None
        self._is_prepared, self._asked_for = not (owner == HOME or activity.is_quick), None
        self.badge.screen.touch()
        if owner != FIGHT:  # the arena did so before it loaded the fight's rules
            overlays.trim()

    def _prepare_for_an_attack(self) -> None:
        self._is_prepared = True
        if self.badge.office:
            return
        if self.owner == HOME:
            self._prepare_either_side()
        else:
            overlays.warm_up(overlays.ATTACKER)
            self._load_the_attacks_rules()
            overlays.load("touche.badge.activities.reach")
        overlays.tidy()

    def _prepare_either_side(self) -> None:
        """An idle badge holds all that leads up to the alert, if memory allows.

        The victim's part comes last, and so is the last to give way: they get no warning.
        """
        overlays.repack()
        overlays.trim()
        overlays.load("touche.badge.activities.attack")
        for screen in _SCREENS_OF_AN_ATTACKER:
            overlays.load("touche.ui.screens." + screen)
        overlays.warm_up(overlays.ATTACKER)
        overlays.trim()
        overlays.warm_up(overlays.VICTIM)
        self._load_the_attacks_rules()
        overlays.load("touche.ui.screens.alert")

    def _load_the_attacks_rules(self) -> None:
        own = self.badge.store.character().own
        systems.load(systems.CONTEST if own and own.game()["quick"] else systems.QUICK[0])
        if own:
            overlays.load("touche.rules.own.ladder")
            overlays.load("touche.badge.own.view")

    def _notice_changes(self) -> None:
        store = self.badge.store
        seen = (store.journal.revision, self.badge.gestures.holding)
        if seen != self._seen:
            self._seen = seen
            self.badge.screen.touch()
            health, self._health = self._health, store.character().health()
            if health != self._health and self.owner != FIGHT:  # a timer may have run out
                self._call_out(CHIME)

    def _call_out(self, tune: tuple[int, ...]) -> None:
        state = self.badge.store.state
        if self.owner == FIGHT or not state.get("stealth"):
            self.badge.screen.wake()
        self.badge.signals.play(tune, not (state.get("stealth") or state.get("silent")))

    def _take_press(self, elapsed_ms: int) -> bool:
        """True if a press has woken the screen, or has gone to the activity."""
        screen, gestures, activity = self.badge.screen, self.badge.gestures, self.activity
        is_pressed = bool(self.badge.buttons.events) and self.badge.buttons.poll()
        was_awake, press = screen.awake, None
        if is_pressed:
            screen.wake()
            screen.touch()
        if not was_awake:  # the first press only wakes it
            gestures.ignore()
            return is_pressed
        if self._question == [activity.question()]:
            next_label, ok_label, can_go_back = screen.buttons
            press = gestures.press(elapsed_ms, can_go_back or self.owner == HOME)
            if press:
                screen.touch()
            if press == NEXT and next_label:
                activity.on_next()
            elif press == OK and ok_label:
                activity.on_ok()
            elif press == BACK and can_go_back:
                activity.on_back()
        return press is not None

    def _show(self) -> bool:
        """A question is drawn whole. Anything else gives way to a press or a message."""
        screen, activity = self.badge.screen, self.activity
        picture, question = overlays.retried(activity.picture), [activity.question()]
        asked, self._question = question != self._question, question
        (_, buttons, _), (_, ok_before, _) = picture, screen.buttons
        asks = (asked or buttons != screen.buttons) and any(buttons)
        may_stop = screen.level and not asks
        events, is_pressed = self.badge.network.radio.events, self.badge.buttons.poll

        def stop() -> object:
            return (is_pressed() or events) and may_stop

        overlays.in_a_burst(lambda: screen.show(picture, stop))
        self._refresh_ms = activity.refresh_ms
        if asked or buttons[1] != ok_before:
            is_unasked = asked and question != self._asked_for and not activity.is_awaited
            self.badge.gestures.guard(_GUARD_MS if is_unasked else 0, activity.steps)
        self._asked_for = None
        return asked

    def _ready_for_waking(self) -> None:
        """A dark badge goes home and draws that, so the press after the waking one counts."""
        badge, screen = self.badge, self.badge.screen
        locks = badge.store.state.get("key_lock") and not (screen.is_locked or badge.office)
        if locks:
            screen.is_locked = True
        if self.owner == PLAYER or (locks and self.owner == HOME):
            self.activity.go_home()
        elif self.owner == HOME and self._question != [self.activity.question()]:
            self._show()
