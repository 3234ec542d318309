"""The shapes of what badges say. A player owns their badge, so nothing of it is taken on trust."""

from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    BaseModel,
    BeforeValidator,
    Field,
    JsonValue,
    StrictBytes,
    StrictStr,
    field_validator,
)

from touche.link.messages import FIGHT_ID_BYTES
from touche.rules.character import HEALTHY
from touche.rules.own.ladder import MOST_STATES
from touche_tools.language import _

Whole = Annotated[int, Field(strict=True, ge=0, lt=2**31)]
Flag = Annotated[bool, BeforeValidator(bool)]
FightId = Annotated[StrictBytes, Field(min_length=FIGHT_ID_BYTES, max_length=FIGHT_ID_BYTES)]
Hex = Annotated[str, BeforeValidator(lambda id_: id_.hex() if isinstance(id_, bytes) else id_)]
Side = Literal["a", "b"]
FightStatus = Literal["playing", "settled", "for_master"]


class Condition(BaseModel):
    values: dict[str, JsonValue]
    timers: dict[str, tuple[Whole, Flag]]
    used: dict[str, Whole]
    injuries: list[tuple[StrictStr, Whole]]
    # In a practice: the character's time when it began, and the condition to come back to.
    kept: "tuple[Whole, Condition] | None" = Field(None, exclude_if=lambda kept: kept is None)
    # Likewise, of the wearer's own character while a monster is worn.
    shelved: "tuple[Whole, Condition] | None" = Field(None, exclude_if=lambda own: own is None)

    @field_validator("values")
    @classmethod
    def _has_health(cls, values: dict[str, Any]) -> dict[str, Any]:
        if values.get("state") not in range(HEALTHY, -MOST_STATES, -1) or "dead" not in values:
            raise ValueError(_("no state of health"))
        if not isinstance(values.get("strength", 1), int):
            raise ValueError(_("no strength"))
        return values


class OpenFight(NamedTuple):
    id: Annotated[Hex, Field(pattern=f"^[0-9a-f]{{{2 * FIGHT_ID_BYTES}}}$")]
    peer: Whole
    system: StrictStr
    status: FightStatus
    side: Side


class Status(BaseModel):
    """What a badge says of itself when it is asked."""

    number: Whole
    journal_id: Whole = Field(alias="volume")
    name: StrictStr
    clock: Whole
    clock_synced: Flag = Field(alias="sure")
    serial: Whole
    end: Whole
    collected: Whole | None = None
    battery_mv: Whole | None = None
    marker: StrictStr
    condition: Condition
    phase: StrictStr | None = None
    paused: Whole | None = None
    ranks: dict[str, Whole] = {}
    obeyed: dict[str, Whole] = {}
    open: list[OpenFight] = []
    trouble: Flag = False
    off_game: Flag = False
    retired: Flag = False
    keys: Whole | None = None
    spooled: Whole | None = Field(None, alias="satchel")

    def as_stored(self) -> str:
        return self.model_dump_json(by_alias=True)

    def lateness(self, heard: int) -> tuple[int, int, int, bytes]:
        """Masters' clocks may lag, but a badge's serial only grows. The digest settles a tie."""
        return self.serial, heard, self.clock, sha256(self.as_stored().encode()).digest()


class StatusHeard(NamedTuple):
    heard: Whole
    status: Status


class JournalPiece(NamedTuple):
    number: Whole
    journal_id: Whole
    offset: Whole
    data: StrictBytes


class Receipt(NamedTuple):
    """What a badge answered to the order with this sequence number."""

    number: Whole
    journal_id: Whole
    official: Whole
    sequence: Whole
    answer: StrictStr


class Written(BaseModel):
    """The last condition in a journal."""

    serial: int
    clock: int
    condition: Condition


class Claim(BaseModel):
    """What one entry, or one status, says of a fight."""

    status: FightStatus | Literal["void"]
    side: Side | None = None
    peer: Whole
    system: StrictStr | None = None
    digest: str | None = None  # of its result, if it has one
    winner: Side | None = None
    ending: StrictStr | None = None
    wounds: tuple[Whole, Whole] = (0, 0)
    marks: list[StrictStr] = []
    subject: StrictStr | None = None  # the contest, or the item, of a game's own rules

    def as_stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)


class OrderItems(NamedTuple):
    """An order as it is signed and recorded."""

    journal_id: Whole
    role: StrictStr
    official: Whole
    sequence: Whole
    clock: Whole
    name: StrictStr
    kind: StrictStr
    argument: Any


class Rank(NamedTuple):
    """Of two rulings on a fight, the higher stands."""

    clock: Whole
    official: Whole


class RulingArgument(BaseModel):
    fight: FightId
    rank: Rank
    system: StrictStr
    a: Whole
    b: Whole
    winner: Side | None = None
    changes: dict[Side, list[list[Any]]] | None = None

    def wound(self, side: Side) -> int:
        changes = (self.changes or {}).get(side, [])
        wounds = [each[1] for each in changes if len(each) == 2 and each[0] == "wound"]
        return sum(wound for wound in wounds if isinstance(wound, int))
