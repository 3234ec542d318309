"""Reads `data/`."""

import json
from pathlib import Path
from zipfile import ZipFile

DATA = Path(__file__).with_name("data")


def recorded(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def firmware():
    """The released image for a T-Display."""
    return _files("firmware.zip", "")


def flash(name):
    """What this badge had stored: count, captain, doctor, baroness or master."""
    return _files("flash.zip", f"{name}/")


def unpack_game(folder):
    with ZipFile(DATA / "game.zip") as archive:
        archive.extractall(folder)
    return folder


def _files(name, prefix):
    with ZipFile(DATA / name) as archive:
        paths = (path for path in archive.namelist() if path.startswith(prefix))
        return {"/" + path.removeprefix(prefix): archive.read(path) for path in paths}
