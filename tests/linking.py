"""Small programs on real MicroPython, with the firmware's own loader: as written, and linked."""

import subprocess

from touche_tools.device.image import ENTRY, linked_files
from touche_tools.paths import FIRMWARE, PACKAGE
from touche_tools.sim.interpreter import find_micropython

MAIN = ENTRY.replace(".", "/") + ".py"


def sources_of(main, **modules):
    """`a__b` is the module `touche.a.b`."""
    sources = {f"touche/{name.replace('__', '/')}.py": text for name, text in modules.items()}
    sources |= {"touche/__init__.py": "", "touche/hardware/early.py": "def prepare(): pass"}
    sources[MAIN] = main + "\nfrom touche import overlays" * ("overlays" not in main)
    loader = {
        f"touche/{name}": (PACKAGE / name).read_bytes() for name in ("overlays.py", "bundle.py")
    }
    return {path: text.encode() for path, text in sources.items()} | loader


def run(folder, files, heap="1M"):
    """What the entry's `run` prints."""
    for path, content in files.items():
        (folder / path.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
        (folder / path.lstrip("/")).write_bytes(content)
    command = [
        find_micropython(),
        "-X",
        f"heapsize={heap}",
        "-c",
        f"from {ENTRY} import run; run()",
    ]
    environment = {"MICROPYPATH": f":{FIRMWARE / 'lib'}"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    return done.stdout + done.stderr


def run_linked(folder, sources, heap="1M", sections=()):
    return run(folder / "linked", linked_files(sources, (), sections), heap)
