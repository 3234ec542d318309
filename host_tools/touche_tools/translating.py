"""Brings each named folder's `ru.po` up to date: python -m touche_tools.translating FOLDER…"""

import ast
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from touche_tools import cli
from touche_tools.cli.localising import help_texts
from touche_tools.language import RUSSIAN, Forms, catalogue, read_po

_MARKS = {"_": 1, "N_": 1, "ngettext": 2}  # how many arguments are the message


def messages_in(folder: Path) -> set[Forms]:
    """Of its own files, and not of the folders within it."""
    texts = [path.read_text("utf-8") for path in folder.glob("*.py")]
    trees = [ast.parse(text) for text in texts if "touche_tools.language" in text]
    found = {forms for tree in trees for node in ast.walk(tree) if (forms := _marked(node))}
    if folder.resolve() == Path(cli.__file__).resolve().parent:
        found |= {(text,) for text in help_texts(cli.app)}
    return found


def _marked(node: ast.AST) -> Forms:
    """Babel's own extractor does not look inside an f-string."""
    if not isinstance(node, ast.Call) or not isinstance(node.func, ast.Name):
        return ()
    given = node.args[: _MARKS.get(node.func.id, 0)]
    return tuple(str(each.value) for each in given if isinstance(each, ast.Constant))


def update(folder: Path) -> list[Forms]:
    """Returns what has no Russian yet. Another folder's Russian for a message is taken over."""
    path = folder / "ru.po"
    known = catalogue() | (read_po(path) if path.exists() else {})
    entries = {english: known.get(english, ()) for english in messages_in(folder)}
    write(path, entries)
    return sorted(english for english, forms in entries.items() if not (forms and all(forms)))


def write(path: Path, entries: dict[Forms, Forms]) -> None:
    """Sorted, and with no dates or line numbers, so that it changes only with its messages."""
    if not entries:
        path.unlink(missing_ok=True)
        return
    messages = Catalog(RUSSIAN)
    for english, forms in sorted(entries.items()):
        if len(english) > 1:
            messages.add(english, forms or ("", "", "")).flags.clear()
        else:
            messages.add(english[0], forms[0] if forms else "").flags.clear()
    with path.open("wb") as file:
        write_po(file, messages, width=0, omit_header=True)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        for lacking in update(Path(name)):
            print(f"{Path(name, 'ru.po')}: no Russian for: {lacking[0]}")
