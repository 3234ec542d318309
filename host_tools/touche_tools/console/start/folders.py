"""The laptop's folders, as a master looks through them for a game."""

import os
from dataclasses import dataclass
from pathlib import Path

import psutil

from touche_tools.game.database import has_begun
from touche_tools.game.game_file import FILE_NAME
from touche_tools.game.new_game import is_hidden

_MOST_LISTED = 500
_WHERE_STICKS_APPEAR = ("/media/", "/run/media/", "/Volumes/")


@dataclass(frozen=True)
class Listing:
    games: list[Path]
    others: list[Path]


def holds_a_game(folder: Path) -> bool:
    return os.path.lexists(folder / FILE_NAME)


def needs_start_page(folder: Path) -> bool:
    """A mistyped folder, or a game that has lost its file, is an error and no new game."""
    return folder.is_dir() and not holds_a_game(folder) and not has_begun(folder)


def listing(folder: Path) -> Listing:
    """Raises `OSError`."""
    inside = [each for each in folder.iterdir() if not is_hidden(each) and os.path.isdir(each)]
    inside.sort(key=lambda each: each.name.casefold())
    games = [each for each in inside if holds_a_game(each)]
    return Listing(games, [each for each in inside if each not in games][:_MOST_LISTED])


def places() -> list[Path]:
    """To look from: the user's own folder, and each stick or Windows drive."""
    drives = [Path(each.mountpoint) for each in psutil.disk_partitions()]
    return [Path.home()] + [
        each for each in drives if each.drive or str(each).startswith(_WHERE_STICKS_APPEAR)
    ]
