"""The live table: a world of badges, kept in step with the clock on the wall."""

import math
import secrets
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from touche.store.records import USUAL
from touche_tools.device.boards import Board
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.language import Texts
from touche_tools.sim.casting import add_player
from touche_tools.sim.page.air_story import AirStory
from touche_tools.sim.page.cables import Cables
from touche_tools.sim.page.company import first_position, near_metres
from touche_tools.sim.page.guide import Guide, Hint
from touche_tools.sim.page.pace import Settling, Speedometer
from touche_tools.sim.page.seat import Seat
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.world import World

TEXTS = Texts().load([Path(__file__).with_name("texts.toml")])

_BOOT_MS = 2000
_FINE_STEP_MS, _STEP_MS = 10, 200
_LONGEST_LAG_MS = 100  # a stalled computer must not turn a click into a hold
_UNWATCHED_AFTER_S = 5  # the console looks every two
_WORK_S = 0.04  # then requests get their turn, however far behind fast-forward is


class Table:
    def __init__(self, world: World, game: Game, roles: Sequence[Role], board: Board) -> None:
        self.world = world
        self.board = board
        self.speed = 1  # 0 is a pause
        self.game = game
        self.console: str | None = None  # its address
        self._near_m = near_metres(game)
        self._name = secrets.token_hex(4)  # tells a page left open that this is another run
        self._story = AirStory()
        self._guide = Guide(len(roles), USUAL in game.rulebook["systems"].get("tactic", ()))
        self._speedometer = Speedometer()
        self._watched_at = -math.inf
        self.seats: list[Seat] = []
        self.cables = Cables(self.seats)
        self._settling = Settling(self.seats)
        for role in roles:
            player = add_player(world, game, role, board, position=self.next_position())
            self.seats.append(Seat(player, _kind_of(role, game)))
        self.boot()
        self.interpreter = self.seats[0].badge.interpreter or world.interpreter

    def next_position(self) -> tuple[float, float]:
        return first_position(len(self.seats), self._near_m)

    def boot(self) -> None:
        self.run(_BOOT_MS)
        self.settle()

    def settle(self) -> None:
        """Runs, without waiting for the wall's clock, to where a pause would begin."""
        while not self._settling.is_over():
            self._step(_FINE_STEP_MS, is_paused=True)

    def note_watcher(self) -> None:
        self._watched_at = time.monotonic()

    def tick(self, real_ms: float) -> None:
        """Time stands still while no page looks, so a newcomer finds the screens lit."""
        is_watched = time.monotonic() - self._watched_at < _UNWATCHED_AFTER_S
        self.cables.let_station_work(is_watched and self.speed > 0)
        if is_watched or self.cables.pump():
            self.keep_pace(real_ms)
        if not is_watched:  # the page may have closed with a button down
            for seat in self.seats:
                seat.hand.let_go()

    def press(self, seat: Seat, button: str, down: bool) -> None:
        """A press ends fast-forward, in which every click would be a long hold."""
        seat.hand.move(button, down)
        if down:
            self.speed = min(self.speed, 1)
            self._guide.in_hand = self.seats.index(seat)

    def switch(self, seat: Seat, on: bool) -> None:
        seat.switch(on)
        self._settling.disturb()

    def plug(self, seat: Seat, plugged: bool) -> None:
        seat.plug(plugged)
        self._settling.disturb()

    def keep_pace(self, real_ms: float) -> None:
        """In a pause, time passes only for a press or a cable, and until the badges settle."""
        began_ms, is_paused = self.world.now_ms, not self.speed
        left_ms = min(real_ms, _LONGEST_LAG_MS) * (self.speed or 1)
        deadline = time.monotonic() + _WORK_S
        while left_ms > 0 and time.monotonic() < deadline and not self.stands_still():
            left_ms -= self._step(left_ms, is_paused)
        self._speedometer.note(self.speed, real_ms, self.world.now_ms - began_ms)

    def stands_still(self) -> bool:
        return not (self.speed or self._is_handled()) and self._settling.is_over()

    def run(self, ms: float) -> None:
        while ms > 0:
            ms -= self._step(ms)

    def setting(self) -> dict[str, Any]:
        """What never changes in one run."""
        board, language = self.board, self.game.language
        return {
            "run": self._name,
            "seed": str(self.world.seed),  # a browser would round a long number
            "language": language,
            "texts": {key: text[language] for key, text in TEXTS.items()},
            "charged": self.world.cpu is not None,
            "interpreter": self.interpreter,
            "console": self.console,
            "cables": bool(self.console) and self.cables.exist,
            "near_m": self._near_m,
            "board": {
                "name": board.name,
                "width": board.panel.width,
                "height": board.panel.height,
                "place": board.buttons.place,
                "buttons": list(board.buttons.pins),
                "signals": [name for name in ("buzzer", "motor") if getattr(board, name)],
            },
            "badges": [
                {"name": seat.player.role.name, "number": seat.player.role.number}
                | {"kind": seat.kind, "code": seat.code}
                for seat in self.seats
            ],
        }

    def view(self, known_frames: Sequence[int] = (), known_air: int = -1) -> dict[str, Any]:
        """What is on the table now, less the pictures and the log that the page already has."""
        known, story = dict(enumerate(known_frames)), self._story
        return {
            "run": self._name,
            "now_ms": self.world.now_ms,
            "speed": self.speed,
            "real_speed": self._speedometer.short_of(self.speed),
            "loss": self.world.loss,
            "badges": [seat.view(known.get(place)) for place, seat in enumerate(self.seats)],
            "hint": self.hint()._asdict(),
            "air_edition": story.edition,
            "air": None if known_air == story.edition else [asdict(line) for line in story.lines],
        }

    def hint(self) -> Hint:
        return self._guide.hint([seat.scene for seat in self.seats])

    def _is_handled(self) -> bool:
        now_ms = self.world.now_ms
        return self.cables.pump() or any(seat.hand.is_busy(now_ms) for seat in self.seats)

    def _step(self, most_ms: float, is_paused: bool = False) -> float:
        for seat in self.seats:
            seat.hand.act(self.world.now_ms)
        is_handled = self._is_handled()
        ms = min(most_ms, _FINE_STEP_MS if is_handled or is_paused else _STEP_MS)
        running = [seat for seat in self.seats if seat.badge.powered]
        try:
            self.world.run(ms)
        except SimulationError as error:  # that badge is now off, and the others play on
            for seat in running:
                if not seat.badge.powered:
                    seat.failure = str(error)
        self.cables.pump()
        self._settling.watch(ms, is_paused)
        if is_handled:
            self._settling.disturb()
        while self.world.air_log:
            self._story.hear(self.world.air_log.popleft())
        return ms


def _kind_of(role: Role, game: Game) -> str:
    if role.name in game.organisers:
        return "organiser"
    return "monster" if any(role.name in each.wearers for each in game.monsters) else "player"
