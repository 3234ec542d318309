"""What each pass of the linker saves: `python -m touche_tools.bench.linking`."""

import subprocess
import tempfile
from pathlib import Path

from touche import bundle
from touche_tools.bench.heap import names_module
from touche_tools.device.image import ENTRY, linked_files
from touche_tools.device.linker.link import PASSES
from touche_tools.sim.interpreter import find_micropython

_WEIGH = f"""
import gc, sys
class NoChip:
    def __getattr__(self, name): return None
sys.modules["machine"] = sys.modules["bluetooth"] = NoChip()
gc.collect()
before = gc.mem_alloc()
import all_names, {ENTRY}
gc.collect()
print(gc.mem_alloc() - before)
"""


def sizes(without: list[str]) -> tuple[int, int]:
    """The heap that the core and all names take in a bare interpreter, and the overlays' file."""
    files = linked_files(without=without)
    with tempfile.TemporaryDirectory() as folder:
        for path, content in (files | {"/all_names.mpy": names_module(files)}).items():
            Path(folder + path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder + path).write_bytes(content)
        heap = int(subprocess.check_output([find_micropython(), "-c", _WEIGH], cwd=folder))
    return heap, len(files[f"/touche/{bundle.FILE}"])


def main() -> None:
    usual = sizes([])
    print(f"{'KB':20}   heap  flash")
    print(f"{'all passes':20}", *(f"{each / 1024:6.1f}" for each in usual))
    for name in PASSES:
        savings = (more - less for more, less in zip(sizes([name]), usual, strict=True))
        print(f"{name + ' saves':20}", *(f"{each / 1024:6.1f}" for each in savings), flush=True)


if __name__ == "__main__":
    main()
