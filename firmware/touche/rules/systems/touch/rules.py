"""«Нападаю!»: a touch on the shoulder, a few seconds to react, and the stronger one wins."""

from __future__ import annotations

from touche.rules import opening
from touche.rules.character import DEFAULT_STRENGTH, LADDER, WORST_WOUND, helpless
from touche.rules.fields import ABILITIES, STATUS, flag, list_of, whole
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Roll, other
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.system import Fighter, Settings

    class Sheet(Fighter):
        strength: int
        abilities: dict[str, dict[str, int]]
        stuns: bool

    class Rules(Settings):
        die: int
        max_strength: int
        wounds_weaken: bool
        tie_wound: int
        loser_wounds: list[int]
        winner_wounds: list[int]
        stun_minutes: int
        allies: bool
        allies_strength: bool


_STRONGEST = 99
_WOUND = whole(0, 0, WORST_WOUND)
_CHOICE_SECONDS = 20


class Touch(System):
    opens_itself = True
    interruptible = (A,)
    ceilings = (("strength", "max_strength"),)
    fighter = {
        "strength": whole(DEFAULT_STRENGTH, 1, _STRONGEST),
        "abilities": (ABILITIES, {}, ("bonus", "armour", "escape")),
        "stuns": (STATUS, False, None),
    }
    settings = {
        "die": whole(0, 0, 100),
        "max_strength": whole(5, 1, _STRONGEST),
        "wounds_weaken": flag(True),
        "tie_wound": whole(1, 0, WORST_WOUND),
        # By the difference in power: 1, 2, 3, and 4 or more.
        "loser_wounds": list_of(_WOUND, [2, 2, 3, 4], 4, 4),
        "winner_wounds": list_of(_WOUND, [1, 1, 1, 0], 4, 4),
        "stun_minutes": whole(0, 0, 240),
        "allies": flag(False),
        "allies_strength": flag(False),  # each adds their strength, and not 1
    }

    def forced(self, settings: Rules) -> bool:
        return True

    def unfit(self, side: str, fighter: Sheet, settings: Rules) -> str | None:
        reason = super().unfit(side, fighter, settings)
        return None if (side, reason) == (B, "helpless") else reason

    def first_ask(self, a: Sheet, settings: Rules) -> Choose:
        usable = sorted(name for name, effect in a["abilities"].items() if "escape" not in effect)
        return Choose(A, "attack", ["strike"] + usable, _CHOICE_SECONDS)

    def script(self, a: Sheet, b: Sheet, settings: Rules) -> Script:
        chosen = {A: (yield self.first_ask(a, settings)), B: "stand"}
        allies, bystanders = {A: 0, B: 0}, None
        if not helpless(b):
            window = opening.window(b, settings, sorted(b["abilities"]))
            window.joinable = A + B if settings["allies"] else ""
            chosen[B] = yield window
            outcome = opening.avoided(chosen[B], b, settings)
            if "escape" in b["abilities"].get(chosen[B], ()):
                outcome = Outcome("escaped")
                outcome.change(B, "use", chosen[B])
            if outcome:
                return outcome
            if settings["allies"] and LADDER in settings:
                from touche.rules.own.allies import Allies, Bystanders

                bystanders = Bystanders((yield Allies()))
                allies = bystanders.powers(settings["allies_strength"], settings["wounds_weaken"])
            elif settings["allies"]:
                from touche.rules.requests import Pick

                sides = yield Pick(B, "allies", (A, A, B, B), 0, 2, 0)
                allies = {side: sides.count(side) for side in FIGHTERS}

        fighters = {A: a, B: b}
        effects = {side: fighters[side]["abilities"].get(chosen[side], {}) for side in FIGHTERS}
        power = {A: 0, B: 0}
        for side in FIGHTERS:
            fighter = fighters[side]
            if helpless(fighter):
                continue
            weakness = fighter["state"] if settings["wounds_weaken"] else 0
            power[side] = max(1, fighter["strength"] + weakness)
            power[side] += effects[side].get("bonus", 0) + allies[side]
            if settings["die"]:
                power[side] += (yield Roll(side, 1, settings["die"]))[0]

        lead = power[A] - power[B]
        outcome = Outcome("fought", None if lead == 0 else A if lead > 0 else B)
        for side in FIGHTERS:
            opponent = fighters[other(side)]
            is_stunned = outcome.winner == other(side) and opponent["stuns"]
            if is_stunned and settings["stun_minutes"] and not helpless(opponent):
                outcome.change(side, "timer", "stun", settings["stun_minutes"] * 60)
            elif not helpless(opponent):
                row = settings["winner_wounds" if side == outcome.winner else "loser_wounds"]
                wound = row[min(abs(lead), len(row)) - 1] if lead else settings["tie_wound"]
                wound -= effects[side].get("armour", 0)
                outcome.wound(side, max(0, wound - fighters[side].get("protection", 0)))
                if bystanders:
                    bystanders.wound(side, wound)
            if effects[side]:
                outcome.change(side, "use", chosen[side])
        if bystanders and bystanders.changes:
            outcome.facts["allies"] = bystanders.changes
        return outcome


SYSTEM = Touch()
