"""Copies of a game's key, database and game file, made without being asked for."""

import io
import os
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from touche_tools.errors import UserError
from touche_tools.game import database, game_file, key_file
from touche_tools.game.database import Database
from touche_tools.language import _

FOLDER_NAME = "snapshots"
EVERY = timedelta(minutes=10)
_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"\d{8}-\d{6}(-\d{3})?")
_FILES = (key_file.FILE_NAME, game_file.FILE_NAME, database.FILE_NAME)
# Kept are the latest few, and the first of each of the latest hours and days. A name's first
# letters tell its hour and its day.
_KEPT = ((99, 5), (11, 6), (8, 7))
_UNFINISHED, _REPLACED = "unfinished-", "replaced-"
# A name is the laptop's time, which may go back. So this file in each snapshot counts them.
_SERIAL = "serial"


def listed(folder: Path) -> list[Path]:
    """In the order in which they were taken."""
    place = folder / FOLDER_NAME
    found = place.iterdir() if place.is_dir() else []
    snapshots = [path for path in found if _NAME.fullmatch(path.name)]
    return sorted(snapshots, key=lambda path: (_serial(path), path.name))


def take(opened: Database, folder: Path, now: datetime | None = None) -> Path:
    """A folder that only its owner may read. It gets its name only once it is whole."""
    try:
        (folder / FOLDER_NAME).mkdir(mode=0o700, exist_ok=True)
        unfinished = Path(tempfile.mkdtemp(prefix=_UNFINISHED, dir=folder / FOLDER_NAME))
        try:
            _copy_game(opened, folder, unfinished)
            serial = max(map(_serial, listed(folder)), default=0) + 1
            (unfinished / _SERIAL).write_text(str(serial), "ascii")
            path = unfinished.rename(_free_name(folder, "", now))
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)
    except OSError as error:
        raise UserError(
            _("Cannot keep a snapshot in {folder}: {cause}.").format(
                folder=folder, cause=error.strerror
            )
        ) from None
    _rotate(folder)
    return path


def take_if_due(opened: Database, folder: Path, now: datetime | None = None) -> Path | None:
    now = now or datetime.now()
    for last in listed(folder)[-1:]:
        if timedelta() <= now - datetime.strptime(last.name[:15], _STAMP) < EVERY:
            return None
    return take(opened, folder, now)


def zipped(opened: Database, folder: Path, name: str) -> bytes:
    """A snapshot to carry away. Unpacked, it is a game's folder with that name."""
    packed = io.BytesIO()
    try:
        with tempfile.TemporaryDirectory() as copy, ZipFile(packed, "w", ZIP_DEFLATED) as archive:
            _copy_game(opened, folder, Path(copy))
            for path in sorted(Path(copy).iterdir()):
                path.chmod(0o600)
                archive.write(path, f"{name}/{path.name}")
    except OSError as error:
        raise UserError(_("Cannot copy the game: {cause}.").format(cause=error.strerror)) from None
    return packed.getvalue()


def put_back(snapshot: Path, folder: Path) -> Path:
    """Returns where the files that it replaces are kept. Nothing else may be using the game."""
    _check(snapshot)
    try:
        (folder / FOLDER_NAME).mkdir(mode=0o700, parents=True, exist_ok=True)
        kept = _free_name(folder, _REPLACED)
        kept.mkdir(mode=0o700)
        present = [name for name in _FILES if (snapshot / name).exists()]
        for name in present:
            shutil.copy(snapshot / name, kept / f"{name}.new")
        # SQLite would apply the old database's unfinished transaction to the new one.
        for name in [*present, f"{database.FILE_NAME}-journal"]:
            if (folder / name).exists():
                os.replace(folder / name, kept / name)
        for name in present:
            os.replace(kept / f"{name}.new", folder / name)
    except OSError as error:
        raise UserError(
            _("Cannot put {snapshot} back: {cause}.").format(
                snapshot=snapshot, cause=error.strerror
            )
        ) from None
    return kept


def _copy_game(opened: Database, folder: Path, to: Path) -> None:
    opened.copy_to(to / database.FILE_NAME)
    for name in _FILES[:-1]:
        if (folder / name).exists():
            shutil.copy(folder / name, to)


def _serial(snapshot: Path) -> int:
    """One that has none, as the first release took them, is older than any that has."""
    try:
        return int((snapshot / _SERIAL).read_bytes())
    except (OSError, ValueError):
        return 0


def _check(snapshot: Path) -> None:
    path = snapshot / database.FILE_NAME
    if not path.is_file():
        raise UserError(
            _("{snapshot} is no snapshot: it has no {file_name}.").format(
                snapshot=snapshot, file_name=database.FILE_NAME
            )
        )
    key = key_file.read_key(snapshot)
    try:
        with closing(sqlite3.connect(path)) as connection:
            is_sound = connection.execute("PRAGMA quick_check").fetchone() == ("ok",)
            its_key = connection.execute("SELECT key_fingerprint FROM game").fetchone()
    except sqlite3.DatabaseError:
        is_sound, its_key = False, None
    if not is_sound or its_key != (key.fingerprint,):
        raise UserError(
            _("{snapshot} is damaged. Choose an earlier snapshot.").format(snapshot=snapshot)
        )


def _free_name(folder: Path, prefix: str, now: datetime | None = None) -> Path:
    name = prefix + (now or datetime.now()).strftime(_STAMP)
    taken = sorted((folder / FOLDER_NAME).glob(name + "*"))
    count = int(taken[-1].name[len(name) + 1 :] or 0) + 1 if taken else 0
    return folder / FOLDER_NAME / (f"{name}-{count:03}" if count else name)


def _rotate(folder: Path) -> None:
    snapshots, kept = listed(folder), set[Path]()
    for letters, count in _KEPT:
        firsts = {path.name[:letters]: path for path in reversed(snapshots)}
        kept.update(list(firsts.values())[:count])
    for path in set(snapshots) - kept:
        shutil.rmtree(path, ignore_errors=True)
