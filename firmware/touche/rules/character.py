"""A character between fights: its health, and what outcomes, masters and time do to it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from typing import Any, NotRequired, TypeAlias, TypedDict

    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values

    Change: TypeAlias = list[Any]  # its kind, then that kind's details; see `Draft`

    class Condition(TypedDict):
        """What play has made of a character."""

        values: Values  # `state`, `dead`, and whatever overrides the sheet
        timers: dict[str, list[int]]  # [deadline, whether the clock was synced at its start]
        used: dict[str, int]  # of abilities and arrows
        injuries: list[list[Any]]  # [cause, wound], since it was last healthy
        kept: NotRequired[list[Any]]  # in a practice: when it began, and the condition then
        shelved: NotRequired[list[Any]]  # likewise, of the own character while a monster is worn


HEALTHY = 0
LIGHT = -1
MEDIUM = -2
HEAVY = -3
DYING = -4
WORST_WOUND = 4
MOST_INJURIES = 6
DEFAULT_STRENGTH = 3
STRONGEST = 99
UNLIMITED = 9999  # as an ability's uses
HEALTH_TIMERS = ("heal", "wake", "dying", "stun", "worsen", "respawn")
CONDITION_TIMER = "has "  # and the name of one of a game's own conditions
LADDER = "ladder"  # a setting that only a game with its own rules has

MARKERS = ("red", "yellow", "green")  # a real person's consent to contact, strictest first

# A state that passes by itself: its timer, that timer's setting, and the state that follows.
_PASSING = {
    LIGHT: ("heal", "light_minutes", HEALTHY),
    HEAVY: ("wake", "wake_minutes", MEDIUM),
    DYING: ("dying", "dying_minutes", None),
}


def state_after(state: int, wound: int, settings: Mapping[str, Any]) -> int:
    return max(DYING, state - wound) if settings["wounds_add_up"] else min(state, -wound)


def helpless(fighter: Mapping[str, Any]) -> bool:
    """A game's own rules say who is `down`."""
    is_down = fighter.get("down", fighter["state"] <= HEAVY)
    return bool(is_down or fighter["stunned"] or fighter["dead"])


def stricter(marker: str, another: str) -> str:
    return MARKERS[min(MARKERS.index(marker), MARKERS.index(another))]


def fresh_condition() -> Condition:
    return {"values": {"state": HEALTHY, "dead": False}, "timers": {}, "used": {}, "injuries": []}


def changes_of(kind: str, argument: Any) -> list[Change]:
    """What a master's order of this kind does. Raises `ValueError`."""
    if kind in ("heal", "wound"):
        return [[kind, within(argument, 1, WORST_WOUND)]]
    if kind == "revive":
        return [[kind, within(argument, DYING, HEALTHY)]]
    if kind == "strength":
        return [["set", kind, within(argument, 1, STRONGEST)]]
    if kind in ("kill", "refill"):
        return [["die" if kind == "kill" else kind]]
    if kind != "changes" or not isinstance(argument, list):
        raise ValueError("no such order: %r" % kind)
    return argument


def within(number: object, low: int, high: int) -> int:
    if type(number) is not int or not low <= number <= high:
        raise ValueError("must be %d to %d, not %r" % (low, high, number))
    return number


