"""The buzzer and the motor, whichever the board has."""

from __future__ import annotations

from machine import PWM, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.hardware.board import Board

# Tunes are (hertz, milliseconds) in turn, with 0 Hz for a rest. Piezos are loudest near 3 kHz.
ALARM = (3100, 180, 0, 70, 2500, 180, 0, 70, 3100, 350)
CHIME = (2100, 100, 0, 50, 2800, 150)

_HALF_DUTY = 32768


class Signals:
    def __init__(self, board: Board) -> None:
        self._buzzer = self._motor = None
        if "buzzer" in board:
            self._buzzer = PWM(Pin(board["buzzer"]["pin"]), freq=ALARM[0], duty_u16=0)
        if "motor" in board:
            self._motor = Pin(board["motor"]["pin"], Pin.OUT, value=0)
        self._rest_of_tune: tuple[int, ...] = ()
        self._note_ms = 0
        self._audible = False

    def play(self, tune: tuple[int, ...], audible: bool) -> None:
        """The motor runs even when the badge is silent."""
        self._rest_of_tune, self._audible = tune, audible
        self._next_note()

    def poll(self, elapsed_ms: int) -> None:
        if self._note_ms:
            self._note_ms = max(0, self._note_ms - elapsed_ms)
            if not self._note_ms:
                self._next_note()

    def _next_note(self) -> None:
        hertz, self._note_ms = self._rest_of_tune[:2] or (0, 0)
        self._rest_of_tune = self._rest_of_tune[2:]
        if self._buzzer:
            if hertz:
                self._buzzer.freq(hertz)
            self._buzzer.duty_u16(_HALF_DUTY if hertz and self._audible else 0)
        if self._motor:
            self._motor.value(bool(hertz))
