"""How each character stands now, as far as the laptop can tell."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from touche.rules.character import DEFAULT_STRENGTH, Character, Draft, fresh_condition
from touche.rules.system import HEALTH_SETTINGS
from touche.store.life import PRACTICE
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.decrees import Decrees
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger, decreeing, orders, volumes
from touche_tools.game.ledger.volumes import Volume

if TYPE_CHECKING:
    from touche.rules.character import Condition

STALE_S = 15 * 60  # three rounds of a master's badge
# A lithium cell's voltage under a light load, and the charge that is roughly left.
_CHARGE = ((3350, 0), (3550, 10), (3700, 35), (3800, 55), (3950, 80), (4150, 100))


@dataclass(frozen=True)
class Standing:
    role: Role
    volume: Volume | None  # the latest, even if it has ended
    state: int
    dead: bool
    strength: int
    timers: dict[str, int]  # seconds left
    uses_left: dict[str, int]
    projected: bool  # a timer has changed the state since the badge was heard
    heard: int | None
    stale: bool  # on a badge, and not heard lately
    pending: int  # orders
    condition: Condition = field(repr=False)
    wearing: str | None = None  # the name on its badge, if that is another: a monster's
    marker: str | None = None
    battery_mv: int | None = None
    trouble: bool = False
    off_game: bool = False
    retired: bool = False

    @property
    def on_badge(self) -> bool:
        return bool(self.volume and not self.volume.ended)

    @property
    def battery_percent(self) -> int | None:
        """An estimate from the voltage."""
        if self.battery_mv is None:
            return None
        for (low, least), (high, most) in zip(_CHARGE, _CHARGE[1:], strict=False):  # noqa: RUF007
            if self.battery_mv <= high:
                return max(0, least + (most - least) * (self.battery_mv - low) // (high - low))
        return 100


def cast(ledger: Ledger) -> list[Standing]:
    latest, reader = volumes.all_latest(ledger), _Reader(ledger)
    return [reader.standing(role, latest.get(role.number)) for role in ledger.game.cast]


def of(ledger: Ledger, number: int) -> Standing:
    return _Reader(ledger).standing(role_of(ledger, number), volumes.latest(ledger, number))


def role_of(ledger: Ledger, number: int) -> Role:
    if number not in ledger.roles:
        raise UserError(f"There is no character with number {number}.")
    return ledger.roles[number]


def health_settings(rulebook: Values) -> Values:
    return {name: kind[1] for name, kind in HEALTH_SETTINGS.items()} | dict(rulebook["common"])


def condition_at(volume: Volume | None, decrees: Decrees, clock: int) -> Condition:
    """The last known condition, with its deadlines as a sure clock would have them at `clock`.

    A timer that has run out is still in it.
    """
    card, written = (volume.card, volume.written) if volume else (None, None)
    is_card_later = card and (written is None or card.serial >= written.serial)
    is_behind = card and card.phase == PRACTICE != decrees.phase_at(clock) and decrees.rank("phase")
    if is_behind and (
        is_card_later or (written and written.clock < decrees.end_of_practice(clock))
    ):
        return fresh_condition()  # as it will be once it hears that the game has begun
    if volume and card and is_card_later:
        known, then, lag = card.condition, card.clock, max(0, (volume.heard or 0) - card.clock)
        own_time = then if card.paused is None else card.paused
    elif written:
        known, then, lag = written.condition, written.clock, 0
        own_time = decrees.stood_since(then)
    else:
        return fresh_condition()
    timers = {}
    for name, (deadline, is_sure) in known.timers.items():
        # A timer that an unsure clock started has not run while that clock lagged.
        since = then if is_sure else then + lag
        left = deadline - own_time - decrees.running_seconds(since, clock)
        timers[name] = [max(0, clock + left), True]
    injuries = [list(each) for each in known.injuries]
    return {"values": known.values, "timers": timers, "used": known.used, "injuries": injuries}


class _Reader:
    def __init__(self, ledger: Ledger) -> None:
        self._clock = ledger.clock()
        self._decrees = decreeing.made(ledger)
        self._pending = orders.waiting_counts(ledger)
        self._health = health_settings(ledger.game.rulebook)
        self._monsters = {each.name: each.sheet for each in ledger.game.monsters}

    def standing(self, role: Role, volume: Volume | None) -> Standing:
        card, clock = volume.card if volume else None, self._clock
        wearing = card.name if card and card.name != role.name else None
        sheet = self._monsters.get(wearing or "", role.sheet)
        condition = condition_at(volume, self._decrees, clock)
        draft = Draft(Character(sheet, condition, clock))
        draft.expire(self._health)
        character = Character(sheet, draft.condition, clock)
        heard = volume.heard if volume else None
        on_badge = bool(volume and not volume.ended)
        signs = {"marker", "battery_mv", "trouble", "off_game", "retired"}
        return Standing(
            role,
            volume,
            state=character.value("state"),
            dead=bool(character.value("dead")),
            strength=character.value("strength", DEFAULT_STRENGTH),
            timers={name: character.seconds_left(name) for name in draft.condition["timers"]},
            uses_left={name: character.uses_left(name) for name in sheet["abilities"]},
            projected=draft.condition["values"] != condition["values"],
            heard=heard,
            stale=on_badge and (heard is None or clock - heard > STALE_S),
            pending=self._pending.get(role.number, 0),
            condition=draft.condition,
            wearing=wearing if wearing in self._monsters else None,
            **({name: getattr(card, name) for name in signs} if card else {}),
        )
