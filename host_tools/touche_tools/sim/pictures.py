"""Screens for people to look at: PNG files, an animation, or the terminal."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from rich.console import Console
from rich.style import Style
from rich.text import Text

from touche_tools.errors import UserError
from touche_tools.language import _

_BEZEL = 6
_BEZEL_COLOUR = "#30343c"
_LAST_FRAME_MS = 3000
_SLOWER = 1.5  # the demo's players are quicker than any reader


class Film:
    """Collects the screens of several badges as time passes."""

    def __init__(self, folder: Path | None, animation: Path | None) -> None:
        self.latest: list[Image.Image] = []
        self._folder = folder
        self._animation = animation
        self._frames: list[tuple[int, Image.Image]] = []
        self._saved = 0
        for place in (folder, animation and animation.parent):
            if place:
                try:
                    place.mkdir(parents=True, exist_ok=True)
                except OSError as error:
                    raise UserError(
                        _("Cannot make the folder {folder}: {cause}.").format(
                            folder=place, cause=error.strerror
                        )
                    ) from None

    def add(self, time_ms: int, screens: list[Image.Image]) -> None:
        for index, screen in enumerate(screens):
            is_new = not self.latest or screen != self.latest[index]
            if self._folder and is_new and screen.getbbox():
                self._saved += 1
                _save(screen, self._folder / f"{self._saved:03}-badge{index + 1}.png")
        if self._animation and screens != self.latest:
            self._frames.append((time_ms, side_by_side(screens)))
        self.latest = screens

    def finish(self) -> str:
        """Says what was saved."""
        notes = (
            [_("Saved {count} screens in {folder}.").format(count=self._saved, folder=self._folder)]
            if self._folder
            else []
        )
        if self._animation:
            times = [time_ms for time_ms, _unused in self._frames]
            pauses = [round(gap * _SLOWER) for gap in np.diff(times)] + [_LAST_FRAME_MS]
            first, *rest = (frame for _unused, frame in self._frames)
            _save(
                first, self._animation, save_all=True, append_images=rest, duration=pauses, loop=0
            )
            notes.append(_("Saved {path}.").format(path=self._animation))
        return " ".join(notes)


def side_by_side(screens: Sequence[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    step = width + _BEZEL
    picture = Image.new("RGB", (_BEZEL + step * len(screens), height + 2 * _BEZEL), _BEZEL_COLOUR)
    for index, screen in enumerate(screens):
        picture.paste(screen, (_BEZEL + index * step, _BEZEL))
    return picture


def show_in_terminal(screens: Sequence[Image.Image]) -> None:
    """Two pixels to a character; one screen under the other unless both fit at half size."""
    console = Console()
    beside = console.width >= screens[0].width
    for picture in [side_by_side(screens)] if beside else screens:
        scale = min(1, console.width / picture.width)
        size = (int(picture.width * scale), int(picture.height * scale) // 2 * 2)
        rows = np.asarray(picture.resize(size, Image.Resampling.BOX))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            line = Text()
            for top, bottom in zip(upper, lower, strict=True):
                line.append("▀", Style(color=_hex(top), bgcolor=_hex(bottom)))
            console.print(line, no_wrap=True)


def _hex(pixel: np.ndarray) -> str:
    return "#" + pixel.tobytes().hex()


def _save(picture: Image.Image, path: Path, **options: object) -> None:
    try:
        picture.save(path, "GIF" if options else "PNG", **options)
    except OSError as error:
        raise UserError(
            _("Cannot write {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from None
