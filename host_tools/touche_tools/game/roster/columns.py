"""Finds which column holds what."""

import re
from dataclasses import dataclass

from touche_tools.game.roster.faults import Faults
from touche_tools.game.roster.titles import Titles

LINK = "link"
_JOINRPG_LINK = re.compile(r"/(\d+)/character/(\d+)", re.IGNORECASE)


@dataclass(frozen=True)
class Column:
    index: int
    title: str

    def __str__(self) -> str:
        letters, rest = "", self.index + 1
        while rest:
            rest, digit = divmod(rest - 1, 26)
            letters = chr(ord("A") + digit) + letters
        return f"{letters} {' '.join(self.title.split())!r}" if self.title else letters

    def cell(self, row: list[str]) -> str:
        return row[self.index] if self.index < len(row) else ""


def id_in(link: str) -> str | None:
    """JoinRPG's numbers of the game and the character, which outlive a change of address."""
    found = _JOINRPG_LINK.search(link)
    return f"{found[1]}/{found[2]}" if found else None


def find_columns(
    rows: list[list[str]], header: int, titles: Titles, faults: Faults
) -> tuple[dict[str, Column], list[Column]]:
    """The columns that are used, by field, and those that are ignored."""
    body = rows[header + 1 :]
    names = rows[header] + [""] * (max(map(len, rows[header:])) - len(rows[header]))
    columns = [Column(index, title) for index, title in enumerate(names)]
    filled = {column for column in columns if any(column.cell(row) for row in body)}
    claims: dict[str, list[tuple[int, Column]]] = {}
    for column in columns:
        # Some programs number a repeated title, as in "Персонаж.1".
        stem = titles.meaning(column.title.rstrip("0123456789"))
        if stem and stem[0] == "name" and any(id_in(column.cell(row)) for row in body):
            claims.setdefault(LINK, []).append((0, column))
        elif meaning := titles.meaning(column.title):
            claims.setdefault(meaning[0], []).append((meaning[1], column))

    used = {}
    for field, rivals in claims.items():
        best = [column for rank, column in rivals if rank == min(rank for rank, _ in rivals)]
        used[field], *others = [column for column in best if column in filled] or best[:1]
        if field == "name" and LINK in claims:
            continue  # JoinRPG exports its own name first, and then a field that repeats it
        for other in others:
            if all(other.cell(row) in ("", used[field].cell(row)) for row in body):
                continue
            faults.add(header + 1, other, f"column {used[field]} also gives {field}; retitle one")
    if "name" not in used:
        faults.add(header + 1, used.get(LINK), "there are links, but no column of names")
    ignored = [c for c in columns if c not in used.values() and (c.title or c in filled)]
    return used, ignored
