"""A player who answers whatever the screen shows, and so needs no script for any system."""

from dataclasses import dataclass, field

from touche.rules import systems
from touche_tools.sim.soak.agenda import Task, until
from touche_tools.sim.soak.games import QUICK
from touche_tools.sim.soak.wearer import Wearer

_GLANCE_MS = 100
_READING_MS = 380  # longer than a new question ignores the buttons
_DRAWING_MS = 50
_START_MS = 500
_WAIT_FOR_OTHERS_MS = 3000
_GIVE_UP_MS = 12_000
_LOOKS_BEFORE_LEAVING = 3
_STEPS = (0, 0, 0, 1, 1, 2, 2, 3, 4, 5)  # down a menu
_SCREENS_OF_NO_FIGHT = ("menu.settings", "menu.history", "menu.selftest", "menu.fights")
_AMONG_ITEMS = ("menu.items", "item.use", "start.dose", "start.give")
_WAITING = ("wait.title", "pause.lost", "pause.absent", "pause.queued")
_ENOUGH = ("pick.done", "lock.stop")  # rows that end a pick, which chance alone is slow to find
_LONGEST_MENU = 8
_JOINING = ("go.join.a", "go.join.b")


@dataclass
class Errand:
    """A fight that someone sets out to start."""

    starter: "Person"
    system: str
    target: "Person"
    since_ms: int
    partners: list["Errand"] = field(default_factory=list)  # it waits until they are ready too
    rows: tuple[str, ...] = ()  # of the menus on the way, if not the system's own row
    ready: bool = False
    is_unheard: bool = False  # the target was not in the list at the last look before the press
    pressed_ms: int | None = None


