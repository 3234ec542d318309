"""Fists, weapons or a beating: blows and counters on a d20, and a ribbon for the day."""

from __future__ import annotations

from touche.rules.agreement import disagreement
from touche.rules.character import WORST_WOUND
from touche.rules.fields import CUSTOM, DERIVED, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Roll, Show, Together, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        weapon: int

    class Rules(Settings):
        weapons: list[str]
        choice_seconds: int
        yellow_wound: int
        red_wound: int
        danger_wound: int


_ZONES = ("head", "body", "arm", "leg")
_LIGHT, _MEDIUM, _HEAVY = _INJURIES = ("light", "medium", "heavy")
_NONE = "none"
_D20 = 20
_BOOSTS = 2
_ON_TARGET = 8
_DANGER = 11
# The least margin of a row, and the force that gets through a dodge and through a block.
_FORCES = (
    (7, "1", "1"),
    (5, "2/3", "2/3"),
    (3, "1/2", "1/2"),
    (0, "1/3", "1/3"),
    (-2, "1/3", "1/2"),
    (-4, "0", "1/3"),
    (-_D20, "0", "0"),
)
_NAME = (CUSTOM, None, (lambda name: isinstance(name, str), "a name"))


class Brawl(System):
    # No sheet has it: on badges, each declares what is really in hand.
    fighter = {"weapon": (DERIVED, 0, (whole(0, 0, 999), lambda _character: 0))}
    settings = {
        "weapons": list_of(_NAME, ["bottle", "stool", "knife"], 0, 8),  # the most dangerous last
        "choice_seconds": whole(20, 5, 300),
        "yellow_wound": whole(1, 0, WORST_WOUND),
        "red_wound": whole(2, 0, WORST_WOUND),
        "danger_wound": whole(WORST_WOUND, 0, WORST_WOUND),
    }

    def contest(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        names, seconds = ["unarmed"] + settings["weapons"], settings["choice_seconds"]
        held = yield Together(*[Choose(side, "weapon", names, seconds) for side in FIGHTERS])
        facts = {"weapon": {A: held[0], B: held[1]}}
        yield Show("weapons", facts)
        outcome = yield from disagreement(facts, "confirm", seconds)
        if outcome:
            return outcome
        a, b = [each | {"weapon": names.index(name)} for each, name in zip((a, b), held)]
        return (yield from self.script(a, b, settings))

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        brawl = _Brawl(a["weapon"], b["weapon"], settings["choice_seconds"])
        for attacker in brawl.attackers:
            yield from brawl.exchange(attacker)

        outcome = Outcome("fought")
        outcome.facts["blows"] = brawl.blows
        for side in FIGHTERS:
            yield from _aftermath(outcome, side, brawl.injuries[side], settings)
        for kind in reversed(_INJURIES):
            counts = {side: outcome.sides[side][kind] for side in FIGHTERS}
            if counts[A] != counts[B]:
                outcome.winner = A if counts[A] < counts[B] else B
                yield Show("score", {"kind": kind, "count": counts})
                break
        return outcome


class _Brawl:
    def __init__(self, weapon_a: int, weapon_b: int, seconds: int) -> None:
        self._seconds = seconds
        self._better_armed = A if weapon_a > weapon_b else B
        self._is_beating = bool(weapon_a) != bool(weapon_b)
        self._boosts = 0 if self._is_beating or weapon_a == weapon_b else _BOOSTS
        self.attackers = (self._better_armed,) * 3 if self._is_beating else FIGHTERS * 3
        self.blows: list[Values] = []
        self.injuries: dict[str, list[tuple[str, str]]] = {A: [], B: []}  # (zone, injury)

    def exchange(self, attacker: str) -> Steps:
        defender = other(attacker)
        facts: Values = {"round": len(self.blows) + 1, "attacker": attacker, "defender": defender}
        facts["rounds"], facts["injuries"] = len(self.attackers), _worst(self.injuries[defender])
        zone = facts["zone"] = yield self._choose(attacker, "zone", _ZONES, facts)
        guard = "dodge"
        if not self._is_beating:
            guard = yield self._choose(defender, "guard", ("block", guard), facts)
        attack = facts["attack"] = (yield Roll(attacker, 1, _D20))[0]
        if self._boosts and attacker == self._better_armed and attack < _D20:
            boost = self._choose(attacker, "boost", ("keep", "boost"), facts)
            if (yield boost) == "boost":
                self._boosts -= 1
                attack += 1
        defence = (yield Roll(defender, 1, _D20))[0]

        margin = attack - defence
        blow: Values = {"on_target": attack >= _ON_TARGET}
        bruised = guard == "block" and margin <= -3 and not _is_across_bands(attack, defence)
        if self._is_beating:
            blow["injury"] = _NONE if margin <= -15 else _injury(max(0, margin))
        else:
            blow["force"] = _force(attack, defence, guard)
            blow["injury"] = _NONE if blow["force"] == "0" else _injury(margin)
        if blow["injury"] != _NONE:
            self.injuries[defender].append((zone, blow["injury"]))
        if bruised:
            self.injuries[attacker].append(("arm", _LIGHT))
        self.blows.append(blow)
        facts.update({"guard": guard, "attack": attack, "defence": defence, "bruised": bruised})
        yield Show("blow", facts | blow | {"injuries": _worst(self.injuries[defender])})

    def _choose(self, side: str, name: str, options: tuple[str, ...], facts: Values) -> Choose:
        ask = Choose(side, name, options, self._seconds)
        ask.facts = facts
        return ask


def _is_across_bands(attack: int, defence: int) -> bool:
    """A weak or a strong attack against a middling defence: the margin does not count."""
    return 8 <= defence <= 14 and not 8 <= attack <= 14


def _force(attack: int, defence: int, guard: str) -> str:
    if _is_across_bands(attack, defence):
        return "1/2" if guard == "block" else "2/3" if attack > defence else "1/3"
    row = next(row for row in _FORCES if attack - defence >= row[0])
    return row[2] if guard == "block" else row[1]


def _injury(margin: int) -> str:
    return _HEAVY if margin >= 13 else _MEDIUM if margin >= 6 else _LIGHT if margin >= -7 else _NONE


def _worst(taken: list[tuple[str, str]]) -> dict[str, str]:
    """The worst injury of each zone that has one."""
    return {zone: kind for kind in _INJURIES for zone, injury in taken if injury == kind}


def _aftermath(outcome: Outcome, side: str, taken: list[tuple[str, str]], settings: Rules) -> Steps:
    kinds, worst = [injury for _, injury in taken], _worst(taken)
    facts = outcome.sides[side] = {kind: kinds.count(kind) for kind in _INJURIES}
    roll = (yield Roll(side, 1, _D20))[0] if facts[_HEAVY] >= 2 else 0
    ribbon = "red" if facts[_HEAVY] or facts[_MEDIUM] >= 3 else "yellow" if taken else None
    outcome.sides[side].update({"ribbon": ribbon, "danger": roll >= _DANGER})
    yield Show("aftermath", facts | {"side": side, "injuries": worst}, side)
    if roll:
        yield Show("danger", {"side": side, "roll": roll, "danger": roll >= _DANGER}, side)
    if ribbon:
        wound = settings["red_wound"] if ribbon == "red" else settings["yellow_wound"]
        outcome.wound(side, settings["danger_wound"] if roll >= _DANGER else wound)
        outcome.change(side, "ribbon", ribbon)
    for zone in _ZONES:
        if zone in worst:
            outcome.change(side, "injury", zone + "." + worst[zone])


SYSTEM = Brawl()
