"""One combatant: its sheet, what it holds and wears, and what the battle has done to it."""

from __future__ import annotations

from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.gear import COVER_SLOT, SHIELD_SLOT, Piece, Weapon

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from touche.rules.systems.skirmish.shapes import Body, Rules, Sheet

STANDING, CROUCHING, PRONE = range(3)


class Aim:
    """A sniper's rolls add up from round to round, until their total is the one needed."""

    def __init__(self, target: Combatant, needed: int) -> None:
        self.target = target
        self.needed = needed
        self.total = 0


class Combatant:
    def __init__(
        self, party: str, team: str, sheet: Sheet, settings: Rules, body: Body | None = None
    ) -> None:
        """`party` answers for it. With no `body` it has the human one of the settings."""
        self.party = party
        self.team = team
        self.sheet = sheet
        self.body: Body = body or settings
        fired = sheet["fired"] + [0] * gear.MOST_WEAPONS
        self.fists = gear.fists(settings["unarmed_die"])
        self.weapons = [Weapon(*each) for each in zip(sheet["weapons"], fired)] + [self.fists]
        self.weapon = self.weapons[0]  # in hand
        self.pieces = gear.by_slot(sheet["armour"])
        self.points = self._points_brought()  # what is left in each slot
        self.inside = [0] * len(self.body["sector_points"])  # damage, from sector 1 on

        self.place = 0  # in metres, along the line between the teams
        self.stance = STANDING
        self.fraction = 0  # of its initiative
        self.ready = False  # it has this round's action yet
        self.penalty = 0  # to initiative, for this round's free action
        self.skips = 0  # further rounds that it loses
        self.wound = 0
        self.out = self.dead = False
        self.holder: Combatant | None = None  # who has it in a grapple
        self.held: Combatant | None = None
        self.aim: Aim | None = None
        # Only a master sets these.
        self.mental = False  # it acts on its mental initiative
        self.speed_defence = self.evasion = self.handicap = 0

    def skill(self, name: str) -> int:
        return self.sheet[name]  # type: ignore[literal-required]

    def initiative(self) -> tuple[int, int]:
        mental = self.mental or self.weapon.traits & gear.MECHANISED
        whole = self.sheet["mental_initiative"] if mental else self.sheet["initiative"]
        return whole - self.penalty, self.fraction

    def metres_to(self, another: Combatant) -> int:
        return max(1, abs(self.place - another.place))

    def sectors(self) -> int:
        """All that its body has, as bits."""
        return (2 << len(self.inside)) - 2

    def covered(self) -> int:
        """The sectors behind its cover or its shield, as bits."""
        sectors = 0
        for slot in (COVER_SLOT, SHIELD_SLOT):
            piece = self.pieces[slot]
            if piece and self.points[slot]:
                sectors |= piece.sectors
        return sectors & self.sectors()

    def is_hidden(self) -> bool:
        return self.covered() == self.sectors()

    def is_grappling(self) -> bool:
        return bool(self.holder or self.held)

    def gear_defence(self) -> int:
        """Each piece counts once, and a shield only until it is destroyed."""
        worn = self.pieces[0 if self.points[SHIELD_SLOT] else 1 : COVER_SLOT]
        return sum(piece.defence for piece in set(worn) if piece)

    def close_weapon(self) -> Weapon:
        """What it strikes with. Whoever has no hand or no weapon for that kicks."""
        busy = self.holder or (self.held and not self.weapon.traits & gear.GRAPPLING)
        return self.fists if busy or not self.weapon.is_close() else self.weapon

    def partners(self, shots: int = 0) -> list[Weapon]:
        """What the other hand could hold; with `shots`, for a burst of that length."""
        first = self.weapon
        return [
            weapon
            for weapon in self.weapons
            if weapon.skill == first.skill
            and not (weapon.traits | first.traits) & (gear.LONG | gear.MOUNTED | gear.EXPLOSIVE)
            and (weapon is not first or weapon is self.fists)
            and (weapon.is_close() or weapon.loaded >= max(1, shots))
            and shots in (0, weapon.burst_shots)
        ]

    def begin_round(self) -> bool:
        """True if it loses this one."""
        skipping = bool(self.skips) and not self.out
        self.ready, self.penalty = not (self.out or skipping), 0
        self.skips -= skipping
        return skipping

    def lose_action(self, further_rounds: int = 0) -> None:
        self.ready, self.aim, self.skips = False, None, max(self.skips, further_rounds)

    def move_to(self, place: int) -> None:
        """It leaves its cover behind."""
        self.place, self.points[COVER_SLOT] = place, 0

    def take_cover(self, sectors: Sequence[int], layers: int, strength: int) -> None:
        """A cover has one stock of points, whichever sector it is hit in front of."""
        cover = Piece(["", sum(1 << sector for sector in sectors), layers, strength, 0, 0, 0, 0])
        self.pieces[COVER_SLOT] = cover
        self.points[COVER_SLOT] = cover.points() if sectors else 0

    def take_aim(self, target: Combatant, needed: int) -> Aim:
        self.aim = Aim(target, needed)
        return self.aim

    def hold(self, another: Combatant) -> None:
        self.held, another.holder, another.aim = another, self, None

    def let_go(self) -> None:
        if self.held:
            self.held.holder = None
        self.held = None

    def break_apart(self) -> None:
        """Ends a grapple, on whichever side of it this one is."""
        self.let_go()
        if self.holder:
            self.holder.let_go()

    def leave(self) -> None:
        self.out, self.ready = True, False
        self.break_apart()

    def changes(self) -> list[list[Any]]:
        """What its character keeps of the battle, as an outcome lists it."""
        changes: list[list[Any]] = [["wound", self.wound]] if self.wound else []
        for weapon in self.weapons:
            if weapon.left < weapon.brought:
                changes.append(["use", weapon.name, weapon.brought - weapon.left])
        for slot, before in enumerate(self._points_brought()[:COVER_SLOT]):
            piece = self.pieces[slot]
            if piece and self.points[slot] < before:
                changes.append(["use", piece.wear_key(slot), before - self.points[slot]])
        return changes + [["die"]] * self.dead

    def _points_brought(self) -> list[int]:
        worn = self.sheet["worn"] + [0] * len(self.pieces)
        return [max(0, piece.points() - n) if piece else 0 for piece, n in zip(self.pieces, worn)]
