"""`python -m touche_tools.sim.tour DIR [--board NAME] [--lang ru|en] [--chapter NAME] [--docs]`"""

import argparse
import sys
from pathlib import Path

from touche.ui.language import LANGUAGES
from touche_tools.device.boards import load_board
from touche_tools.errors import UserError
from touche_tools.paths import BOARDS
from touche_tools.sim.tour.chapters import CHAPTERS, walk
from touche_tools.sim.tour.sheets import GUIDE, MASTERS_GUIDE, RULES, contact_sheet, save
from touche_tools.sim.tour.stroll import Shots

_DOCS_BOARD = "t-display"


def main() -> None:
    boards = sorted(path.stem for path in BOARDS.glob("*.toml"))
    parser = argparse.ArgumentParser(
        prog="python -m touche_tools.sim.tour",
        description="Makes contact sheets of a badge's screens.",
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--board", choices=boards, help="instead of every board")
    parser.add_argument("--lang", choices=LANGUAGES, help="instead of both languages")
    part = parser.add_mutually_exclusive_group()
    part.add_argument("--chapter", choices=CHAPTERS, nargs="+", help="instead of the whole tour")
    part.add_argument("--docs", action="store_true", help="write the pictures of docs/ instead")
    options = parser.parse_args()
    if options.board or options.docs:
        boards = [options.board or _DOCS_BOARD]
    options.folder.mkdir(parents=True, exist_ok=True)
    for board in boards:
        for language in [options.lang] if options.lang else LANGUAGES:
            shots: Shots = {}
            try:
                walk(options.chapter or CHAPTERS, load_board(board), language, shots)
            finally:
                if shots and not options.docs:
                    save(contact_sheet(shots), options.folder / f"{board}-{language}.png")
            if options.docs:
                _save_for_docs(shots, options.folder, language)
            print(f"{board}, {language}: {len(shots)} screens")


def _save_for_docs(shots: Shots, folder: Path, language: str) -> None:
    for name in {*GUIDE, *RULES}:
        save(shots[name], folder / f"{name}.{language}.png")
    masters = {name: shots[name] for name in MASTERS_GUIDE}
    save(contact_sheet(masters, columns=3), folder / f"master.{language}.png")
    if language == "en":
        save(contact_sheet(shots), folder / "screens.png")


if __name__ == "__main__":
    try:
        main()
    except (OSError, UserError) as error:
        sys.exit(str(error))
