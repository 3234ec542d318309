"""The board file, which says what is wired to which pin. docs/boards.md explains its tables."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NotRequired, TypedDict

    class PanelWiring(TypedDict, total=False):
        driver: str
        width: int
        height: int
        # st7789
        spi: int
        sck: int
        mosi: int
        cs: int
        dc: int
        reset: int
        backlight: int
        madctl: int
        x_offset: int
        y_offset: int
        # ssd1306
        i2c: int
        sda: int
        scl: int
        address: int

    class ButtonWiring(TypedDict):
        next: int
        ok: int
        back: NotRequired[int]
        place: str

    class BatteryWiring(TypedDict):
        pin: int
        divider: float
        enable: NotRequired[int]

    class PowerWiring(TypedDict):
        hold: int  # the board stays on only while this pin is high

    class Output(TypedDict):
        pin: int

    class Board(TypedDict):
        name: str
        panel: PanelWiring
        buttons: ButtonWiring
        battery: NotRequired[BatteryWiring]
        power: NotRequired[PowerWiring]
        buzzer: NotRequired[Output]
        motor: NotRequired[Output]


def read_board() -> Board:
    with open("/board.json") as file:
        return json.load(file)
