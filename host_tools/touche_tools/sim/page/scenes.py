"""Tells from a badge's pixels what its screen is for, and what it offers."""

from typing import NamedTuple

from touche_tools.sim.player import Player


class Scene(NamedTuple):
    name: str  # off, dark, other, or one of `KINDS`
    label: str = ""  # of the `ok` button
    row: str = ""  # the highlighted one, as it is drawn
    key: str = ""  # of that row's text, if it is one of `_ROWS`


class _Kind(NamedTuple):
    name: str
    ok: str | None  # the key of that button's label
    texts: tuple[str, ...] = ()  # that it also shows


# The first match counts.
KINDS = (
    _Kind("alert", "button.answer", ("button.flee",)),
    _Kind("cornered", "button.answer"),
    _Kind("answer", "button.choose", ("ask.window",)),
    _Kind("manner", "button.choose", ("ask.attack",)),
    _Kind("tactic", "button.choose", ("ask.tactic",)),
    _Kind("balance", "button.choose", ("ask.balance",)),
    _Kind("parried", "button.choose", ("ask.parried",)),
    _Kind("main_menu", "button.choose", ("menu.title",)),
    _Kind("menu", "button.choose"),
    _Kind("challenge", "button.accept", ("button.decline",)),
    _Kind("nobody", None, ("target.nobody",)),
    _Kind("target", "go.touch"),
    _Kind("target", "go.any"),
    _Kind("opponent", "go.tactic"),
    _Kind("calling", None, ("call.text",)),
    _Kind("apart", None, ("pause.lost",)),
    _Kind("waiting", None, ("wait.title",)),
    _Kind("waiting", None, ("duel.waiting",)),
    _Kind("ready", "button.attack", ("button.menu",)),
    _Kind("news", "button.ok"),
    _Kind("page", "button.go_on"),
    _Kind("home", None, ("button.menu",)),
)
_ROWS = (
    "start.tactic",
    "menu.back",
    "option.crab",
    "option.wolf",
    "option.cat",
    "option.concede",
)


def read_scene(player: Player) -> Scene:
    screen = player.screen
    row = screen.selected or ""
    key = next((key for key in _ROWS if screen.is_selected(player.phrase(key))), "")
    for kind in KINDS:
        label = player.phrase(kind.ok) if kind.ok else ""
        if (not label or screen.has_line(label)) and all(map(player.sees, kind.texts)):
            return Scene(kind.name, label, row, key)
    return Scene("other")
