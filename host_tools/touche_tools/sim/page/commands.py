"""What the page may ask of the table."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from touche_tools.sim.page.seat import Seat
from touche_tools.sim.page.table import Table

Metres = Annotated[float, Field(ge=-100, le=100)]


class _Command(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)


class _ToBadge(_Command):
    badge: int = Field(ge=0)

    def seat(self, table: Table) -> Seat:
        if self.badge >= len(table.seats):
            raise Refused(f"there is no badge {self.badge}")
        return table.seats[self.badge]


class Refused(Exception):
    """A well-formed command that does not fit this table."""


class Press(_ToBadge):
    do: Literal["hold", "release"]
    button: str

    def apply(self, table: Table) -> None:
        if self.button not in table.board.buttons.pins:
            raise Refused(f"this board has no button {self.button!r}")
        table.press(self.seat(table), self.button, self.do == "hold")


class Move(_ToBadge):
    do: Literal["move"]
    x: Metres
    y: Metres

    def apply(self, table: Table) -> None:
        self.seat(table).badge.position = (self.x, self.y)


class Power(_ToBadge):
    do: Literal["power"]
    on: bool

    def apply(self, table: Table) -> None:
        table.switch(self.seat(table), self.on)


class Plug(_ToBadge):
    do: Literal["plug"]
    on: bool

    def apply(self, table: Table) -> None:
        if not (table.console and table.cables.exist):
            raise Refused("there is no console to plug a badge into")
        table.plug(self.seat(table), self.on)


class Loss(_Command):
    do: Literal["loss"]
    share: float = Field(ge=0, le=1)

    def apply(self, table: Table) -> None:
        table.world.loss = self.share


class Speed(_Command):
    do: Literal["speed"]
    times: int = Field(ge=0, le=60)

    def apply(self, table: Table) -> None:
        table.speed = self.times


class Step(_Command):
    do: Literal["step"]

    def apply(self, table: Table) -> None:
        table.speed = 0
        table.run(1000)


Command = Press | Move | Power | Plug | Loss | Speed | Step
COMMANDS: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])
