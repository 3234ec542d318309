"""Finds which column holds what."""

import re
from collections.abc import Collection

from touche_tools.game.names import folded
from touche_tools.game.roster.faults import Column, Faults
from touche_tools.game.roster.store import note_key
from touche_tools.game.roster.titles import Titles
from touche_tools.language import _

LINK = "link"
Meanings = dict[Column, str]  # the field of each column that is used
_JOINRPG_LINK = re.compile(r"/(\d+)/character/(\d+)", re.IGNORECASE)


def id_in(link: str) -> str | None:
    """JoinRPG's numbers of the game and the character, which outlive a change of address."""
    found = _JOINRPG_LINK.search(link)
    return f"{found[1]}/{found[2]}" if found else None


def columns_of(rows: list[list[str]], header: int) -> list[Column]:
    """Those that have a title, or anything under it."""
    names = rows[header] + [""] * (max(map(len, rows[header:])) - len(rows[header]))
    columns, body = [Column(index, title) for index, title in enumerate(names)], rows[header + 1 :]
    return [column for column in columns if column.title or any(map(column.cell, body))]


def find_meanings(rows: list[list[str]], header: int, titles: Titles, faults: Faults) -> Meanings:
    body = rows[header + 1 :]
    claims: dict[str, list[tuple[int, Column]]] = {}
    for column in columns_of(rows, header):
        # Some programs number a repeated title, as in "Персонаж.1".
        stem = titles.meaning(column.title.rstrip("0123456789"))
        if stem and stem[0] == "name" and any(id_in(column.cell(row)) for row in body):
            claims.setdefault(LINK, []).append((0, column))
        elif meaning := titles.meaning(column.title):
            claims.setdefault(meaning[0], []).append((meaning[1], column))

    used = {}
    for field, rivals in claims.items():
        lowest = min(rank for rank, _column in rivals)
        best = [column for rank, column in rivals if rank == lowest]
        used[field], *others = [each for each in best if any(map(each.cell, body))] or best[:1]
        if field == "name" and LINK in claims:
            continue  # JoinRPG exports its own name first, and then a field that repeats it
        for other in others:
            if any(other.cell(row) not in ("", used[field].cell(row)) for row in body):
                cause = _("column {column} also gives {field}; retitle one")
                faults.add(header + 1, other, cause.format(column=used[field], field=field))
    if "name" not in used:
        faults.add(header + 1, used.get(LINK), _("there are links, but no column of names"))
    return {column: field for field, column in used.items()}


def note_key_of(column: Column, columns: list[Column]) -> str:
    """Of two columns with one title, the later is told by its letters."""
    is_twin = any(each.name == column.name and each.index < column.index for each in columns)
    return note_key(f"{column.name} ({column.letters})" if is_twin else column.name)


def with_kept(found: Meanings, columns: list[Column], kept: Collection[str]) -> Meanings:
    """What is for the masters alone is used only if `kept` has its key, or its title's."""
    meanings = {column: key for column, key in found.items() if key != "faction"}
    wanted = {folded(key): key for key in kept}
    for column in columns:
        as_note = wanted.get(folded(note_key_of(column, columns)))
        if found.get(column) == "faction" and (as_note or "faction" in kept):
            meanings[column] = "faction"
        elif as_note and column not in found:
            meanings[column] = as_note
    return meanings
