"""The files that make a board a badge, as they lie on its flash."""

import hashlib
import tempfile
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from platformdirs import user_cache_path

from touche import bundle
from touche_tools.device import linker, system_index
from touche_tools.device.boards import Board
from touche_tools.device.bundle import pack_bundle
from touche_tools.device.linker.bytecode import bytecode_of
from touche_tools.device.linker.link import Linked, link, link_alone
from touche_tools.device.linker.sections import Section
from touche_tools.device.linker.tracebacks import explain
from touche_tools.device.sections import SECTIONS
from touche_tools.device.texts import text_files
from touche_tools.paths import FIRMWARE, PACKAGE

ENTRY = "touche.badge.app"  # main.py calls its `run`; what it imports at its top is the core
_EARLY = "touche.hardware.early"  # and before that, this one's `prepare`

Files = Mapping[str, bytes]  # by their paths on the flash


def firmware_files(board: Board, changes: Files | None = None) -> dict[str, bytes]:
    """Flash paths and their contents: everything but a character's data.

    `changes` add or replace files; a source such as `/touche/ui/qr.py` is linked with the rest.
    """
    changed_sources, others = _divide(changes or {})
    linked = _cached(_sources(changed_sources)) if changed_sources else _bytecode()
    return linked | _other_files(board) | others


def source_files(board: Board, changes: Files | None = None) -> dict[str, bytes]:
    """The same firmware as it was written, for CPython: it is too large for a badge's heap."""
    changed_sources, others = _divide(changes or {})
    code = {f"/{path}": source for path, source in _sources(changed_sources).items()}
    code["/lib/__future__.py"] = (FIRMWARE / "lib" / "__future__.py").read_bytes()
    return code | _other_files(board) | others


def explained(console: str) -> str:
    """A badge's output, with its tracebacks pointing into the source."""
    return explain(console, _units()) if "Traceback" in console else console


def linked_files(
    sources: Mapping[str, bytes] | None = None,
    without: Collection[str] = (),
    sections: Sequence[Section] = SECTIONS,
) -> dict[str, bytes]:
    """The bytecode alone, linked afresh. `without` leaves out some of the linker's passes."""
    sources = sources or _sources({})
    units = link(sources, ENTRY, ["run"], without, sections) | {
        _EARLY: link_alone(sources, _EARLY, "prepare")
    }
    with ThreadPoolExecutor() as pool:
        compiled = dict(zip(units, pool.map(bytecode_of, units.values()), strict=True))
    files = {f"/{name.replace('.', '/')}.mpy": compiled.pop(name) for name in (_EARLY, ENTRY)}
    return files | {f"/touche/{bundle.FILE}": pack_bundle(compiled, units)}


def _divide(changes: Files) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The package's sources, as `_sources` names them, and the other files."""
    code = {path for path in changes if path.startswith("/touche/") and path.endswith(".py")}
    others = {path: content for path, content in changes.items() if path not in code}
    return {path[1:]: changes[path] for path in sorted(code)}, others


def _sources(changed: Mapping[str, bytes]) -> dict[str, bytes]:
    return _written() | dict(changed)


@cache
def _written() -> dict[str, bytes]:
    paths = sorted(PACKAGE.rglob("*.py"))
    written = {path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes() for path in paths}
    return written | {system_index.PATH: system_index.index_source()}


@cache
def _units() -> list[Linked]:
    sources = _sources({})
    return [
        *link(sources, ENTRY, ["run"], (), SECTIONS).values(),
        link_alone(sources, _EARLY, "prepare"),
    ]


@cache
def _assets() -> dict[str, bytes]:
    files = {f"/{name}": (FIRMWARE / name).read_bytes() for name in ("boot.py", "main.py")}
    for asset in sorted(PACKAGE.rglob("*.bin")):
        files[f"/{asset.relative_to(PACKAGE.parent).as_posix()}"] = asset.read_bytes()
    files |= text_files()
    build = hashlib.sha256(repr((files, _written(), _tools())).encode()).hexdigest()[:12]
    return files | {"/touche/version": f"{version('touche')}+{build}".encode()}


def _tools() -> list[object]:
    """What turns the sources into bytecode."""
    paths = [
        Path(__file__),
        Path(__file__).with_name("bundle.py"),
        Path(__file__).with_name("sections.py"),
        *sorted(Path(linker.__file__).parent.glob("*.py")),
    ]
    return [version("mpy-cross"), *(path.read_bytes() for path in paths)]


def _other_files(board: Board) -> dict[str, bytes]:
    return _assets() | {"/board.json": board.model_dump_json(exclude_none=True).encode()}


@cache
def _bytecode() -> dict[str, bytes]:
    return _cached(_sources({}))


def _cached(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Linking takes seconds, so the result is kept under a digest of all that went into it."""
    folder = user_cache_path("touche") / "firmware"
    archive = folder / f"{hashlib.sha256(repr((sources, _tools())).encode()).hexdigest()}.zip"
    if not archive.exists():
        folder.mkdir(parents=True, exist_ok=True)
        # Built aside and renamed, so that a parallel run never reads half a file.
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            built = Path(scratch, archive.name)
            with ZipFile(built, "w") as files:
                for path, content in linked_files(sources).items():
                    files.writestr(path[1:], content)
            built.replace(archive)
    with ZipFile(archive) as files:
        return {f"/{name}": files.read(name) for name in files.namelist()}
