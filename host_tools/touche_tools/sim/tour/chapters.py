"""The tour's chapters, in order."""

from collections.abc import Callable, Iterable

from touche_tools.device.boards import Board
from touche_tools.sim.tour import basics, officials, other_fights, own_rules
from touche_tools.sim.tour.stroll import Shots, Stroll
from touche_tools.sim.world import World

CHAPTERS: dict[str, Callable[[Stroll], None]] = {
    chapter.__name__: chapter
    for chapter in (
        *(basics.pages, basics.settings, basics.touch, basics.duel, basics.deciding_hit),
        basics.wounds,
        *(other_fights.weapons, other_fights.fists, other_fights.beating, other_fights.dice_duel),
        *(other_fights.cards, other_fights.power_card, other_fights.wound_cards, other_fights.memo),
        *(other_fights.shot, other_fights.live, other_fights.skirmish),
        *(officials.master, officials.witness, officials.monsters),
        *(own_rules.contests, own_rules.belongings, own_rules.own_orders),
    )
}


def walk(names: Iterable[str], board: Board, language: str, shots: Shots) -> None:
    """Fills `shots` as it goes, so a tour that loses its way still shows how far it came."""
    for name in names:
        with World(1, "micropython") as world:
            CHAPTERS[name](Stroll(world, board, language, shots))
