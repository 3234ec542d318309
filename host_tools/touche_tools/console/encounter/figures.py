"""The combatants in their order of action, each with a diagram of its body."""

from dataclasses import dataclass

from touche.rules.outcome import health_after
from touche.rules.systems.skirmish import gear
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.damage import layers_of
from touche_tools.console.encounter.chronicle import names_of
from touche_tools.game.skirmish.explaining import Explainer
from touche_tools.game.skirmish.playing import Situation

Box = tuple[int, int, int, int]
# Seen from the front, so the body's right is on the left.
_HUMAN: tuple[Box, ...] = (
    (44, 1, 32, 28),
    (33, 32, 54, 34),
    (1, 32, 29, 30),
    (90, 32, 29, 30),
    (1, 65, 29, 44),
    (90, 65, 29, 44),
    (33, 69, 54, 20),
    (33, 92, 54, 20),
    (29, 115, 29, 32),
    (62, 115, 29, 32),
    (29, 150, 29, 32),
    (62, 150, 29, 32),
)
_CELLS_IN_A_ROW = 3


@dataclass(frozen=True)
class Sector:
    number: int
    name: str
    box: Box
    points: int | None  # of armour; None where there never was any
    layers: int
    inside: int
    capacity: int
    covered: bool


@dataclass(frozen=True)
class Figure:
    name: str
    combatant: Combatant
    initiative: int
    state: str
    stance: str
    weapon: str
    shots: tuple[int, int] | None  # loaded, and in all
    shield: int | None  # points
    cover: int
    is_asked: bool
    sectors: list[Sector]


def in_order(situation: Situation, explainer: Explainer) -> list[Figure]:
    combatants = situation.battle.combatants
    order = sorted(combatants, key=lambda each: (not each.out, each.initiative()), reverse=True)
    return [_figure(each, situation, explainer) for each in order]


def _figure(me: Combatant, situation: Situation, explainer: Explainer) -> Figure:
    weapon = me.weapon
    wounds = [["wound", me.wound]] if me.wound else []
    state = health_after(me.sheet, wounds, situation.battle.master.settings)["state"]
    return Figure(
        name=names_of(situation)[me.party],
        combatant=me,
        initiative=me.initiative()[0],
        state=explainer.format_field(-state, "state") if state else "",
        stance=explainer.format_field(me.stance, "stance"),
        weapon=explainer.weapon(weapon.name),
        shots=(weapon.loaded, weapon.left) if weapon.magazine else None,
        shield=me.points[gear.SHIELD_SLOT] if me.pieces[gear.SHIELD_SLOT] else None,
        cover=me.points[gear.COVER_SLOT],
        is_asked=situation.waiting is not None and situation.waiting.party == me.party,
        sectors=[_sector(me, n, situation, explainer) for n in range(1, len(me.inside) + 1)],
    )


def _sector(me: Combatant, number: int, situation: Situation, explainer: Explainer) -> Sector:
    piece, points = me.pieces[number], me.points[number]
    row, column = divmod(number - 1, _CELLS_IN_A_ROW)
    is_human = me.body is situation.battle.master.settings
    return Sector(
        number=number,
        name=explainer.sector(me.party, number),
        box=_HUMAN[number - 1] if is_human else (1 + 40 * column, 1 + 44 * row, 37, 41),
        points=points if piece else None,
        layers=layers_of(points, piece.strength) if piece else 0,
        inside=me.inside[number - 1],
        capacity=me.body["sector_points"][number - 1],
        covered=bool(me.covered() >> number & 1),
    )
