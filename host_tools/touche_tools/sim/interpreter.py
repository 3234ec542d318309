"""Finds the pinned MicroPython interpreter, and installs it on first use."""

import asyncio
import os
import platform
import sys
from pathlib import Path

from platformdirs import user_cache_path

from touche_tools.errors import UserError
from touche_tools.language import N_, _

VERSION = "1.29.0"
_OVERRIDE = "TOUCHE_MICROPYTHON"
_WAYS_OUT = N_(
    "Set {variable} to a unix build of MicroPython {version}, or pass --interpreter cpython."
)


def find_micropython() -> Path:
    if override := os.environ.get(_OVERRIDE):
        if not (Path(override).is_file() and os.access(override, os.X_OK)):
            raise UserError(
                _("{variable} is {value!r}, which is not a program.").format(
                    variable=_OVERRIDE, value=override
                )
            )
        return Path(override).absolute()
    prefix = user_cache_path("touche") / f"micropython-{VERSION}"
    if not _is_installed(prefix):
        try:
            _install_once(prefix)
        except Exception as error:  # rattler's errors have no common base
            cause = " ".join(str(error).split())
            raise UserError(
                _("Cannot install MicroPython: {cause}. {hint}").format(
                    cause=cause, hint=_(_WAYS_OUT).format(variable=_OVERRIDE, version=VERSION)
                )
            ) from error
    return prefix / "bin" / "micropython"


def best_interpreter(choice: str) -> str:
    """`auto` is MicroPython wherever there is a build of it; a failed install stays an error."""
    has_build = (sys.platform, platform.machine()) == ("linux", "x86_64") or _OVERRIDE in os.environ
    return choice if choice != "auto" else "micropython" if has_build else "cpython"


def _is_installed(prefix: Path) -> bool:
    return (prefix / "complete").exists() and (prefix / "bin" / "micropython").exists()


def _install_once(prefix: Path) -> None:
    if sys.platform != "linux":
        raise OSError(_("conda-forge builds it only for Linux"))
    import fcntl

    prefix.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _is_installed(prefix):
            asyncio.run(_install(prefix))
            (prefix / "complete").touch()


async def _install(prefix: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"micropython =={VERSION}"],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, show_progress=False)


if __name__ == "__main__":
    try:
        print(find_micropython())
    except UserError as error:
        sys.exit(str(error))
