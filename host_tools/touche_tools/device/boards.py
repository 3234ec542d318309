"""Board files: which chip a badge has, and what is wired to which pin."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from touche_tools.device.wiring import wiring_faults
from touche_tools.errors import UserError
from touche_tools.language import _
from touche_tools.paths import BOARDS
from touche_tools.user_files import read_toml

PinNumber = int  # `wiring` checks these, and a panel's size
Byte = Annotated[int, Field(ge=0, le=255)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class St7789Panel(_Table):
    """A colour panel on SPI. The offsets place its glass in the controller's memory."""

    driver: Literal["st7789"]
    width: int
    height: int
    madctl: Byte
    x_offset: int = Field(ge=0)
    y_offset: int = Field(ge=0)
    spi: int
    sck: PinNumber
    mosi: PinNumber
    cs: PinNumber
    dc: PinNumber
    reset: PinNumber
    backlight: PinNumber


class Ssd1306Panel(_Table):
    """A monochrome OLED on I2C."""

    driver: Literal["ssd1306"]
    width: int
    height: int
    i2c: int
    sda: PinNumber
    scl: PinNumber
    address: int = Field(ge=0, le=127)


class Buttons(_Table):
    place: Literal["beside", "below"]
    next: PinNumber
    ok: PinNumber
    back: PinNumber | None = None

    @property
    def pins(self) -> dict[str, int]:
        """The pin of each button that the board has."""
        return self.model_dump(exclude={"place"}, exclude_none=True)


class Output(_Table):
    pin: PinNumber


class Battery(_Table):
    """The cell, and the divider through which an ADC pin sees it."""

    pin: PinNumber
    divider: float = Field(allow_inf_nan=False)  # the cell's voltage over the pin's
    enable: PinNumber | None = None  # high to measure
    capacity_mah: int = Field(gt=0)


class Power(_Table):
    hold: PinNumber  # on battery, the board stays on only while this is high


class Board(_Table):
    name: str
    chip: Literal["esp32", "esp32c3", "esp32s3"]
    panel: St7789Panel | Ssd1306Panel = Field(discriminator="driver")
    buttons: Buttons
    buzzer: Output | None = None
    motor: Output | None = None
    battery: Battery | None = None
    power: Power | None = None


def board_names() -> list[str]:
    return sorted(path.stem for path in BOARDS.glob("*.toml"))


def load_board(name: str) -> Board:
    """`name` is a shipped board's, or the path of a .toml file."""
    if name.lower().endswith(".toml"):
        path = Path(name)
    elif name in board_names():
        path = BOARDS / f"{name}.toml"
    else:
        raise UserError(
            _(
                "There is no board {name}. The boards are: {boards}; or give the path of "
                "a .toml file."
            ).format(name=repr(name), boards=", ".join(board_names()))
        )
    document = read_toml(path)
    faults = list(wiring_faults(document))
    try:
        board = Board.model_validate(document)
        if not faults:
            return board
    except ValidationError as error:
        faults += (f"{_key(fault['loc'])}: {fault['msg']}" for fault in error.errors())
    raise UserError("\n  ".join([_("{path} cannot work:").format(path=path), *faults]))


def _key(place: tuple[int | str, ...]) -> str:
    """Pydantic puts the driver's name among a panel's keys."""
    return ".".join(str(step) for step in place if step not in ("st7789", "ssd1306"))
