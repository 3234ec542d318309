"""A person with a badge, who knows only what its screen says and which button to press."""

from collections.abc import Callable
from functools import cache

from touche_tools.device.image import explained
from touche_tools.device.texts import load_texts
from touche_tools.game.badge_journal import stored_results, stored_state
from touche_tools.game.cast import ALIAS, Role
from touche_tools.game.house_rules import Values
from touche_tools.sim.badge import Badge
from touche_tools.sim.reading import Reading, read_screen
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.world import World

_READING_MS = 450
_PRESS_MS, _HOLD_MS = 80, 700
_DRAWING_MS = 700  # at most, where computing takes time
_STARTING_MS = 5000
_MONO_WIDTH = 128
_LONGEST_MENU = 24
_texts = cache(load_texts)


class Player:
    """Where a method takes `words`, they are a key of the badge's texts or else literal text."""

    def __init__(self, world: World, badge: Badge, role: Role, language: str) -> None:
        self.world = world
        self.badge = badge
        self.role = role
        self.language = language
        self.on_look: Callable[[], None] = lambda: None  # called whenever time has passed

    def phrase(self, words: str, *arguments: object) -> str:
        text = _texts().get(words)
        return text[self.language].format(*arguments) if text else words

    @property
    def screen(self) -> Reading:
        return read_screen(self.badge.screen())

    def sees(self, words: str, *arguments: object) -> bool:
        return self.screen.shows(self.phrase(words, *arguments))

    def wait_for(self, *any_of: str, within_ms: int = 10_000) -> str:
        """Waits until one of these is on the screen, and reads it. Returns the first that is."""

        def found() -> list[str]:
            self.on_look()
            return [words for words in any_of if self.sees(words)]

        if not self.world.run_until(found, within_ms, step_ms=100):
            raise self.puzzled("waited in vain for " + " or ".join(map(self.phrase, any_of)))
        seen = found()[0]
        self.pause()
        return seen

    def pause(self, ms: int = _READING_MS) -> None:
        self.world.run(ms + (_DRAWING_MS if self.world.cpu else 0))
        self.on_look()

    def press(self, button: str) -> None:
        self.badge.press(button, _PRESS_MS * (2 if self.world.cpu else 1))
        self.on_look()

    def back(self) -> None:
        if "back" in self.badge.board.buttons.pins:
            self.press("back")
        else:
            self.badge.press("next", hold_ms=_HOLD_MS)
        self.pause()

    def restart(self, off_ms: int = 500) -> None:
        self.badge.power_off()
        self.world.run(off_ms)
        self.badge.power_on()
        self.pause(1000)
        self.world.run_until(lambda: self.badge.lit, _STARTING_MS)

    def wake(self) -> None:
        if not self.badge.lit:
            self.press("ok")
        self.pause()

    def select(self, words: str, most_steps: int = _LONGEST_MENU) -> None:
        for _ in range(most_steps):
            if self.screen.has_selected(self.phrase(words)):
                return
            self.press("next")
            self.pause(100)
        raise self.puzzled(f"cannot select {self.phrase(words)}")

    def choose(self, words: str) -> None:
        self.select(words)
        self.press("ok")
        self.pause()

    def go_home(self) -> None:
        """Wakes the badge, and dismisses whatever news it shows."""
        self.wake()
        for _ in range(_LONGEST_MENU):
            if self.sees("button.menu") and self.sees(self.role.name):
                return
            if self.sees("button.ok") or (self.sees("button.go_on") and not self.screen.selected):
                self.press("ok")
                self.pause()
            else:
                self.back()
        raise self.puzzled("cannot get to the home screen")

    def from_menu(self, *path: str) -> None:
        self.go_home()
        self.press("next")
        self.pause(100)
        for words in path:
            self.choose(words)
        if self.sees("monsters.take") or self.sees("monsters.leave"):  # the path has meant it
            self.press("next")
            self.pause()

    def pick(self, target: "Player") -> None:
        """In the list of who is near."""
        self.wait_for(ALIAS.drawn(target.role.alias), "button.another")
        # The title, and in colour a button's label. The rows below may change places.
        count = 2 if self.badge.screen().width > _MONO_WIDTH else 1
        heading = self.screen.lines[:count]

        def has_moved_on() -> bool:
            return not self.screen.selected or self.screen.lines[:count] != heading

        for _ in range(_LONGEST_MENU):
            self.select(ALIAS.drawn(target.role.alias))
            self.press("ok")
            # A press is ignored just after the list has moved its selection by itself.
            if self.world.run_until(has_moved_on, _READING_MS):
                return
        raise self.puzzled(f"cannot pick {target.role.alias}")

    def attack(self, target: "Player") -> None:
        self.go_home()
        self.press("ok")
        self.pick(target)

    def answer(self, words: str) -> None:
        """To an attack."""
        self.wait_for("button.answer")
        self.press("ok")
        self.world.run_until(lambda: bool(self.screen.selected), 1000)  # or `next` would flee
        self.choose(words)

    def read_on(self, until: str) -> None:
        """Past a fight's pages. A menu's `next` may have the same label, and is not pressed."""
        while self.wait_for(until, "button.go_on") != until:
            if self.sees("button.go_on") and not (self.screen.selected or self.sees("lock.keep")):
                self.press("ok")
                self.pause()
            elif not self.sees(until):
                raise self.puzzled(f"is asked something other than {self.phrase(until)}")

    def reply(self, ask: str, *options: str) -> None:
        """To a fight's menu, once it comes."""
        self.read_on(ask)
        for option in options:
            self.choose(option)

    def results(self) -> list[Values]:
        """What its own flash holds; a player cannot see this, but a test and a master can."""
        return [record["result"] for record in stored_results(self.badge.files())]

    def stored(self) -> Values:
        return stored_state(self.badge.files())

    def puzzled(self, trouble: str) -> SimulationError:
        return SimulationError(
            f"{self.role.name} {trouble}; the screen says: {self.screen.text or 'nothing'}\n"
            + explained(self.badge.console[-2000:])
        )
