"""A badge's identity and rules: read at a start, and replaced as part of a journal's commit.

The new file is written first, named after the serial number of the commit to come. It takes the
old one's place once that commit is made, which a start can tell from the journal.
"""

from __future__ import annotations

import os

from touche.rules.fields import merged
from touche.rules.system import HEALTH_SETTINGS
from touche.store.formats import HEADER, IDENTITY, RULES, Damaged, pack_entry
from touche.store.life import USUAL
from touche.store.reading import read_document

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.rules.requests import Values
    from touche.store.life import Life


def read_papers(life: Life) -> None:
    """Raises `Damaged` or `TooNew`."""
    try:
        for name in (IDENTITY, RULES):
            _adopt(life, name, read_document(life.folder + name))
    except OSError:
        raise Damaged("no identity, or no rules")


def _adopt(life: Life, name: str, document: Any) -> None:
    """What is large and rarely needed stays in the file."""
    if name == IDENTITY:
        del document["keys"]["locks"]
        document["monsters"] = bool(document.get("monsters"))
        life.identity = document
        return
    newest = document[0]
    plain: Values = {USUAL: {}}
    for system, presets in newest["systems"].items():
        if presets == plain:  # as most are: one object serves them all
            newest["systems"][system] = plain
    life.rulebooks = [newest] + [{"edition": book["edition"]} for book in document[1:]]
    defaults = {name: field[1] for name, field in HEALTH_SETTINGS.items()}
    life.field, life.health = newest["field"], merged(defaults, newest["common"])


def commit_with(life: Life, changes: Values, record: Values, name: str, document: Any) -> None:
    """Raises `OSError`."""
    path = "%s%s.%d" % (life.folder, name, life.journal.serial + 1)
    try:
        with open(path, "wb") as file:
            file.write(HEADER + pack_entry(document))
        life.commit(changes, record)
    finally:
        settle_papers(life)
    _adopt(life, name, document)


def settle_papers(life: Life) -> None:
    for name in os.listdir(life.folder):
        paper, _, serial = name.partition(".")
        if serial.isdigit() and int(serial) <= life.journal.serial:
            os.rename(life.folder + "/" + name, life.folder + "/" + paper)
        elif serial.isdigit():
            os.remove(life.folder + "/" + name)
