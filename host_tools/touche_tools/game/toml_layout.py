"""Changes the values in a game file's text, and leaves its comments and its layout alone."""

import json
import re
from copy import deepcopy
from difflib import SequenceMatcher
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import AoT, Array, InlineTable, Item, Table

Place = tuple[str | int, ...]  # keys, and places in lists from 0

_WITH_HEADINGS = ("systems", "contests", "monsters")  # each of their entries has one
_LISTS_WITH_HEADINGS = ("characters", "states", "results")

# To tomlkit the comments above a heading end the table before it, so a new key would go below them,
# and they would be deleted with the wrong table. While it works they are folded into the heading.
_FOLD = "\x85"
_ABOVE_A_HEADING = re.compile(r"^((?:[ \t]*+\n)*+(?:[ \t]*+#.*\n)*+)([ \t]*\[.*)$", re.MULTILINE)
_FOLDED = re.compile(rf"^(.*?) #{_FOLD}(.*)$", re.MULTILINE)


def rewritten(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`text` holds the values `old`; the answer holds `new`."""
    document = tomlkit.parse(_ABOVE_A_HEADING.sub(_folded, text.removesuffix("\n") + "\n"))
    _change_table(document, (), old, new)
    changed = _FOLDED.sub(_unfolded, document.as_string())
    return re.sub(r"\n{3,}", "\n\n", changed) if "\n\n\n" not in text else changed


def _folded(found: re.Match[str]) -> str:
    above, heading = found.groups()
    return heading + f" #{_FOLD}" + above.replace("\n", _FOLD)


def _unfolded(found: re.Match[str]) -> str:
    heading, above = found.groups()
    return above.replace(_FOLD, "\n") + heading


def _at(document: TOMLDocument, place: Place) -> Any:
    """Looked up anew for each change: tomlkit's view of a table in several parts goes stale."""
    item: Any = document
    for key in place:
        item = item[key]
    return item


def _change(document: TOMLDocument, place: Place, old: Any, new: Any) -> None:
    item = _at(document, place)
    if old == new:
        return
    if isinstance(item, AoT | Array) and _are_tables(old) and _are_tables(new):
        _change_rows(document, place, old, new)
    elif isinstance(old, dict) and isinstance(new, dict) and not isinstance(item, InlineTable):
        _change_table(document, place, old, new)
        if not new and _vanishes(document, place):
            _at(document, place[:-1])[place[-1]] = _table({}, place)
    else:
        fresh = _inline(new) if isinstance(item, InlineTable) else _fresh(new, place)
        _at(document, place[:-1])[place[-1]] = fresh


def _vanishes(document: TOMLDocument, place: Place) -> bool:
    """An empty table does, if it was named only in the headings of the tables that it held."""
    try:
        _at(tomlkit.parse(document.as_string()), place)
    except KeyError:
        return True
    return False


def _change_table(document: TOMLDocument, place: Place, old: Any, new: Any) -> None:
    others = [(was, now) for was, now in zip(old, new, strict=False) if was != now]
    if len(others) == 1 and others[0][0] not in new and others[0][1] not in old:
        old = _rename(_at(document, place), old, *others[0])
    for key, value in new.items():
        if key in old:
            _change(document, (*place, key), old[key], value)
        else:
            _at(document, place)[key] = _fresh(value, (*place, key))
    for key in old.keys() - new.keys():
        del _at(document, place)[key]


def _rename(table: Any, values: dict[str, Any], was: str, now: str) -> dict[str, Any]:
    """It keeps its comments and its place, which may be its place in a badge's menu."""
    if not isinstance(table, Table):
        return values
    for key in list(values)[list(values).index(was) :]:
        item = table.item(key)
        del table[key]
        table[now if key == was else key] = item
    return {now if key == was else key: value for key, value in values.items()}


def _change_rows(document: TOMLDocument, place: Place, old: Any, new: Any) -> None:
    before, after = ([json.dumps(row, sort_keys=True) for row in each] for each in (old, new))
    rows = _at(document, place)
    written = dict(zip(before, rows, strict=True))  # a row that moves takes its comments along
    steps = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for _verb, start, end, first, last in reversed(steps):
        for at in reversed(range(start + last - first, end)):
            del rows[at]
        for at, row in enumerate(new[first:last], start):
            if at < end:
                _change(document, (*place, at), old[at], row)
            elif isinstance(rows, AoT):
                moved = written.get(after[first + at - start])
                rows.insert(at, _table(row, (*place, at)) if moved is None else deepcopy(moved))
            else:
                rows.insert(at, _inline(row))


def _are_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(it, dict) for it in value)


def _fresh(value: Any, place: Place) -> Item:
    """Laid out as the templates are."""
    is_entry = len(place) == 2 and place[0] in _WITH_HEADINGS
    if isinstance(value, dict) and (len(place) == 1 or is_entry or "presets" in place[2:3]):
        return _table(value, place)
    if _are_tables(value) and place[-1] in _LISTS_WITH_HEADINGS:
        return AoT([_table(row, (*place, at)) for at, row in enumerate(value)])
    item = _inline(value)
    if isinstance(item, Array) and _are_tables(value):
        item.multiline(True)
    return item


def _table(values: dict[str, Any], place: Place) -> Table:
    table = tomlkit.table()
    for key, value in values.items():
        table[key] = _fresh(value, (*place, key))
    if not table.is_super_table():
        table.trivia.indent = "\n"
    return table


def _inline(value: Any) -> Item:
    item: Item = tomlkit.value(_written(value))
    return item


def _written(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_written(it)}" for key, it in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    item: Item = tomlkit.item(value)
    return item.as_string()
