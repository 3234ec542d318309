"""Weapons and armour. A sheet carries each as a flat row, which these classes give names to."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, TypeAlias

    Row: TypeAlias = list[Any]  # a name, and then the fields in the order that its class reads

MOST_WEAPONS = MOST_PIECES = 4
NAME_LETTERS = 16

# A weapon's skill is the name of a field on the sheet.
UNARMED, MELEE, PISTOLS, GUNS, THROWING = "unarmed", "melee", "pistols", "guns", "throwing"
SKILLS = (UNARMED, MELEE, PISTOLS, GUNS, THROWING)
LONG, SCOPE, DOUBLE, EXPLOSIVE, GRAPPLING = 1, 2, 4, 8, 16
MOUNTED, STABILISED, MECHANISED = 32, 64, 128
FISTS = "fists"

# What can stand between a hit and a body. Slots 1 to 12 are the sectors' own armour.
SHIELD_SLOT, COVER_SLOT = 0, 13
HUMAN_SECTORS = 12
IS_SHIELD = 1  # among a piece's sectors, where bit 0 is free

_VERY_LIGHT_GRAMS, _VERY_LIGHT_METRES = 250, 7
_ROWS_FROM_GRAMS = (500, 1000, 3001)
_COLUMNS_FROM_STRENGTH = (3, 5, 7, 9, 10, 11)
_THROWN_METRES = (
    (10, 12, 15, 15, 15, 15, 15),
    (7, 9, 10, 11, 13, 15, 15),
    (0, 5, 5, 6, 7, 9, 10),
    (0, 0, 3, 4, 5, 5, 6),
)


class Weapon:
    """One combatant's weapon, with its shots. Between fights it is reloaded from what is left."""

    name: str
    skill: str
    traits: int
    harm: int  # 0 is impact; armour may resist beam, heat and chemical
    dice: int
    faces: int
    bonus: int
    burst_hits: int
    burst_shots: int
    attack: int
    penetration: int
    range: int  # the standard one in metres, or the reach
    keen: int  # how many faces below 20 are critical too
    magazine: int
    ammunition: int
    grams: int
    arc: int  # of a mount, in degrees
    traverse: int  # degrees in a round

    def __init__(self, row: Row, fired: int = 0) -> None:
        self._row = row
        self.name, self.skill, self.traits, self.harm = row[:4]
        self.dice, self.faces, self.bonus, self.burst_hits, self.burst_shots = row[4:9]
        self.attack, self.penetration, self.range, self.keen = row[9:13]
        self.magazine, self.ammunition, self.grams = row[13:16]
        if row[16:]:
            self.arc, self.traverse = row[16:]
        self.brought = self.left = max(0, self.ammunition - fired)
        self.reload()

    def reload(self) -> None:
        self.loaded = min(self.left, self.magazine)

    def fire(self, shots: int) -> None:
        self.loaded -= shots
        self.left -= shots

    def is_close(self) -> bool:
        return self.skill in (UNARMED, MELEE)

    def is_like(self, another: Weapon) -> bool:
        """The same in all but name. Only fists are like fists."""
        if FISTS in (self.name, another.name):
            return self is another
        return self._row[1:] == another._row[1:]

    def standard_range(self, strength: int) -> int:
        return aimed_range(strength, self.grams) if self.skill == THROWING else self.range


class Piece:
    """Armour, a shield or a cover. A slot's points are its layers times a layer's strength."""

    name: str
    sectors: int  # bit `n` for sector `n`, and `IS_SHIELD`
    layers: int
    strength: int
    defence: int

    def __init__(self, row: Row) -> None:
        self.name, self.sectors, self.layers, self.strength, self.defence = row[:5]
        self._resistances: list[int] = row[5:]

    def points(self) -> int:
        return self.layers * self.strength

    def resistance(self, harm: int) -> int:
        return self._resistances[harm - 1] if harm else 0

    def slots(self) -> list[int]:
        if self.sectors & IS_SHIELD:
            return [SHIELD_SLOT]
        return [slot for slot in range(COVER_SLOT) if self.sectors >> slot & 1]

    def wear_key(self, slot: int) -> str:
        """What a character's condition counts this slot's wear under, among its used things."""
        return "%s %d" % (self.name, slot)


def fists(faces: int) -> Weapon:
    return Weapon([FISTS, UNARMED, 0, 0, 1, faces, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0])


def by_slot(armour: Sequence[Row]) -> list[Piece | None]:
    pieces: list[Piece | None] = [None] * (COVER_SLOT + 1)
    for row in armour:
        piece = Piece(row)
        for slot in piece.slots():
            pieces[slot] = piece
    return pieces


def aimed_range(strength: int, grams: int) -> int:
    """A throw's standard range in metres; 0 if the thing is too heavy to be aimed."""
    if grams < _VERY_LIGHT_GRAMS:
        return _VERY_LIGHT_METRES
    if grams > 1000 + 500 * strength:
        return 0
    row = sum(grams >= least for least in _ROWS_FROM_GRAMS)
    return _THROWN_METRES[row][sum(strength >= least for least in _COLUMNS_FROM_STRENGTH)]
