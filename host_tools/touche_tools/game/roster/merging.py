"""Works out who is who between a spreadsheet and a game, and gives out numbers and aliases."""

from dataclasses import dataclass, replace
from itertools import count

from touche_tools.game.cast import ALIAS, HIGHEST_NUMBER, Role, alias_key
from touche_tools.game.names import folded
from touche_tools.game.roster.held import with_marks
from touche_tools.game.roster.spreadsheet import Entry, Spreadsheet
from touche_tools.game.roster.store import Character, Stored
from touche_tools.game.roster.whole_cast import still_written, values_of


@dataclass(frozen=True)
class Merged:
    before: dict[int, Character]  # by number, wherever each was written
    rows: list[Character]  # one for each of the spreadsheet's entries
    missing: list[Character]  # imported earlier, absent now, and kept
    dropped: list[Character]
    written: list[Character]  # those that stay the game file's


def merge(read: Spreadsheet, written: list[Role], stored: Stored, drop_missing: bool) -> Merged:
    """Raises `UserError` with all of the spreadsheet's faults."""
    own = [
        Character(role.number, role.name, role.alias, values_of(role), replaces=role.name)
        for role in still_written(written, stored)
    ]
    # A badge's character may have been moved out of the game file and into the spreadsheet.
    before = {n: Character(n, name, ALIAS.cut(name), {}) for n, name in stored.on_badges.items()}
    before |= {each.number: each for each in own + stored.characters}
    matches = _matches(read.entries, list(before.values()))
    matched = {each.number for each in matches.values()}

    absent = [c for c in stored.characters if c.number not in matched and not c.dropped]
    dropped = [c for c in absent if drop_missing and c.number not in stored.on_badges]
    gone = {each.number for each in dropped}
    missing = [each for each in absent if each.number not in gone]
    staying = [each for each in own if each.number not in matched]

    # A number names a badge's key and history, so one that was ever given out stays taken.
    free = (n for n in count(1) if n not in before and n not in stored.ever_given)
    rows = []
    for entry in read.entries:
        old = matches.get(entry.row) or Character(next(free), entry.name, "", {})
        if old.number > HIGHEST_NUMBER:
            read.faults.add(entry.row, None, f"no badge number is left; {HIGHEST_NUMBER} is last")
            break
        kept = {key: value for key, value in old.values.items() if key not in read.used}
        alias = old.alias if old.name == entry.name and "alias" not in old.values else ""
        link = entry.link or old.link
        values = with_marks(kept | entry.values, entry.marks, read.used)
        rows.append(Character(old.number, entry.name, alias, values, link, old.replaces))
    rows = _with_aliases(read, rows, missing + staying)
    read.faults.refuse_if_any()
    return Merged(before, rows, missing, [replace(c, dropped=True) for c in dropped], staying)


def _matches(entries: list[Entry], known: list[Character]) -> dict[int, Character]:
    """By row. Links come first, so that two characters may even swap their names."""
    by_link = {each.link: each for each in known if each.link}
    matches = {entry.row: by_link[entry.link] for entry in entries if entry.link in by_link}
    linked = {each.number for each in matches.values()}
    in_play_last = sorted(known, key=lambda each: not each.dropped)
    by_name = {folded(each.name): each for each in in_play_last if each.number not in linked}
    for entry in entries:
        namesake = by_name.get(folded(entry.name))
        if entry.row not in matches and namesake and not (entry.link and namesake.link):
            matches[entry.row] = namesake
    return matches


def _with_aliases(
    read: Spreadsheet, rows: list[Character], others: list[Character]
) -> list[Character]:
    """Also refuses a name or an alias that another character has."""
    names = {folded(each.name): each for each in others}
    holders = {alias_key(each.alias): each for each in others}
    aliases = {}
    for entry, each in zip(read.entries, rows, strict=False):
        if other := names.get(folded(each.name)):
            cause = (
                f"the game has another {other.name} ({other.number}). Rename one of them;"
                " or, if they are the same, empty this row's link"
            )
            read.faults.add(entry.row, read.used["name"], cause)
        elif "alias" in each.values or ALIAS.cut(each.name) == each.name:
            alias = aliases[each.number] = each.values.get("alias", each.name)
            if (other := holders.setdefault(alias_key(alias), each)) is not each:
                column = read.used["alias" if "alias" in entry.values else "name"]
                read.faults.add(entry.row, column, f"{alias!r} is already {other.name}'s alias")

    # A shortened name that is in use stays with its holder.
    for each in sorted(rows, key=lambda each: not each.alias):
        if each.number not in aliases:
            alias, marks = each.alias or ALIAS.cut(each.name), count(each.number)
            while holders.setdefault(alias_key(alias), each) is not each:
                alias = ALIAS.ending_in(f"…{next(marks)}", each.name)
            aliases[each.number] = alias
    return [replace(each, alias=aliases[each.number]) for each in rows]
