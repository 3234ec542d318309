"""Leads a newcomer through an attack and then a duel, by what the badges' screens show."""

from collections.abc import Sequence
from typing import NamedTuple

from touche_tools.sim.page.scenes import Scene

# Scenes that call for a word on whichever badge they are, the most urgent first.
_URGENT = (
    ("alert", "cornered", "answer", "challenge"),
    ("tactic", "balance", "parried", "choice", "page"),
    ("apart",),
    ("manner", "target", "opponent", "nobody", "calling"),
    ("news",),
    ("waiting",),
)
_IDLE = ("ready", "home", "dark", "off")
_FIGHT_OPENS = ("alert", "cornered", "challenge", "waiting")
_FIGHT_IS_OVER = ("news", "ready", "home", "main_menu")


class Hint(NamedTuple):
    step: str  # its text is "hint." and this
    badge: int | None = None
    button: str | None = None  # that glows
    label: str = ""  # what the screen calls the `ok` button
    row: str = ""  # the highlighted one


class Guide:
    def __init__(self, players: int, has_duel: bool) -> None:
        """The lessons are for the first so many badges."""
        self._players = players
        self.in_hand = 0  # the badge that was pressed last
        self._lessons = ["attack", "duel"] if has_duel else ["attack"]
        self._has_aimed = False
        self._in_fight: set[int] = set()
        self._in_duel: set[int] = set()
        self._unfit: set[int] = set()  # whose home screen offered no attack
        self._no_duel: set[int] = set()  # whose menu was read to its end, and had none
        self._passed_duel: set[int] = set()

    def hint(self, scenes: Sequence[Scene]) -> Hint:
        places = sorted(range(len(scenes)), key=lambda place: place != self.in_hand)
        scenes = [self._follow_fight(place, scene) for place, scene in enumerate(scenes)]
        for place in places:
            self._learn(place, scenes[place])
        for names in _URGENT:
            for place in places:
                if scenes[place].name in names:
                    return self._explain(place, scenes[place])
        for place in places:
            # A badge that was left in a menu does not hold up the lesson on another.
            if scenes[place].name not in _IDLE and place == self.in_hand:
                return self._explain(place, scenes[place])
            if lesson := self._begin_lesson(place, scenes[place]):
                return lesson
        return Hint("explore")

    def _follow_fight(self, place: int, scene: Scene) -> Scene:
        """A fight's question looks like any menu, and only what came before tells them apart."""
        if scene.name in _FIGHT_OPENS:
            self._in_fight.add(place)
        elif scene.name == "tactic":
            self._in_duel.add(place)
        elif scene.name in _FIGHT_IS_OVER:
            self._in_fight.discard(place)
            self._in_duel.discard(place)
        is_question = scene.name == "menu" and place in self._in_fight
        return scene._replace(name="choice") if is_question else scene

    def _learn(self, place: int, scene: Scene) -> None:
        if scene.name == "target":
            self._has_aimed = True
        elif scene.name == "alert" or (scene.name == "news" and self._has_aimed):
            self._finish("attack")
        elif scene.name == "tactic":
            self._finish("duel")
        elif scene.name in ("ready", "home"):
            (self._unfit.add if scene.name == "home" else self._unfit.discard)(place)
        elif scene.name == "main_menu" and scene.key == "start.tactic":
            self._passed_duel.add(place)
        elif scene.name == "main_menu" and scene.key == "menu.back":
            self._no_duel |= {place} - self._passed_duel

    def _finish(self, lesson: str) -> None:
        self._lessons = [each for each in self._lessons if each != lesson]

    def _lesson_for(self, place: int) -> str | None:
        is_fit = place < self._players and place not in self._unfit
        lesson = self._lessons[0] if self._lessons and is_fit else None
        return None if lesson == "duel" and place in self._no_duel else lesson

    def _begin_lesson(self, place: int, scene: Scene) -> Hint | None:
        match self._lesson_for(place), scene.name:
            case "attack", "ready":
                return Hint("ready", place, "ok", scene.label)
            case "duel", "ready":
                return Hint("duel.open_menu", place, "next")
            case str(), "dark":
                return Hint("dark", place, "ok")
        return None

    def _explain(self, place: int, scene: Scene) -> Hint:
        step, button = scene.name, "ok" if scene.label else None
        if step == "tactic" and scene.key:
            step = "duel." + scene.key.removeprefix("option.")
            button = "ok" if scene.key == "option.cat" else "next"  # two crabs would never end
        elif step == "page" and place in self._in_duel:
            step = "duel.round"
        elif step == "main_menu" and self._lesson_for(place) == "duel":
            is_found = scene.key == "start.tactic"
            step, button = ("duel.choose", "ok") if is_found else ("duel.find", "next")
        elif step in ("main_menu", "menu"):
            step, button = "menu", None
        return Hint(step, place, button, scene.label, scene.row)
