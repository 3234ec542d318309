"""Finds characters by what a master types."""

import re
from collections.abc import Iterable

from touche_tools.game.cast import HIGHEST_NUMBER, Role
from touche_tools.game.names import folded

_MARKED_NUMBER = re.compile(r"(?<!\S)[#№]\s*(?=[0-9]+(?!\S))")


class Search:
    def __init__(self, text: str) -> None:
        self._phrase = folded(text)
        self._words = folded(_MARKED_NUMBER.sub("#", text)).split()

    def finds(self, role: Role, wearing: str | None = None, *, in_notes: bool = False) -> bool:
        """Each word is its number, or a part of its name, its alias or its monster's name.

        `in_notes` also looks at its faction and notes. A short number must stand alone there, or
        every telephone would have it.
        """
        if not self._words:
            return True
        names = folded(f"{role.name} {role.alias} {wearing or ''}")
        notes = folded(" ".join([role.faction, *role.notes.values()])) if in_notes else ""
        return all(
            _is_number(word, role) or word in names or _is_in_note(word, notes)
            for word in self._words
        )

    def notes_found(self, role: Role) -> list[str]:
        """The titles of those that have any of the words."""
        return [
            title
            for title, text in role.notes.items()
            if any(_is_in_note(word, folded(text)) for word in self._words)
        ]

    def rank(self, role: Role) -> int:
        """Lower for a surer match: the number, the whole name, a part of the name, any other."""
        if not self._words:
            return 0
        name = folded(role.name)
        signs = [_is_number(self._words[0], role), self._phrase == name, self._phrase in name, True]
        return signs.index(True)

    def meant(self, cast: Iterable[Role]) -> list[Role]:
        """The surest matches. A bare number never means a digit in somebody's name."""
        found = [role for role in cast if self._words and self.finds(role)]
        if self._phrase.isdigit():
            found = [r for r in found if _is_number(self._phrase, r) or r.name == self._phrase]
        best = min(map(self.rank, found), default=0)
        return [role for role in found if self.rank(role) == best]


def _is_number(word: str, role: Role) -> bool:
    return word.removeprefix("#").lstrip("0") == str(role.number)


def _is_in_note(word: str, note: str) -> bool:
    if word.isdigit() and len(word) <= len(str(HIGHEST_NUMBER)):
        return word in note.split()
    return word in note


def factions_of(cast: Iterable[Role]) -> dict[str, list[Role]]:
    """Each faction's members, under the first of its spellings."""
    spellings: dict[str, str] = {}
    members: dict[str, list[Role]] = {}
    for role in cast:
        for name in {spellings.setdefault(folded(each), each) for each in role.factions}:
            members.setdefault(name, []).append(role)
    return {name: members[name] for name in sorted(members, key=folded)}