class Person(Wearer):
    errand: Errand | None = None
    at_ease = False
    hesitates_ms = 0  # before answering an alert
    champion: "Person | None" = None  # whom to name, when challenged
    resumes = True
    _puzzled = 0  # looks at a screen that it has no business on

    def live(self) -> Task:
        while True:
            errand = self.errand
            if errand and self.now_ms > errand.since_ms + _GIVE_UP_MS:
                self.errand = None
            self.at_ease = False
            is_starting = self.now_ms < self.started_ms + _START_MS
            if self.distractions or is_starting or not self.badge.powered:
                yield _GLANCE_MS
            elif self.badge.lit:
                yield from self._react()
            elif self.errand or self._would_resume():
                yield from self.press("ok")
                yield _READING_MS
            else:
                self.at_ease = True
                yield _GLANCE_MS

    def is_home(self) -> bool:
        return self.sees("button.menu") and not self.sees("button.choose")

    def is_in_menu(self) -> bool:
        return self.sees("menu.title") and self.sees("button.choose")

    def _react(self) -> Task:
        is_listing = self._is_listing()
        if self.errand and self.errand.pressed_ms and not is_listing:
            self.errand = None
        if self.is_home():
            yield from self._set_out()
        elif self.is_in_menu() or self._is_among_items():
            yield from self._find_row()
        elif is_listing:
            yield from self._find_target()
        elif self.sees("confirm.text"):
            yield from self._make_sure()
        elif self.sees("button.ok") or self.sees("button.resume"):
            yield from self._confirm()
        elif self.sees("button.answer") or self.sees("button.accept"):
            yield from self._answer_alert()
        elif self.sees("call.text") or not self.screen.lines:
            yield _GLANCE_MS
        elif any(map(self.sees, _SCREENS_OF_NO_FIGHT)) or not (self.errand or self.diary.playing()):
            yield from self._back_out()
        else:
            yield from self._play()

    def _would_resume(self) -> bool:
        return self.resumes and any(head["begun"] for head in self.diary.playing())

    def _set_out(self) -> Task:
        if self.errand and not self.sees("button.attack"):
            self.errand = None  # helpless
        if self._would_resume():
            self.errand = None
            yield self.random.randrange(1500)  # the other may invite first
            if self.is_home():
                yield from self._step("next")
        elif self.errand:
            from_home = self.errand.system in (QUICK, systems.JOIN)
            yield from self._step("ok" if from_home else "next")
        else:
            self.at_ease = True
            yield _GLANCE_MS

    def _find_row(self) -> Task:
        if self._would_resume():
            found = self.has_selected("menu.resume")
            yield from self._step("ok" if found else "back")
        elif self.errand and self.errand.system not in (QUICK, systems.JOIN):
            found = any(map(self.has_selected, self.errand.rows or ["start." + self.errand.system]))
            yield from self._step("ok" if found else "next")
        else:
            yield from self._step("back")

    def _is_among_items(self) -> bool:
        return self.sees("button.choose") and any(map(self.sees, _AMONG_ITEMS))

    def _is_listing(self) -> bool:
        return self.sees("target.nobody") or any(line[0] == "#" for line in self.screen.lines)

    def _find_target(self) -> Task:
        errand = self.errand
        if not errand:
            yield from self._step("back")
            return
        joins = any(map(self.sees, _JOINING))
        errand.ready = self.has_selected(errand.target.role.alias)
        if not errand.pressed_ms:  # afterwards, the next screen may be half drawn over the list
            errand.is_unheard = not self.sees(errand.target.role.alias)
        is_right = errand.ready and joins == (errand.system == systems.JOIN)
        has_waited = self.now_ms > errand.since_ms + _WAIT_FOR_OTHERS_MS
        if not is_right and self.sees("button.another"):
            yield from self._step("next")
        elif is_right and (has_waited or all(each.ready for each in errand.partners)):
            errand.pressed_ms = self.now_ms
            yield from self._step("ok")
        else:
            yield _GLANCE_MS

    def _answer_alert(self) -> Task:
        hesitates_ms, self.hesitates_ms = self.hesitates_ms, 0
        yield _READING_MS + hesitates_ms
        if self.champion and self.sees("hint.champion"):
            self.errand = Errand(self, systems.CHAMPION, self.champion, self.now_ms)
            self.champion = None
            yield from self._step("back")
        elif self.sees("button.answer") or self.sees("button.accept"):
            yield from self._step("next" if self.random.random() < 0.08 else "ok")

    def _play(self) -> Task:
        """Any row of any menu is a legal move."""
        done = next(filter(self.sees, _ENOUGH), None)
        if done and self.random.random() < 0.6:
            for _ in range(_LONGEST_MENU):
                if not self.has_selected(done) and self.sees(done):
                    yield from self._step("next")
            yield from self._step("ok")
        elif self.sees("button.next"):
            yield _READING_MS
            for _ in range(self.random.choice(_STEPS)):
                yield from self._press_if_free("next")
            yield from self._step("ok")
        elif self.sees("button.go_on") or (self.random.random() < 0.3 and not self._is_waiting()):
            yield from self._confirm()
        else:
            yield _GLANCE_MS

    def _make_sure(self) -> Task:
        yield _READING_MS
        self.errand = None
        yield from self._step("next" if self.random.random() < 0.8 else "ok")

    def _is_waiting(self) -> bool:
        return any(map(self.sees, _WAITING))

    def _confirm(self) -> Task:
        yield _READING_MS
        if not self.is_home():
            yield from self._step("ok")

    def _back_out(self) -> Task:
        """A screen that is half drawn, or a fight's last page, gets a moment first."""
        self._puzzled += 1
        if self.sees("button.go_on"):
            yield from self._confirm()
        elif self._puzzled > _LOOKS_BEFORE_LEAVING:
            yield from self._step(self.random.choice(("back", "back", "back", "ok")))
        else:
            yield _GLANCE_MS

    def _step(self, button: str) -> Task:
        """And waits a little for the screen to follow."""
        frame, self._puzzled = self.badge.frame_version, 0
        yield from self._press_if_free(button)
        yield from until(lambda: self.badge.frame_version != frame, _GLANCE_MS, _DRAWING_MS)
        yield _DRAWING_MS

    def _press_if_free(self, button: str) -> Task:
        """A press during a reset might start the chip's bootloader."""
        if not self.distractions:
            yield from self.press(button)
