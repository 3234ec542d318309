"""Tries each part of the board, and writes down what it measured."""

from __future__ import annotations

import gc

from touche.badge.activity import Activity, notice
from touche.hardware import chip
from touche.hardware.signals import ALARM
from touche.store.formats import SELF_TEST_REPORT, write_document
from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from touche.badge.badge import Badge
    from touche.ui.display import Picture

    class Finding(TypedDict, total=False):
        """The stored report has one for each step."""

        ok: bool | None  # None: skipped
        redraw_ms: int
        seen: list[str]  # buttons
        missing: list[str]
        mv: int | None
        commit_ms: int
        free_bytes: int
        used_bytes: int
        peer: int
        rssi: list[int]
        connect_ms: int


_STEPS = ("panel", "buttons", "signals", "battery", "flash", "heap", "radio", "done")
_ANSWER_MS = 15_000
_LISTEN_MS = 4000
_SAMPLE_MS = 200
_LEAST_FREE_HEAP = 16_384


class SelfTest(Activity):
    keeps_lit = True

    def __init__(self, badge: Badge) -> None:
        super().__init__(badge)
        self._report: dict[str, Finding] = {step: {"ok": None} for step in _STEPS[:-1]}
        self._buttons = badge.buttons.names
        self._step, self._step_ms, self._first = _STEPS[0], 0, 0
        self._report["buttons"].update({"seen": [], "missing": self._buttons})
        self._report["radio"]["rssi"] = []
        self._save()
        picture = self.picture()
        self._report["panel"]["redraw_ms"] = chip.duration_ms(lambda: badge.screen.show(picture))

    def is_running(self) -> bool:
        return self._step != "done"

    def question(self) -> str:
        return self._step

    def picture(self) -> Picture:
        step, yes_or_no = self._step, (say("no"), say("yes"), False)
        if step == "panel":
            return "pattern", yes_or_no, {"question": say("test.panel.ask")}
        if step == "done":
            words = {True: "test.passed", False: "test.failed", None: "test.skipped"}
            rows = [(say("test." + s), say(words[self._report[s]["ok"]])) for s in _STEPS[:-1]]
            data = {"name": say("menu.selftest"), "rows": rows, "first": self._first}
            return "sheet", (say("button.more"), say("button.done"), True), data
        text = say("test.%s.ask" % step) if step in ("signals", "radio") else ""
        if step == "buttons":
            text = say("test.buttons.ask", len(self._report[step]["seen"]), len(self._buttons))
        screen, buttons, data = notice("settings", "plain", say("test." + step), text, None, False)
        return screen, yes_or_no if step == "signals" else buttons, data

    def on_next(self) -> None:
        if self._step == "done":
            self._first = (self._first + 3) % 9
        else:
            self._finish(False)

    def on_ok(self) -> None:
        if self._step == "done":
            self.on_back()
        else:
            self._finish(True)

    def tick(self, elapsed_ms: int) -> None:
        badge, step = self.badge, self._step
        before_ms, self._step_ms = self._step_ms, self._step_ms + elapsed_ms
        if step == "done":
            return
        if self._step_ms > _ANSWER_MS:
            self._finish(False if step == "radio" and self.target else None)
        elif step == "buttons":
            self._watch_buttons()
        elif step == "signals" and before_ms // 2000 != self._step_ms // 2000:
            badge.signals.play(ALARM, True)
        elif step == "battery":
            millivolts = badge.power.measure_battery()
            self._finish(3300 <= millivolts <= 5500 if millivolts else None, {"mv": millivolts})
        elif step == "flash":
            badge.store.note({})  # this one was prepared, so it would not show an erase
            commit_ms = chip.duration_ms(lambda: badge.store.note({}, "selftest"))
            ok = not badge.store.cannot_write
            self._finish(ok, {"commit_ms": commit_ms, "free_bytes": chip.free_flash_bytes()})
        elif step == "heap":
            gc.collect()
            free = gc.mem_free()
            self._finish(
                free >= _LEAST_FREE_HEAP, {"free_bytes": free, "used_bytes": gc.mem_alloc()}
            )
        elif step == "radio":
            self._try_radio(before_ms // _SAMPLE_MS != self._step_ms // _SAMPLE_MS)

    def _watch_buttons(self) -> None:
        found = self._report["buttons"]
        for name in self.badge.gestures.down:
            if name in found["missing"] and self._step_ms > 500:  # not the press that led here
                found["seen"].append(name)
                found["missing"] = [each for each in found["missing"] if each != name]
                self.badge.screen.touch()
        if not found["missing"]:
            self._finish(True)

    def _try_radio(self, time_to_sample: bool) -> None:
        """Listens to the nearest badge, then connects to it and waits for its greeting."""
        found = self._report["radio"]
        if self.target in self.badge.arena.peers:
            self._finish(True, {"connect_ms": self._step_ms - _LISTEN_MS})
        elif self._step_ms < _LISTEN_MS:
            near = self.badge.network.scanner.nearest_first(-127)
            if near and time_to_sample:
                if found.get("peer") != near[0].advert.number:
                    found["peer"], found["rssi"] = near[0].advert.number, []
                found["rssi"].append(near[0].dbm)
        elif "peer" in found:
            self.target = found["peer"]
        else:
            self._finish(None)

    def _finish(self, ok: bool | None, figures: Finding | None = None) -> None:
        found = self._report[self._step]
        if self._step == "buttons" and found["seen"] and found["missing"]:
            ok = False
        found.update(figures or {})
        found["ok"] = ok
        self._save()
        self._step, self._step_ms = _STEPS[_STEPS.index(self._step) + 1], 0
        self.watches, self.target = self._step == "radio", 0
        if self._step == "signals":
            self.badge.signals.play(ALARM, True)
        elif self._step == "done":
            self.keeps_lit = False

    def _save(self) -> None:
        """After each step: a fight may cut the test short."""
        try:
            write_document(SELF_TEST_REPORT, self._report)
        except OSError:
            pass  # the flash step reports it
