"""Reads a cell that lists abilities, items, conditions or gear, such as "меч, зелье x2"."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from touche.rules.fields import Invalid
from touche_tools.game.cast import ABILITY_NAME, MOST_ABILITIES
from touche_tools.game.game_file import Game
from touche_tools.game.names import cleaned, folded, spelled
from touche_tools.game.roster import cells
from touche_tools.game.roster.faults import BadCell, Cause
from touche_tools.game.roster.held import Mark
from touche_tools.game.skirmish.armoury import KIT, Armoury
from touche_tools.game.text_fields import Name
from touche_tools.language import _

HELD = ("items", "abilities", "conditions")  # a word of these may stand in any list's column
KEYS = (*HELD, *KIT)
_COUNTABLE = ("items", "weapons")
_PART = re.compile(r"(?:\([^()\n]*\)|[^,;|\r\n])+")  # a comma within brackets parts nothing
_COUNTED = (
    re.compile(r"(?P<name>.+?)\s*(?:\s[xх]|[×*:(]|\s)\s*(?P<count>[0-9]{1,2})(?: ?шт\.?)?\)?"),
    re.compile(r"(?P<count>[0-9]{1,2})\s*(?:[xх]\s|[×*]|\s)\s*(?P<name>.+)"),
)
PLAIN_COUNT = re.compile(r"\s*(?:\s[xх]|[×*])\s*[0-9]{1,2}$")  # "Colt 45" is no count


class Listed(NamedTuple):
    names: list[str]
    others: Counter[Mark]  # what belongs to another list, as an item in a column of weapons does


def parts_of(text: str) -> list[str]:
    return [part for each in _PART.findall(text) if (part := cleaned(each))]


def word_in(key: str, part: str) -> str:
    """What a part of a cell names, should the game not know it."""
    return part if key in ("abilities", "conditions") else PLAIN_COUNT.sub("", part) or part


class ListReader:
    def __init__(self, game: Game | None) -> None:
        """With no game, any word passes for an ability."""
        self._has_game = game is not None
        self._armoury = game.armoury if game else Armoury()
        self.known: dict[str, Collection[str]] = {key: self._armoury.stock(key) for key in KIT}
        self.known["abilities"] = game.abilities if game else ()
        self.known["items"] = game.own.items if game else ()
        self.known["conditions"] = game.own.conditions if game else ()

    def meant(self, key: str, word: str) -> Mark | None:
        """The thing that `word` names in a column of `key`, as the game file spells it."""
        spellings = ((each, spelled(word, self.known[each])) for each in (key, *HELD))
        return next((Mark(each, name) for each, name in spellings if name), None)

    def read(self, key: str, text: str) -> Listed:
        """Raises `Invalid`."""
        listed, causes = Listed([], Counter()), []
        is_one_name = text in self.known[key]
        if folded(text) in cells.NOTHING and not is_one_name:
            return listed
        for part in [text] if is_one_name else parts_of(text):
            mark, count = self._counted(key, part)
            if mark is None:
                causes.append(self._unknown(key, word_in(key, part)))
            elif mark.of_list == key:
                listed.names.extend([mark.name] * count)
            else:
                listed.others[mark] += count
        if key == "abilities":
            causes += _faults_of_abilities(listed.names, len(causes))
        if causes:
            raise BadCell(*dict.fromkeys(causes))
        if key in KIT:
            self._check_gear(key, listed.names)
        return listed

    def _counted(self, key: str, part: str) -> tuple[Mark | None, int]:
        if not self._has_game and key == "abilities":
            return Mark(key, cells.label(part, Name(ABILITY_NAME.most_letters))), 1
        if mark := self.meant(key, part):
            return mark, 1
        for found in filter(None, (pattern.fullmatch(part) for pattern in _COUNTED)):
            if (mark := self.meant(key, found["name"])) and mark.of_list in _COUNTABLE:
                return mark, int(found["count"])
        return None, 0

    def _unknown(self, key: str, word: str) -> Cause:
        section = "armours" if key == "armour" else key
        said = _("{word!r} is not in the game file's [{section}]")
        rule = _("the rules lack {word!r}").format(word=word)
        return Cause(said.format(word=word, section=section), rule, word)

    def _check_gear(self, key: str, names: list[str]) -> None:
        try:
            self._armoury.kit({key: names}, "")
        except Invalid as error:
            raise Invalid(str(error).removeprefix(f".{key}: ")) from None


def _faults_of_abilities(names: list[str], unknown: int) -> list[Cause]:
    causes = []
    if len({folded(name) for name in names}) < len(names):
        causes.append(Cause(_("an ability is named twice")))
    if (count := len(names) + unknown) > MOST_ABILITIES:
        rule = _("a character has at most {most} abilities").format(most=MOST_ABILITIES)
        causes.append(Cause(_("{rule}, not {count}").format(rule=rule, count=count), rule))
    return causes
