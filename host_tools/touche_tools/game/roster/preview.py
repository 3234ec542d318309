"""What importing a draft would do: its faults by cause, each with a likely cure, or its changes."""

import re
import textwrap
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import NamedTuple

from touche_tools.errors import UserError
from touche_tools.game.cast import ABILITY_NAME
from touche_tools.game.names import cleaned, folded
from touche_tools.game.own.vocabulary import NAME
from touche_tools.game.roster import lists
from touche_tools.game.roster.draft import Draft
from touche_tools.game.roster.faults import Column, Fault
from touche_tools.game.roster.importing import Changes, changes_of, check_fit
from touche_tools.game.roster.merging import merge
from touche_tools.game.roster.spreadsheet import no_characters
from touche_tools.game.roster.store import stored_in
from touche_tools.game.roster.titles import OF_OWN_RULES
from touche_tools.language import _

MOST_GROUPS = 40  # of each kind; the rest come up as these are mended
_REMARK = re.compile(r"\(.*?\)|[(),;|]")
_ALIKE = 0.8  # as "swords" is to "sword"


class Suggestion(NamedTuple):
    name: str
    section: str  # of the game file
    is_known: bool


@dataclass
class Group:
    """The faults that have one cause."""

    key: str  # the same in the next preview
    faults: list[Fault] = field(default_factory=list)

    @property
    def rows(self) -> list[int]:
        return sorted({fault.row for fault in self.faults})

    @property
    def column(self) -> Column | None:
        return self.faults[0].column

    @property
    def word(self) -> str:
        return self.faults[0].cause.word

    @property
    def cause(self) -> str:
        first = self.faults[0].cause
        return first.rule if len({fault.cause.text for fault in self.faults}) > 1 else first.text

    @property
    def curable(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.cause.cure is not None]


class Preview:
    """It stores nothing. It can be accepted if it has `changes`."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.game = draft, draft.game()
        self.faults: list[Fault] = []
        self.remarks: list[str] = []
        self.characters: set[int] = set()  # their rows
        self.has_missing = False  # whether the game has imported characters that the table lacks
        self.obstacle: str | None = None  # that lies in no one cell
        self.changes: Changes | None = None
        self._lists = lists.ListReader(self.game)
        try:
            self._look()
        except UserError as error:
            self.obstacle = str(error)
        groups = _grouped(self.faults)
        self.words = [group for group in groups if group.word][:MOST_GROUPS]
        self.others = [group for group in groups if not group.word][:MOST_GROUPS]
        self.unlisted = len(groups) - len(self.words) - len(self.others)

    def suggestion(self, group: Group) -> Suggestion:
        """For an unknown word: a known one like it, or else a name that a badge has room for."""
        key = self._key_of(group)
        bare = lists.PLAIN_COUNT.sub("", cleaned(_REMARK.sub(" ", group.word))) or group.word
        known = {
            folded(name): name for each in (*lists.HELD, key) for name in self._lists.known[each]
        }
        for close in get_close_matches(folded(bare), known, 1, _ALIKE):
            if meant := self._lists.meant(key, known[close]):
                return Suggestion(meant.name, meant.of_list, True)
        section = key if key in lists.HELD else "items"
        room = (ABILITY_NAME if section == "abilities" else NAME).most_letters
        return Suggestion(_shortened(bare, room), section, False)

    def settle_word(self, group: Group, name: str, section: str) -> None:
        """Puts `name` in the word's place, and into `section` unless the game has it already."""
        if name and not self._lists.meant(self._key_of(group), name):
            self.draft.add_word(name, section)
        for fault in group.faults:
            if fault.column and folded(name) != folded(group.word):
                self.draft.replace_word(fault.row, fault.column, group.word, name)

    def cure(self, group: Group) -> None:
        for fault in group.faults:
            if fault.column and fault.cause.cure is not None:
                self.draft.mend(fault.row, fault.column, fault.cause.cure)

    def _look(self) -> None:
        draft, game, stored = self.draft, self.game, stored_in(self.draft.folder)
        read = draft.read(game)
        merged = merge(read, game.cast, stored, draft.drops_missing)
        self.faults, self.remarks = read.faults.found, read.remarks
        if not game.own.hits and any(folded(c.title) in OF_OWN_RULES["hits"] for c in read.ignored):
            self.remarks.append(_("This game's rules have no hits, so their column is not used."))
        self.has_missing = bool(merged.missing)
        self.characters = {entry.row for entry in read.entries}
        if self.faults:
            return
        if not read.entries:
            raise UserError(no_characters(draft.file_name, draft.header))
        check_fit(merged, game, stored)
        self.changes = changes_of(merged, game, stored)

    def _key_of(self, group: Group) -> str:
        assert group.column, "a word stands in a cell"
        return self.draft.meanings[group.column]


def _grouped(faults: list[Fault]) -> list[Group]:
    """The commonest first."""
    groups: dict[str, Group] = {}
    for fault in faults:
        cause, letters = fault.cause, fault.column.letters if fault.column else ""
        key = folded(cause.word or f"{letters}: {cause.rule or cause.text}")
        groups.setdefault(key, Group(key)).faults.append(fault)
    return sorted(groups.values(), key=lambda group: -len(group.faults))


def _shortened(name: str, room: int) -> str:
    """To whole words, and not to a preposition."""
    if len(name) <= room:
        return name
    first, *_rest = textwrap.wrap(name, room)
    return re.sub(r"(?: \S{1,2})+$", "", first)
