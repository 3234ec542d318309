"""Draws screens on real MicroPython. For contact sheets: `python -m tests.touche.ui.studio DIR`."""

import json
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

from tests.touche.ui.gallery import gallery
from touche_tools.device.texts import text_files
from touche_tools.paths import BOARDS, FIRMWARE, PACKAGE
from touche_tools.sim.interpreter import find_micropython

EDITIONS = [(board, language) for board in ("t-display", "c3-oled") for language in ("ru", "en")]


@dataclass
class Shot:
    screen: str
    data: dict
    image: Image.Image
    written: list[str]
    complaints: list[str]
    rows_sent: int


def board_file(name):
    return tomllib.loads((BOARDS / f"{name}.toml").read_text())


def run_on_micropython(script, folder):
    """Runs `script` beside a copy of the picture's code, and returns what it printed."""
    for part in ("ui", "codec"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(PACKAGE / part, folder / "touche" / part, ignore=ignore)
    for loader in ("overlays.py", "bundle.py"):
        shutil.copy(PACKAGE / loader, folder / "touche")
    for path, content in text_files().items():
        (folder / path.lstrip("/")).write_bytes(content)
    done = subprocess.run(
        [find_micropython(), "-X", "heapsize=8M", script],
        cwd=folder,
        env={"MICROPYPATH": f"{folder}:{FIRMWARE / 'lib'}"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def shoot(scenes, board, language="ru"):
    """One `Shot` for each (screen, buttons, data), shown in turn on one display."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        job = {"scenes": scenes, "board": board, "language": language}
        (folder / "job.json").write_text(json.dumps(job))
        logs = run_on_micropython(Path(__file__).with_name("painter.py"), folder).split("scene:\n")
        frames = np.fromfile(folder / "frames", np.uint8).reshape(len(scenes), -1)
    return [
        Shot(
            screen,
            data,
            _picture(frame, board["panel"]),
            _tagged(log, "text: "),
            _tagged(log, "ui: "),
            sum(map(int, _tagged(log, "rows: "))),
        )
        for (screen, _, data), frame, log in zip(scenes, frames, logs[1:], strict=True)
    ]


@cache
def gallery_shots(board, language):
    return shoot(gallery(language), board_file(board), language)


def _tagged(log, tag):
    return [line.removeprefix(tag) for line in log.splitlines() if line.startswith(tag)]


def _picture(frame, panel):
    size = panel["width"], panel["height"]
    if panel["driver"] == "st7789":
        return Image.frombytes("RGB", size, frame.view(">u2").astype("<u2"), "raw", "BGR;16")
    dots = np.unpackbits(frame.reshape(-1, 1, size[0]), axis=1, bitorder="little")
    return Image.fromarray(dots.reshape(size[::-1]) * 255).convert("RGB")


def contact_sheet(shots):
    width, height = shots[0].image.size
    columns, zoom = (4, 2) if width > 128 else (5, 3)
    rows = -(-len(shots) // columns)
    sheet = Image.new("RGB", (columns * (width + 6), rows * (height + 6)), "#556")
    for index, shot in enumerate(shots):
        row, column = divmod(index, columns)
        sheet.paste(shot.image, (3 + column * (width + 6), 3 + row * (height + 6)))
    return sheet.resize((zoom * sheet.width, zoom * sheet.height), Image.Resampling.NEAREST)


if __name__ == "__main__":
    for edition in EDITIONS:
        contact_sheet(gallery_shots(*edition)).save(Path(sys.argv[1], "-".join(edition) + ".png"))
