"""Files that hold keys: only their owner may read them, and none is ever written over."""

import os
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.language import _


def write_private(path: Path, data: bytes) -> None:
    """Raises `FileExistsError`. On Windows the folder's own permissions apply."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            _("Cannot make the folder {folder}: {cause}.").format(
                folder=path.parent, cause=error.strerror
            )
        ) from None
    try:
        with open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            except BaseException:
                try:
                    file.close()
                finally:
                    path.unlink()
                raise
    except FileExistsError:
        raise
    except OSError as error:
        raise UserError(
            _("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None


def write_beside(path: Path, data: bytes) -> Path:
    """Writes to `path`, or to a numbered name next to it if that is taken."""
    free, count = path, 1
    while True:
        try:
            write_private(free, data)
            return free
        except FileExistsError:
            count += 1
            free = path.with_stem(f"{path.stem}-{count}")
