"""Imports a spreadsheet into a game, all of it or none, and says what that does."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from touche.rules.fields import Invalid
from touche_tools.errors import UserError
from touche_tools.game.cast import sheet_fields
from touche_tools.game.database import Database
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.roster import lists, store
from touche_tools.game.roster.merging import Merged, merge
from touche_tools.game.roster.rows import Spreadsheet
from touche_tools.game.roster.store import Character, Stored, is_note
from touche_tools.game.roster.titles import NUMBER, in_report, label_of
from touche_tools.language import _


class Difference(NamedTuple):
    key: str
    was: Any
    now: Any


class Change(NamedTuple):
    character: Character
    differences: list[Difference]


@dataclass
class Changes:
    """What an import does to the cast."""

    merged: Merged
    new: int = 0
    changed: list[Change] = field(default_factory=list)
    outdated: list[Change] = field(default_factory=list)  # changed too, and on badges
    taken_over: list[Character] = field(default_factory=list)  # from the game file
    leaves_examples_out: bool = False

    @property
    def counts(self) -> dict[str, int]:
        total, altered = len(self.merged.rows), len(self.changed) + len(self.outdated)
        same = total - self.new - altered
        return {"total": total, "new": self.new, "changed": altered, "same": same}

    def report(self) -> list[str]:
        merged = self.merged
        parts = {
            _("Changed:"): map(_told, self.changed),
            _("Changed, and on badges:"): map(_told, self.outdated),
            _("Missing from the file, and kept:"): map(_line, merged.missing),
            _("Missing from the file, and dropped:"): map(_line, merged.dropped),
            _("From now on the spreadsheet's, not the game file's:"): map(_line, self.taken_over),
            _("Also in the cast, from the game file:"): map(_line, merged.written),
        }
        heading = _("Imported {total}: {new} new, {changed} changed, {same} as before.")
        report = [heading.format(**self.counts)]
        for heading, part in parts.items():
            if lines := list(part):
                report += [heading, *lines]
        if self.leaves_examples_out:
            report.append(_("The example's characters in the game file are left out of the cast."))
        return report


def import_roster(read: Spreadsheet, game: Game, database: Database, drop_missing: bool) -> Changes:
    """`game` is the game file's alone."""
    with database.transaction():
        stored = store.read(database.execute)
        merged = checked_merge(read, game, stored, drop_missing)
        store.delete(database, merged.vacated())
        store.write(database, merged.dropped + merged.rows)
    return changes_of(merged, game, stored)


def checked_merge(read: Spreadsheet, game: Game, stored: Stored, drop_missing: bool) -> Merged:
    merged = merge(read, game.cast, stored, drop_missing)
    read.faults.refuse_if_any()
    check_fit(merged, game, stored)
    return merged


def check_fit(merged: Merged, game: Game, stored: Stored) -> None:
    """Refuses whatever would leave a game that cannot be opened."""
    vacated = merged.vacated()
    left = [each for each in stored.characters if each.number not in vacated]
    after = {each.number: each for each in left + merged.dropped + merged.rows}
    try:
        game.with_roster(replace(stored, characters=list(after.values())))
    except Invalid as error:
        said = _("The spreadsheet does not fit the game file; nothing was imported.\n  {error}")
        raise UserError(said.format(error=error)) from None


def defaults(rules: Values | None = None) -> Values:
    return {key: field[1] for key, field in sheet_fields(rules).items()} | {"abilities": []}


def changes_of(merged: Merged, game: Game, stored: Stored) -> Changes:
    empty: Values = {key: [] for key in lists.KEYS}
    usual = defaults(game.rulebook) | empty | {"faction": ""}

    def shown(each: Character) -> Values:
        return (
            {"name": each.name, NUMBER: each.number} | usual | each.values | {"alias": each.alias}
        )

    changes, imported = Changes(merged), {each.number for each in stored.characters}
    for each in merged.rows:
        old = merged.before.get(each.number)
        if old is None or old.dropped:
            changes.new += 1
            continue
        if each.replaces and old.number not in imported:
            changes.taken_over.append(each)
        if differences := _differences(shown(old), shown(each)):
            is_worn = each.number in stored.on_badges
            (changes.outdated if is_worn else changes.changed).append(Change(each, differences))
    staying = len(merged.written) + len(changes.taken_over)
    changes.leaves_examples_out = not imported and len(game.cast) > staying
    return changes


def _differences(was: Values, now: Values) -> list[Difference]:
    no_notes = {key: "" for key in was | now if is_note(key)}
    was, now = no_notes | was, now | no_notes | now
    return [
        Difference(key, was[key], now[key]) for key in now if was.get(key, now[key]) != now[key]
    ]


def _told(change: Change) -> str:
    said = (
        f"{label_of(key)} {in_report(was)} → {in_report(now)}"
        for key, was, now in change.differences
    )
    return f"{_line(change.character)}: {', '.join(said)}"


def _line(character: Character) -> str:
    return f"{character.number:5}  {character.name}"
