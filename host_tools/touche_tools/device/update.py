"""Replaces a board's firmware files, so that no pulled cable can leave a mixture running.

The files that differ are copied into /update.part, with a script that moves them into place, and
are verified there. Renaming that folder to /update is the one point of no return: before it the
old firmware is untouched, and after it main.py runs the script before it loads anything else.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import PurePosixPath

from touche_tools.device.repl import FlashFull, Repl, script
from touche_tools.errors import UserError
from touche_tools.language import N_, _

Progress = Callable[[str, float], None]  # what is being done, and the share of it that is done

_STAGING, _COMMITTED, _FINISH = "/update.part", "/update", "finish.py"
_TREE = "/touche"
_STARTERS = ("/main.py", "/boot.py")
_BLOCK_BYTES = 4096
_SPARE_BLOCKS = 8  # moving files grows folders, and must not fail


def update(repl: Repl, files: Mapping[str, bytes], progress: Progress) -> int:
    """Returns how many files it changed."""
    progress(N_("comparing"), 0)
    _finish(repl)
    roots = sorted({"/" + PurePosixPath(path).parts[1] for path in files})
    present = repl.survey(*roots)
    folders = {str(folder) for path in files for folder in PurePosixPath(path).parents} - {"/"}
    obsolete = [path for path in present if path not in files and path not in folders]
    changed = {path: data for path, data in files.items() if present.get(path) != _digest(data)}
    if not changed and not obsolete:
        repl.run(f"remove({_STAGING!r})")
        return 0
    if _TREE not in present:
        changed |= _strangers(repl, [path for path in _STARTERS if present.get(path)], files)

    # main.py goes first, since it is what finishes the rest.
    order = sorted(changed, key=lambda path: (path != "/main.py", path))
    moves = [(_digest(path.encode())[:12], path) for path in order]
    new_folders = sorted(folders - set(present))
    plan = f"{script('files')}\n{script('finish')}\nfinish({obsolete}, {new_folders}, {moves})\n"
    staged = {f"{_STAGING}/{name}": changed[path] for name, path in moves}
    staged[f"{_STAGING}/{_FINISH}"] = plan.encode()
    try:
        _stage(repl, staged, 2 * len(new_folders) + _SPARE_BLOCKS, progress)
    except FlashFull:
        with suppress(UserError):  # the journal needs the room back
            repl.run(f"remove({_STAGING!r})")
        raise
    progress(N_("switching over"), 1)
    repl.run(f"os.rename({_STAGING!r}, {_COMMITTED!r})")
    _finish(repl)
    if _differing(repl.survey(*roots), files):
        raise UserError(_("The board's flash does not hold what was written. Try another board."))
    return len(changed) + len(obsolete)


def _stage(repl: Repl, staged: Mapping[str, bytes], spare_blocks: int, progress: Progress) -> None:
    """What an interrupted run has already copied is kept."""
    present = repl.survey(_STAGING)
    missing = _differing(present, staged)
    for path in present.keys() - {_STAGING} - (staged.keys() - missing):
        repl.run(f"remove({path!r})")
    blocks = sum(len(staged[path]) // _BLOCK_BYTES + 1 for path in missing)
    if repl.free_bytes() < (blocks + spare_blocks) * _BLOCK_BYTES:
        raise FlashFull
    if _STAGING not in present:
        repl.run(f"os.mkdir({_STAGING!r})")
    done, total = 0, sum(len(staged[path]) for path in missing)

    def sent(count: int) -> None:
        nonlocal done
        done += count
        progress(N_("copying"), done / max(total, 1))

    for path in missing:
        repl.write(path, staged[path], sent)
    progress(N_("verifying"), 1)
    if _differing(repl.survey(_STAGING), staged):
        raise UserError(_("Files arrived damaged, so the old firmware stays. Try another cable."))


def _finish(repl: Repl) -> None:
    """As main.py does it. The script deletes its own file, which must be closed by then."""
    repl.run(
        f"if exists({_COMMITTED!r}):\n"
        f" with open('{_COMMITTED}/{_FINISH}', 'r+') as file:\n"
        "  code = file.read()\n"
        " exec(code)"
    )


def _strangers(repl: Repl, paths: list[str], ours: Mapping[str, bytes]) -> dict[str, bytes]:
    """Somebody's own program is set aside under another name; the stock boot.py is all comments."""
    found = {path: repl.read(path) for path in paths}
    return {
        f"{path}.before-touche": data
        for path, data in found.items()
        if data != ours[path] and any(line[:1] not in b"#" for line in data.splitlines())
    }


def _differing(present: Mapping[str, str | None], wanted: Mapping[str, bytes]) -> list[str]:
    return [path for path, data in wanted.items() if present.get(path) != _digest(data)]


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
