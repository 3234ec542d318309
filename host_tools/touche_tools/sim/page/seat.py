"""One badge on the table: what an onlooker sees of it."""

import base64
import io
from functools import lru_cache
from typing import Any

from touche_tools.device.image import explained
from touche_tools.sim.page.hand import Hand
from touche_tools.sim.page.scenes import Scene, read_scene
from touche_tools.sim.player import Player

_TROUBLE_LETTERS = 3000
_explained = lru_cache(maxsize=64)(explained)


class Seat:
    def __init__(self, player: Player, kind: str = "player", code: str = "") -> None:
        self.kind = kind  # or organiser, monster, master or spare
        self.code = code  # that unlocks a master's badge
        self.player = player
        self.badge = player.badge
        self.hand = Hand(player.badge)
        self.failure = ""  # why the simulator had to switch it off
        self.is_drawing = False  # its picture has changed, and it has not rested since
        self._old_console = ""
        self._watched_at = self._looked_at = self._read_at = -1  # versions of the picture
        self._pixels = b""
        self._frame = 0  # grows only when the pixels do change
        self._png = ""
        self._scene = Scene("other")

    def switch(self, on: bool) -> None:
        if not on:
            self.badge.power_off()
        elif not self.badge.powered:
            self.failure, self._old_console = "", self.badge.console
            self.badge.power_on()

    def plug(self, plugged: bool) -> None:
        if plugged:
            self.switch(True)
            self.badge.plug_in()
        elif self.badge.cable:
            self.badge.unplug()

    def watch(self) -> bool:
        """Call it whenever time has passed. True if the picture may have changed meanwhile."""
        before, self._watched_at = self._watched_at, self.badge.frame_version
        has_changed = before != self._watched_at
        self.is_drawing = (self.is_drawing or has_changed) and not self.badge.resting
        return has_changed

    @property
    def scene(self) -> Scene:
        """Of the last picture that was seen whole."""
        if not self.badge.lit:
            self._scene = Scene("dark" if self.badge.powered else "off")
        elif not self.is_drawing and self._read_at != self.badge.frame_version:
            self._read_at, self._scene = self.badge.frame_version, read_scene(self.player)
        return self._scene

    def view(self, known_frame: int | None) -> dict[str, Any]:
        """The picture is left out for a page that has it."""
        self._look()
        badge, counters = self.badge, self.badge.counters
        return {
            "frame": self._frame,
            "png": None if known_frame == self._frame else self._png,
            "powered": badge.powered,
            "plugged": badge.cable is not None,
            "brightness": badge.brightness,
            "position": badge.position,
            # The counts reveal a pulse that began and ended between two looks.
            "buzzer": {"on": badge.buzzing, "pulses": counters.buzzes},
            "motor": {"on": badge.vibrating, "pulses": counters.vibrations},
            "trouble": self._trouble(),
        }

    def _look(self) -> None:
        if self._looked_at == self.badge.frame_version:
            return
        self._looked_at = self.badge.frame_version
        picture = self.badge.screen()
        if (pixels := picture.tobytes()) == self._pixels:
            return
        file = io.BytesIO()
        picture.save(file, "PNG", compress_level=1)
        self._pixels, self._frame = pixels, self._frame + 1
        self._png = base64.b64encode(file.getvalue()).decode()

    def _trouble(self) -> str:
        if self.failure or not self.badge.crashed:
            return _explained(self.failure)
        console = self.badge.console.removeprefix(self._old_console)
        start = console.rfind("Traceback")
        return _explained(console[start : start + _TROUBLE_LETTERS]) if start >= 0 else ""
