"""The file that keeps a game's root key."""

import json
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from touche_tools.errors import UserError
from touche_tools.game.keys import RootKey
from touche_tools.game.private_files import write_private
from touche_tools.language import _

FILE_NAME = "game.key"
_FORMAT = 1
_KEY_BYTES = 32


@dataclass(frozen=True)
class StoredKey:
    root: RootKey
    made_at: int

    @property
    def fingerprint(self) -> str:
        return sha256(b"fingerprint" + self.root.secret).hexdigest()[:16]


def make_key(folder: Path, root: RootKey | None = None) -> None:
    """Does nothing if there is one. Only a simulated game gives its own `root`."""
    key = StoredKey(root or RootKey(secrets.token_bytes(_KEY_BYTES)), int(time.time()))
    stored = {
        "format": _FORMAT,
        "root": key.root.secret.hex(),
        "fingerprint": key.fingerprint,
        "made_at": key.made_at,
    }
    with suppress(FileExistsError):
        write_private(folder / FILE_NAME, json.dumps(stored, indent=2).encode())


def read_key(folder: Path) -> StoredKey:
    path = folder / FILE_NAME
    cure = _("No new badge can join this game without it; `touche snapshots restore` has a copy.")
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > _FORMAT:
            raise UserError(
                _("{path} was written by a newer Touché. Update this one.").format(path=path)
            )
        key = StoredKey(RootKey(bytes.fromhex(stored["root"])), int(stored["made_at"]))
        if key.fingerprint == stored["fingerprint"]:
            return key
    except OSError as error:
        raise UserError(
            _("Cannot read {path}: {cause}. {hint}").format(
                path=path, cause=error.strerror, hint=cure
            )
        ) from None
    except (ValueError, KeyError, TypeError):
        pass
    raise UserError(_("{path} is damaged. {hint}").format(path=path, hint=cure))
