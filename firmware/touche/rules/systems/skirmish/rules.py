"""A skirmish of two, with no master: its terms, its rounds and its outcome."""

from __future__ import annotations

from touche.rules.character import HEAVY, state_after
from touche.rules.outcome import Outcome
from touche.rules.requests import FIGHTERS, A, B, Choose, Together
from touche.rules.system import System
from touche.rules.systems.skirmish.battle import Battle
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.gear import HUMAN_SECTORS
from touche.rules.systems.skirmish.referee import Referee

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.character import Character
    from touche.rules.fields import Fields
    from touche.rules.outcome import Script
    from touche.rules.requests import Steps, Values
    from touche.rules.systems.skirmish.shapes import Settings, Sheet

_RANGES = ("1", "3", "5", "10", "20", "50", "100", "300")  # metres
_COVERS = ("none", "low", "high")


class Skirmish(System):
    stakes = ("weapons",)

    @property
    def fighter(self) -> Fields:  # type: ignore[override]
        from touche.rules.systems.skirmish.sheet import FIGHTER

        return FIGHTER

    @property
    def settings(self) -> Fields:  # type: ignore[override]
        from touche.rules.systems.skirmish.sheet import SETTINGS

        return SETTINGS

    def script(self, a: Sheet, b: Sheet, settings: Settings) -> Script:
        return _OneOnOne(a, b, settings).play()

    def listed(self, character: Character) -> Values:
        """It has a dozen skills, so it lists only those that were given."""
        values = super().listed(character)
        return {name: values[name] for name in values if name in character.sheet}

    def gear_rows(self, character: Character) -> list[tuple[str, str]]:
        from touche.rules.systems.skirmish.sheet import gear_rows

        return gear_rows(character)


class _OneOnOne(Battle):
    def __init__(self, a: Sheet, b: Sheet, settings: Settings) -> None:
        pair = [Combatant(A, A, a, settings), Combatant(B, B, b, settings)]
        super().__init__(pair, Referee(settings))

    def play(self) -> Script:
        referee = self.referee
        if (yield from self._agree_on_terms()):
            yield from self.roll_fractions()
            while len(self.teams()) > 1 and referee.round < referee.settings["max_rounds"]:
                yield from self.play_round()
        yield from referee.report()
        return self._outcome()

    def _agree_on_terms(self) -> Steps:
        """The range and each side's cover. False if either side then declines."""
        referee, settings, (first, second) = self.referee, self.referee.settings, self.combatants
        second.place = int((yield from referee.choose(first, "range", _RANGES)))
        covers = []
        for each in self.combatants:
            covers.append(_COVERS.index((yield from referee.choose(each, "cover", _COVERS))))
        referee.tell("terms", None, None, second.place)
        for each, cover in zip(self.combatants, covers):
            hidden = cover and settings["cover_sectors"][cover - 1]  # counted from the feet
            layers = cover and settings["cover_layers"][cover - 1]
            self.take_cover(each, range(HUMAN_SECTORS, HUMAN_SECTORS - hidden, -1), layers)
        seconds = settings["choice_seconds"]
        asks = [Choose(side, "terms", ("accept", "decline"), seconds) for side in FIGHTERS]
        for ask in asks:
            ask.default = "decline"
        return "decline" not in (yield from referee.ask(Together(*asks)))

    def _outcome(self) -> Outcome:
        outcome = Outcome("out_of_rounds" if self.referee.round else "declined")
        for each in self.combatants:
            if each.out:
                state = state_after(each.sheet["state"], each.wound, self.referee.settings)
                outcome.ending = "fought" if state <= HEAVY else "conceded"
                outcome.winner = self.teams().pop()
            outcome.changes[each.party] = each.changes()
            outcome.sides[each.party]["inside"] = each.inside
        outcome.facts["rounds"] = self.referee.round
        return outcome


SYSTEM = Skirmish()
