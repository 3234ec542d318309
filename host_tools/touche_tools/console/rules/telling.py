"""Puts into plain words what a change does, and what the game file's checks say of it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from touche_tools.console.captions import caption
from touche_tools.console.page import Page
from touche_tools.console.rules.fields import Field, Spot
from touche_tools.console.rules.groups import Group, Rows, as_table
from touche_tools.console.rules.parts import SYSTEMS, all_parts
from touche_tools.game import editions
from touche_tools.game.badge_data import description
from touche_tools.game.editing import GameEditor
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import PLAYABLE
from touche_tools.game.roster.store import stored_in
from touche_tools.language import retell

_MOST_NAMES = 5
_ARROW = " › "
_QUOTED_KEY = re.compile(r"`(\w+)(?: = ([^`]+))?`|(?<!\[)\[([a-z]+)\]|\b([a-z]+_[a-z]+)\b")
_TOPICS = [f"rules.{it}" for it in ("health", "state", "contests", "result", "effect")]
_TOPICS += [f"settings.{system}" for system in PLAYABLE]
_CHARACTER = re.compile(r"characters\[(\d+)\](?:\.([^:\[]+))?")


class Remark(NamedTuple):
    text: str
    place: str = ""  # the labels that lead to what it is about
    link: str = ""


def differences(page: Page, before: Field, after: Field) -> Iterator[str]:
    """Between two fillings of one form."""
    olds = {spot.field.name: spot for spot in before.walk()}
    news = {spot.field.name: spot for spot in after.walk()}
    gone: tuple[str, ...] = ()
    for name, old in olds.items():
        if name not in news and not name.startswith(gone):
            gone += (f"{name}.",)
            yield page.say("rules.change.removed", what=_trail(old))
    for name, new in news.items():
        field, was = new.field, olds[name].field if name in olds else None
        words = {"what": _trail(new) or field.caption.label, "new": field.in_words() or "—"}
        if isinstance(field, Rows) and isinstance(was, Rows):
            if _order(field, olds) != _order(was, news):
                yield page.say("rules.change.reordered", **words)
        elif isinstance(field, Group | Rows):
            if not was and not any(each.field.in_words() for each in field.walk()):
                yield page.say("rules.change.new", **words)
        elif was and was.typed != field.typed:
            yield page.say("rules.change.changed", old=was.in_words() or "—", **words)
        elif not was and not field.is_usual():
            yield page.say("rules.change.added", **words)


def on_the_badges(page: Page, before: Game, after: Game) -> Iterator[str]:
    folder = page.site.folder
    issued, holders = editions.latest_rules(folder), stored_in(folder).on_badges
    olds = {role.number: description(before, role) for role in before.cast}
    changed = [it for it in after.cast if olds.get(it.number) != description(after, it)]
    if changed:
        names = ", ".join(role.name for role in changed[:_MOST_NAMES])
        names += "…" * (len(changed) > _MOST_NAMES)
        yield page.say("rules.badges.sheets", count=len(changed), names=names)
    if not issued:
        yield page.say("rules.badges.none_yet")
        return
    has_new_rules = after.rulebook["edition"] != issued["edition"]
    has_new_sheets = any(role.number in holders for role in changed)
    if has_new_rules:
        yield page.say("rules.badges.rules", version=after.rulebook["edition"][0])
    if has_new_sheets:
        yield page.say("rules.badges.sheets_go")
    if before.language != after.language:
        yield page.say("rules.badges.language")
    elif not (has_new_rules or has_new_sheets):
        yield page.say("rules.badges.same")


def remark(page: Page, editor: GameEditor, message: str) -> Remark:
    """Of a message that begins with a place in the file."""
    if found := _CHARACTER.match(message):
        name = as_table(editor.get(("characters", int(found[1]) - 1))).get("name", found[1])
        who = page.say("rules.character", name=name)
        field = _ARROW + page.label(found[2]) if found[2] else ""
        return Remark(cause(page, message, found[0]), who + field)
    about = [part for part in all_parts(editor.values) if _is_about(message, part.where)]
    if not about:
        return Remark(cause(page, message, ""))
    part = max(about, key=lambda part: len(part.where))
    form = part.form(page, editor.values, editor.get(part.place))
    spot = nearest(form, part.where, message) or Spot(form, part.where, ())
    place = _ARROW.join((part.caption(page).label, *spot.trail))
    return Remark(cause(page, message, spot.where), place, part.link())


def nearest(form: Field, where: str, message: str) -> Spot | None:
    """The field that a message is about. `where` is the form's own place in the file."""
    spots = [spot for spot in form.walk(where) if _is_about(message, spot.where)]
    return max(spots, key=lambda spot: len(spot.where), default=None)


def cause(page: Page, message: str, where: str) -> str:
    """What follows the place, with labels for the keys that it quotes."""

    def labelled(found: re.Match[str]) -> str:
        quoted, value, section, bare = found.groups()
        key = quoted or bare
        keys = [f"rules.{section}"] if section else [f"{topic}.{key}" for topic in _TOPICS]
        label = caption(page, *keys, otherwise=page.word(f"sheet.{key}", found[0])).label
        if label == found[0]:
            return label
        return page.say("rules.quoted_off" if value == "false" else "rules.quoted", text=label)

    if where == SYSTEMS and message.startswith(f"{SYSTEMS}:"):  # its cure is for the file
        return page.say("rules.systems.none_on")
    text = retell(message).removeprefix(where)
    text = _QUOTED_KEY.sub(labelled, re.sub(r"^([.\[][^:]*)?[: ]+", "", text))
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?")) else ".")


def _is_about(message: str, where: str) -> bool:
    return bool(re.match(re.escape(where) + r"(?!\w)", message.removeprefix("game.")))


def _trail(spot: Spot) -> str:
    return _ARROW.join(spot.trail)


def _order(rows: Rows, among: dict[str, Spot]) -> list[str]:
    return [row.name for row in rows.rows if row.name in among]
