"""A badge's backup: a zip of its files, with a manifest. It holds the badge's keys."""

import io
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from touche_tools.errors import UserError
from touche_tools.game.private_files import write_beside, write_private
from touche_tools.language import _

FOLDER_NAME = "backups"
_FORMAT = 1
_MANIFEST = "manifest.json"
# What fits a line of the USB protocol.
_PATH = re.compile(r"(?=.{1,40}$)(/\w[\w.-]*){1,3}", re.ASCII)


@dataclass(frozen=True)
class Backup:
    badge: str  # the chip's id
    firmware: str
    files: Mapping[str, bytes]


def name_for(folder: Path, badge: str, suffix: str) -> Path:
    plain = re.sub(r"[^0-9a-f]", "", badge)
    return folder / FOLDER_NAME / f"{plain}-{datetime.now():%Y%m%d-%H%M%S}{suffix}"


def save_backup(backup: Backup, folder: Path, path: Path | None = None) -> Path:
    """Into the backups of `folder`, unless `path` is given."""
    manifest = {
        "format": _FORMAT,
        "badge": backup.badge,
        "firmware": backup.firmware,
        "made_at": datetime.now().astimezone().isoformat(timespec="seconds"),
        "sha256": {name: sha256(data).hexdigest() for name, data in backup.files.items()},
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=2))
        for name, data in backup.files.items():
            archive.writestr(name.lstrip("/"), data)
    if path is None:
        return write_beside(name_for(folder, backup.badge, ".zip"), packed.getvalue())
    try:
        write_private(path, packed.getvalue())
    except FileExistsError:
        raise UserError(
            _("{path} exists already, and was left as it is.").format(path=path)
        ) from None
    return path


def load_backup(path: Path) -> Backup:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            if manifest["format"] > _FORMAT:
                raise UserError(
                    _("{path} was written by a newer Touché. Update this one.").format(path=path)
                )
            files = {}
            for name, digest in dict(manifest["sha256"]).items():
                files[name] = archive.read(name.lstrip("/"))
                if not _PATH.fullmatch(name) or sha256(files[name]).hexdigest() != digest:
                    raise ValueError(name)
            return Backup(str(manifest["badge"]), str(manifest["firmware"]), files)
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError):
        raise UserError(
            _("{path} is damaged, or is not a badge's backup.").format(path=path)
        ) from None