class Character:
    """As of game time `now`, in seconds. `reserved` names what unsettled fights have at stake."""

    own: OwnRules | None = None

    def __init__(
        self, sheet: Values, condition: Condition, now: int, reserved: Sequence[str] = ()
    ) -> None:
        self.sheet = sheet
        self.condition = condition
        self.now = now
        self._reserved = reserved

    def as_of(self, condition: Condition, now: int) -> Character:
        return Character(self.sheet, condition, now)

    def draft(self, clock_synced: bool = True) -> Draft:
        return Draft(self, clock_synced)

    def value(self, name: str, default: Any = None) -> Any:
        return self.condition["values"].get(name, self.sheet.get(name, default))

    def is_noncombatant(self) -> bool:
        """Of strength 0, whatever it holds: it starts no fight, and defends with strength 1."""
        return bool(Character.value(self, "strength") == 0)

    def health(self) -> Values:
        """Under the names that a fighter has for it."""
        values, stunned = self.condition["values"], self.seconds_left("stun") > 0
        return {"state": values["state"], "dead": values["dead"], "stunned": stunned}

    def seconds_left(self, timer: str) -> int:
        timers = self.condition["timers"]
        return max(0, timers[timer][0] - self.now) if timer in timers else 0

    def used(self, name: str) -> int:
        """Of an ability or of arrows, with what unsettled fights may yet take."""
        return self.condition["used"].get(name, 0) + self._reserved.count(name)

    def uses_left(self, ability: str) -> int:
        uses: int = self.sheet["abilities"][ability]["uses"]
        return uses if uses == UNLIMITED else max(0, uses - self.used(ability))

    def ready_abilities(self, kinds: Sequence[str]) -> Values:
        """The effects of those that have a use left and enough strength behind them."""
        strength = self.value("strength", DEFAULT_STRENGTH) or 1
        return {
            name: {kind: ability[kind]}
            for name, ability in self.sheet["abilities"].items()
            for kind in kinds
            if kind in ability and self.uses_left(name) and strength >= ability["least_strength"]
        }


