"""An encounter as data: how it was set up, and every answer since. All else is replay."""

from hashlib import sha256
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from touche.rules.systems.skirmish.rules import SYSTEM

FORMAT = 1
MOST_COMBATANTS = 40
Team = Literal["a", "b"]
Weather = Literal["usual", "clear", "rain", "fog"]
Opening = Literal["open", "approach", "sudden", "ambush", "sniper"]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Member(_Strict):
    name: str
    team: Team
    number: int | None = None  # of a character; a monster has none
    sheet: dict[str, Any]  # with its state, shots fired and armour worn when the encounter began
    body: dict[str, Any] | None = None  # if it is not the human one


class Terms(_Strict):
    metres: int = Field(10, ge=1, le=9999)  # between the teams
    weather: Weather = "usual"
    opening: Opening = "open"
    surprised: Team = "a"
    concealment: int = Field(0, ge=0, le=20)
    own_checks: bool = False
    own_dice: bool = False  # the master enters what real dice show


class Record(_Strict):
    format: int = FORMAT
    revision: int = SYSTEM.revision
    title: str
    seed: str  # of the dice; it also tells this encounter's orders from any other's
    terms: Terms
    settings: dict[str, Any]
    members: list[Member] = Field(min_length=2, max_length=MOST_COMBATANTS)
    # Each step is one answer of the master's and the dice that followed. The first has only dice.
    steps: list[list[Any]] = []

    def mark(self) -> str:
        """Differs between any two moments of an encounter."""
        return sha256(repr(self.steps).encode()).hexdigest()[:12]
