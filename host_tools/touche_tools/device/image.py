"""The files that make a board a badge, as they lie on its flash."""

import hashlib
import subprocess
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

import mpy_cross  # type: ignore[import-untyped]
from platformdirs import user_cache_path

from touche import bundle
from touche_tools.device import linker
from touche_tools.device.boards import Board
from touche_tools.device.bundle import pack_bundle
from touche_tools.device.linker.bytecode import unpadded, with_names
from touche_tools.device.linker.link import Linked, link
from touche_tools.device.linker.tracebacks import explain
from touche_tools.device.texts import text_files
from touche_tools.errors import UserError
from touche_tools.paths import FIRMWARE, PACKAGE

_ENTRY = "touche.badge.loop"
_BEFORE_THE_BUNDLE = ("touche.hardware.early", _ENTRY, "touche.bundle")
_HOST_ONLY = PACKAGE / "rules" / "skirmish" / "mastered"  # these rules need a master at a console
# Loaded on demand, but alive all day or in every fight, so their literals are cheaper as names.
_LINGERING = (
    "touche.bundle",
    "touche.hardware.st7789",
    "touche.ui.labels_",
    "touche.badge.activities.fight",
    "touche.badge.views._",
    "touche.rules.systems.touch",
    "touche.rules.systems.tactic",
    "touche.badge.views.tactic",
)
# What is called from outside, and what the firmware takes from a module that it loads by name.
_LOOKED_UP = (
    "prepare",
    "run",
    "mount",
    "resolve",
    "ACTIVITY",
    "SYSTEM",
    "VIEW",
    "last_page",
    "draw",
    "room_left",
)


def firmware_files(board: Board) -> dict[str, bytes]:
    """Flash paths and their contents: everything but a character's data."""
    return _bytecode() | _other_files(board)


def source_files(board: Board) -> dict[str, bytes]:
    """The same firmware as it was written, for CPython: it is too large for a badge's heap."""
    code = {f"/{path}": source for path, source in _sources().items()}
    code["/lib/__future__.py"] = (FIRMWARE / "lib" / "__future__.py").read_bytes()
    return code | _other_files(board)


def explained(console: str) -> str:
    """A badge's output, with its tracebacks pointing into the source."""
    return explain(console, linked_modules()) if "Traceback" in console else console


@cache
def _sources() -> dict[str, bytes]:
    paths = sorted(path for path in PACKAGE.rglob("*.py") if _HOST_ONLY not in path.parents)
    return {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}


@cache
def linked_modules() -> dict[str, Linked]:
    return link(_sources(), _ENTRY, _LOOKED_UP, _LINGERING)


def bundled_modules() -> list[str]:
    return [name for name in linked_modules() if name not in _BEFORE_THE_BUNDLE]


@cache
def _assets() -> dict[str, bytes]:
    files = {f"/{name}": (FIRMWARE / name).read_bytes() for name in ("boot.py", "main.py")}
    for asset in sorted(PACKAGE.rglob("*.bin")):
        files[f"/{asset.relative_to(PACKAGE.parent).as_posix()}"] = asset.read_bytes()
    files |= text_files()
    build = hashlib.sha256(repr((files, _sources(), _tools())).encode()).hexdigest()[:12]
    return files | {"/touche/version": f"{version('touche')}+{build}".encode()}


def _tools() -> list[object]:
    """What turns the sources into bytecode."""
    paths = [
        Path(__file__),
        Path(__file__).with_name("bundle.py"),
        *sorted(Path(linker.__file__).parent.glob("*.py")),
    ]
    return [version("mpy-cross"), *(path.read_bytes() for path in paths)]


def _other_files(board: Board) -> dict[str, bytes]:
    return _assets() | {"/board.json": board.model_dump_json(exclude_none=True).encode()}


@cache
def _bytecode() -> dict[str, bytes]:
    """Linking takes seconds, so the result is kept under a digest of all that went into it."""
    inputs = (_sources(), _tools())
    folder = user_cache_path("touche") / "firmware"
    archive = folder / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()}.zip"
    if not archive.exists():
        folder.mkdir(parents=True, exist_ok=True)
        # Built aside and renamed, so that a parallel run never reads half a file.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            built = Path(scratch, archive.name)
            with ZipFile(built, "w") as files:
                for path, content in _compiled().items():
                    files.writestr(path, content)
            built.replace(archive)
    with ZipFile(archive) as files:
        return {f"/{name}": files.read(name) for name in files.namelist()}


def _compiled() -> dict[str, bytes]:
    files, bundled = {}, {}
    for name, linked in linked_modules().items():
        bytecode = bytecode_of(linked)
        if name in _BEFORE_THE_BUNDLE:
            files[name.replace(".", "/") + ".mpy"] = bytecode
        else:
            bundled[name] = bytecode
    return files | {bundle.FILE: pack_bundle(bundled)}


def bytecode_of(linked: Linked) -> bytes:
    bytecode = compile_module(linked.label, linked.padded_text.encode())
    return with_names(unpadded(bytecode, linked.padded), linked.interned)


def compile_module(name: str, source: bytes) -> bytes:
    """MicroPython bytecode for `source`; tracebacks call it `name`."""
    with tempfile.TemporaryDirectory() as scratch:
        given, built = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        given.write_bytes(source)
        command = [mpy_cross.mpy_cross, "-s", name, "-o", built, given]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode:
            cause = result.stderr.decode(errors="replace").replace(str(given), name).strip()
            raise UserError(f"MicroPython cannot compile {name}:\n{cause}")
        return built.read_bytes()
