"""How a skirmish between two badges begins and ends."""

from __future__ import annotations

from touche.rules.outcome import Outcome, is_felled
from touche.rules.requests import FIGHTERS, Choose, Together
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.requests import Steps
    from touche.rules.systems.skirmish.battle import Battle

_RANGES = ("1", "3", "5", "10", "20", "50", "100", "300")  # metres
_COVERS = ("none", "low", "high")


class OneOnOne:
    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        self._referee = battle.referee

    def agree_on_terms(self) -> Steps:
        """The range and each side's cover. False if either side then declines."""
        referee, settings = self._referee, self._referee.settings
        first, second = self._battle.combatants
        second.place = int((yield from referee.choose(first, "range", _RANGES)))
        covers = []
        for each in self._battle.combatants:
            covers.append(_COVERS.index((yield from referee.choose(each, "cover", _COVERS))))
        referee.tell("terms", None, None, second.place)
        for each, cover in zip(self._battle.combatants, covers):
            hidden = cover and settings["cover_sectors"][cover - 1]  # counted from the feet
            layers = cover and settings["cover_layers"][cover - 1]
            self._battle.take_cover(each, range(HUMAN_SECTORS, HUMAN_SECTORS - hidden, -1), layers)
        seconds = settings["choice_seconds"]
        asks = [Choose(side, "terms", ("accept", "decline"), seconds) for side in FIGHTERS]
        for ask in asks:
            ask.default = "decline"
        return "decline" not in (yield from referee.ask(Together(*asks)))

    def outcome(self) -> Outcome:
        outcome = Outcome("out_of_rounds" if self._referee.round else "declined")
        for each in self._battle.combatants:
            if each.out:
                has_fallen = is_felled(each.sheet, each.wound, self._referee.settings)
                outcome.ending = "fought" if has_fallen else "conceded"
                outcome.winner = self._battle.teams().pop()
            outcome.changes[each.party] = each.changes()
            outcome.sides[each.party]["inside"] = each.inside
        outcome.facts["rounds"] = self._referee.round
        return outcome
