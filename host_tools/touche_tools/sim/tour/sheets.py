"""The tour's pictures, laid out."""

from collections.abc import Mapping
from pathlib import Path

from PIL import Image, ImageDraw

_GAP = 6
_CAPTION = 14
_PAPER = "#484c58"
_SMALLEST_WIDTH = 240

# The screens that docs/players.*.md show.
GUIDE = (
    *("home", "nearby", "alert", "defeat", "tactic", "examination", "marker-red", "unsettled"),
    *("challenge", "blow", "dice-duel", "hand", "memo", "report", "belongings"),
)
RULES = ("tactic", "round")  # docs/rules.md
MASTERS_GUIDE = ("master", "read", "order", "ordered", "fights", "ruling")  # docs/masters.*.md


def contact_sheet(shots: Mapping[str, Image.Image], columns: int = 6) -> Image.Image:
    """A small panel is enlarged, by a whole number so that its pixels stay square."""
    width, height = next(iter(shots.values())).size
    zoom = -(-_SMALLEST_WIDTH // width)
    size = width * zoom, height * zoom
    across, down = size[0] + _GAP, size[1] + _CAPTION + _GAP
    rows = -(-len(shots) // columns)
    sheet = Image.new("RGB", (columns * across + _GAP, rows * down + _GAP), _PAPER)
    pen = ImageDraw.Draw(sheet)
    pen.fontmode = "1"  # no new colours, so the file stays small
    for index, (name, shot) in enumerate(shots.items()):
        x, y = _GAP + index % columns * across, _GAP + index // columns * down
        pen.text((x, y), name, "white")
        sheet.paste(shot.resize(size, Image.Resampling.NEAREST), (x, y + _CAPTION))
    return sheet


def save(picture: Image.Image, path: Path) -> None:
    picture.quantize(32, dither=Image.Dither.NONE).save(path, optimize=True)