class Draft:
    """A changed copy of a character's condition; the character itself stays as it was."""

    lowest = DYING

    def __init__(self, character: Character, clock_synced: bool = True) -> None:
        before = character.condition
        self._values, self._timers = before["values"].copy(), before["timers"].copy()
        self.condition: Condition = {
            "values": self._values,
            "timers": self._timers,
            "used": before["used"].copy(),
            "injuries": before["injuries"].copy(),
        }
        if "kept" in before:
            self.condition["kept"] = before["kept"]
        if "shelved" in before:
            self.condition["shelved"] = before["shelved"]
        self._character = character
        self._clock_synced = clock_synced

    def apply(self, changes: Sequence[Change], settings: Values, cause: str, peer: int) -> None:
        """Applies one side's changes from a fight in system `cause` against badge `peer`.

        Raises `ValueError` for one that cannot be applied, such as a swap of a card that is gone.
        """
        for change in changes:
            kind, detail = (change + [None])[:2]
            if kind == "use":
                used = self.condition["used"]
                used[detail] = used.get(detail, 0) + (change + [1])[2]
            elif kind == "swap":
                items = list(self._values.get(detail, self._character.value(detail, ())))
                items.remove(change[2])
                self._values[detail] = items + [change[3]]
            elif self._values["dead"]:
                continue  # a late outcome neither hurts nor helps the dead
            elif kind == "wound":
                self._note_injury(cause, detail)
                self._enter(state_after(self._values["state"], detail, settings), settings)
            elif kind == "injury":
                self._note_injury(detail, 0)  # for the medic; the fight's wound has counted it
            elif kind == "ribbon":
                if self._values.get(kind) != "red":
                    self._values[kind] = detail
            elif kind == "heal":
                self._enter(min(HEALTHY, self._values["state"] + detail), settings)
            elif kind == "timer":
                self._start(detail.replace("%d", str(peer)), change[2])
            elif kind == "die":
                self._die()
            else:
                raise ValueError("unknown change %r" % kind)

    def correct(
        self, changes: Sequence[Change], settings: Values, cause: str = "master", peer: int = 0
    ) -> None:
        """Like `apply`, with the further kinds that only masters have. Raises `ValueError`."""
        values, timers = self._values, self._timers
        for change in changes:
            kind = change[0]
            if kind == "revive":
                values["dead"], values["state"] = False, change[1]
                for name in HEALTH_TIMERS:
                    timers.pop(name, None)
                self.apply([["heal", 0]], settings, cause, peer)  # starts that state's own timer
            elif kind == "set":
                values[change[1]] = change[2]
            elif kind == "unset":
                values.pop(change[1], None)
            elif kind == "refill":
                self.condition["used"].clear()
            elif kind == "shift":
                for name, (deadline, synced) in list(timers.items()):
                    timers[name] = [deadline + change[1], synced]
            elif kind in ("reset", "restore"):
                kept = self.condition.pop("kept", None)
                self._become(*(kept if kept and kind == "restore" else (0, fresh_condition())))
            elif kind in ("keep", "shelve"):
                now = self._character.now
                copy: list[Any] = [now, Draft(Character({}, self.condition, now)).condition]
                copy[1].pop("shelved", None)  # one within the other is deeper than `cbor` reads
                if kind == "keep":
                    self.condition["kept"] = copy
                else:  # as it is in earnest, whatever a practice has done
                    self.condition.setdefault("shelved", self.condition.get("kept", copy))
            elif kind == "unshelve":
                if shelved := self.condition.pop("shelved", None):
                    self.condition.pop("kept", None)
                    self._become(*shelved)
            elif kind == "kept":  # changes that are to outlast a practice
                if kept := self.condition.get("kept"):
                    draft = self._character.as_of(kept[1], kept[0]).draft()
                    draft.correct(change[1], settings, cause, peer)
                    self.condition["kept"] = [kept[0], draft.condition]
            else:
                self.apply([change], settings, cause, peer)
            within(values.get("state"), self.lowest, HEALTHY)

    def expire(self, settings: Values) -> bool:
        """Ends the timers that have run out. True if the character's health changed."""
        passing = _PASSING.get(self._values["state"])
        ended = [name for name, timer in self._timers.items() if timer[0] <= self._character.now]
        for name in ended:
            del self._timers[name]
        if not passing or passing[0] not in ended:
            return "stun" in ended
        if passing[2] is None:
            self._die()
        else:
            self._enter(passing[2], settings)
        return True

    def catch_up(self, seconds: int) -> None:
        """The clock jumps ahead. A timer that was started by an unsynced clock jumps with it.

        Such a timer began later than its clock said, so counting the jump would cut it short.
        """
        for name, (deadline, synced) in list(self._timers.items()):
            if not synced:
                self._timers[name] = [deadline + seconds, self._clock_synced]

    def _become(self, then: int, condition: Condition) -> None:
        """Its timers have stood since `then`."""
        self._values.clear()
        self._values.update(condition["values"])
        self._timers.clear()
        for name, (deadline, _) in condition["timers"].items():
            self._timers[name] = [deadline + self._character.now - then, self._clock_synced]
        self.condition["used"] = condition["used"].copy()
        self.condition["injuries"] = condition["injuries"].copy()

    def _note_injury(self, cause: str, wound: int) -> None:
        injuries = self.condition["injuries"] + [[cause, wound]]
        self.condition["injuries"] = injuries[-MOST_INJURIES:]

    def _enter(self, state: int, settings: Values) -> None:
        before, self._values["state"] = self._values["state"], state
        if state == HEALTHY:
            self.condition["injuries"] = []
        if before in _PASSING and not before == state == DYING:
            self._timers.pop(_PASSING[before][0], None)
        # A countdown to death that runs already stands, whatever `dying_minutes` says.
        if state in _PASSING and settings[_PASSING[state][1]] and "dying" not in self._timers:
            self._start(_PASSING[state][0], settings[_PASSING[state][1]] * 60)

    def _start(self, timer: str, seconds: int) -> None:
        deadline = self._character.now + seconds
        if timer != "dying" or timer not in self._timers or deadline < self._timers[timer][0]:
            self._timers[timer] = [deadline, self._clock_synced]  # a further blow buys no time

    def _die(self) -> None:
        self._values["dead"] = True
        self._timers.clear()
