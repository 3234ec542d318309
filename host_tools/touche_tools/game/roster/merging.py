"""Works out who is who between a spreadsheet and a game, and gives out numbers and aliases."""

from dataclasses import dataclass, replace
from itertools import count

from touche_tools.game.cast import ALIAS, HIGHEST_NUMBER, Role, alias_key
from touche_tools.game.names import folded
from touche_tools.game.roster.faults import Cause
from touche_tools.game.roster.held import with_marks
from touche_tools.game.roster.rows import Entry, Spreadsheet
from touche_tools.game.roster.store import Character, Stored
from touche_tools.game.roster.titles import NUMBER
from touche_tools.game.roster.whole_cast import still_written, values_of
from touche_tools.language import _


@dataclass(frozen=True)
class Merged:
    before: dict[int, Character]  # what each of `rows` was, if anything; by its number now
    rows: list[Character]  # one for each of the spreadsheet's entries
    missing: list[Character]  # imported earlier, absent now, and kept
    dropped: list[Character]
    written: list[Character]  # those that stay the game file's

    def vacated(self) -> set[int]:
        """The numbers that characters have exchanged for the spreadsheet's."""
        return {old.number for number, old in self.before.items() if old.number != number}


def merge(read: Spreadsheet, written: list[Role], stored: Stored, drop_missing: bool) -> Merged:
    """Adds to `read.faults`, and means something only if there are none."""
    own = [
        Character(role.number, role.name, role.alias, values_of(role), replaces=role.name)
        for role in still_written(written, stored)
    ]
    # A badge's character may have been moved out of the game file and into the spreadsheet.
    known = {n: Character(n, name, ALIAS.cut(name), {}) for n, name in stored.on_badges.items()}
    known |= {each.number: each for each in own + stored.characters}
    matches = _matches(read.entries, known)
    matched = {each.number for each in matches.values()}

    absent = [c for c in stored.characters if c.number not in matched and not c.dropped]
    dropped = [c for c in absent if drop_missing and c.number not in stored.on_badges]
    gone = {each.number for each in dropped}
    missing = [each for each in absent if each.number not in gone]
    staying = [each for each in own if each.number not in matched]

    numbers = _numbers(read, matches, known, stored, missing + staying)
    rows, before = [], {}
    for entry, number in zip(read.entries, numbers, strict=False):
        old = matches.get(entry.row) or Character(number, entry.name, "", {})
        kept = {key: value for key, value in old.values.items() if key not in read.used}
        alias = old.alias if old.name == entry.name and "alias" not in old.values else ""
        link = entry.link or old.link
        values = with_marks(kept | entry.values, entry.marks, read.used)
        rows.append(Character(number, entry.name, alias, values, link, old.replaces))
        if entry.row in matches:
            before[number] = old
    rows = _with_aliases(read, rows, missing + staying)
    return Merged(before, rows, missing, [replace(c, dropped=True) for c in dropped], staying)


def _matches(entries: list[Entry], known: dict[int, Character]) -> dict[int, Character]:
    """By row. Links come first, so that two characters may even swap their names."""
    by_link = {each.link: each for each in known.values() if each.link}
    matches = {entry.row: by_link[entry.link] for entry in entries if entry.link in by_link}
    matches |= {entry.row: known[entry.edits] for entry in entries if entry.edits in known}
    linked = {each.number for each in matches.values()}
    in_play_last = sorted(known.values(), key=lambda each: not each.dropped)
    by_name = {folded(each.name): each for each in in_play_last if each.number not in linked}
    for entry in entries:
        namesake = by_name.get(folded(entry.name))
        if entry.row not in matches and namesake and not (entry.link and namesake.link):
            matches[entry.row] = namesake
    return matches


def _numbers(
    read: Spreadsheet,
    matches: dict[int, Character],
    known: dict[int, Character],
    stored: Stored,
    others: list[Character],
) -> list[int]:
    """One for each entry, while any are left.

    A number names a badge's key and history. So once a player has had a badge, no character
    changes its number, and none is given again.
    """
    are_fixed = any(number <= HIGHEST_NUMBER for number in stored.ever_given)
    unnumbered = [matches[e.row] for e in read.entries if e.row in matches and not e.number]
    holders = {each.number: each for each in (known.values() if are_fixed else others + unnumbered)}
    taken = known.keys() | stored.ever_given | {entry.number for entry in read.entries}
    free = (number for number in count(1) if number not in taken)
    numbers = []
    for entry in read.entries:
        old = matches.get(entry.row)
        number = old.number if old else next(free) if entry.number is None else 0
        if entry.number not in (None, number):
            if cause := _obstacle(entry.number, old if are_fixed else None, holders, stored):
                read.faults.add(entry.row, read.used[NUMBER], cause)
            number = entry.number
        if number > HIGHEST_NUMBER:
            said = _("no badge number is left; {number} is last").format(number=HIGHEST_NUMBER)
            read.faults.add(entry.row, None, said)
            break
        numbers.append(number)
    return numbers


def _obstacle(
    wanted: int, fixed: Character | None, holders: dict[int, Character], stored: Stored
) -> Cause | None:
    if fixed:
        rule = _("numbers cannot change once badges have been given out")
        said = _("{name} has number {number}").format(name=fixed.name, number=fixed.number)
        return Cause(f"{said}; {rule}", rule, cure=str(fixed.number))
    rule = _("another character has this number")
    if holder := holders.get(wanted):
        return Cause(_("{name} has number {number}").format(name=holder.name, number=wanted), rule)
    return Cause(rule) if wanted in stored.ever_given else None


def _with_aliases(
    read: Spreadsheet, rows: list[Character], others: list[Character]
) -> list[Character]:
    """Also refuses a name or an alias that another character has."""
    names = {folded(each.name): each for each in others}
    holders = {alias_key(each.alias): each for each in others}
    aliases = {}
    for entry, each in zip(read.entries, rows, strict=False):
        if other := names.get(folded(each.name)):
            cause = _(
                "the game has another {name} ({number}). Rename one of them;"
                " or, if they are the same, empty this row's link"
            ).format(name=other.name, number=other.number)
            read.faults.add(entry.row, read.used["name"], cause)
        elif "alias" in each.values or ALIAS.cut(each.name) == each.name:
            alias = aliases[each.number] = each.values.get("alias", each.name)
            if (other := holders.setdefault(alias_key(alias), each)) is not each:
                column = read.used["alias" if "alias" in entry.values else "name"]
                cause = _("{alias!r} is already {name}'s alias").format(
                    alias=alias, name=other.name
                )
                read.faults.add(entry.row, column, cause)

    # A shortened name that is in use stays with its holder.
    for each in sorted(rows, key=lambda each: not each.alias):
        if each.number not in aliases:
            alias, marks = each.alias or ALIAS.cut(each.name), count(each.number)
            while holders.setdefault(alias_key(alias), each) is not each:
                alias = ALIAS.ending_in(f"…{next(marks)}", each.name)
            aliases[each.number] = alias
    return [replace(each, alias=aliases[each.number]) for each in rows]
