"""Where the badge's files are, in a checkout and in an installed wheel."""

from pathlib import Path

import touche
from touche.rules import systems

PACKAGE = Path(touche.__file__).parent
_BUNDLE = PACKAGE.parent / "touche_bundle"
_ROOT = _BUNDLE if _BUNDLE.is_dir() else PACKAGE.parent.parent

BOARDS = _ROOT / "boards"
FIRMWARE = _ROOT / "firmware"  # boot.py, main.py and lib/
SYSTEMS = PACKAGE / "rules" / "systems"


def system_files(name: str) -> list[Path]:
    """The file of this name in each rule system's folder that has one, in the systems' order."""
    return [path for system in systems.FOLDERS if (path := SYSTEMS / system / name).exists()]


def badge_text_files() -> list[Path]:
    return sorted((PACKAGE / "ui" / "texts").glob("*.toml")) + system_files("texts.toml")
