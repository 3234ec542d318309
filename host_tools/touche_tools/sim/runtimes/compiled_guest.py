"""The guest as bytecode: from source it would start slower, and leave more to collect."""

import hashlib
import tempfile
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from touche_tools.device.linker.bytecode import compile_module
from touche_tools.paths import FIRMWARE
from touche_tools.sim import guest


@cache
def compiled_guest() -> Path:
    """A folder that holds the package `guest`."""
    package = Path(guest.__file__).parent
    sources = {f"guest/{path.stem}": path.read_bytes() for path in sorted(package.glob("*.py"))}
    sources["__future__"] = (FIRMWARE / "lib" / "__future__.py").read_bytes()
    inputs = (sources, version("mpy-cross"))
    folder = user_cache_path("touche") / "guest" / hashlib.sha256(repr(inputs).encode()).hexdigest()
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        # Built aside and renamed, so that a parallel run never sees half of it.
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            built = Path(scratch, "built")
            (built / "guest").mkdir(parents=True)
            for name, source in sources.items():
                (built / f"{name}.mpy").write_bytes(compile_module(f"{name}.mpy", source))
            _publish(built, folder)
    return folder


def _publish(built: Path, folder: Path) -> None:
    try:
        built.rename(folder)
    except OSError:
        if not folder.exists():  # otherwise a parallel run was first
            raise
