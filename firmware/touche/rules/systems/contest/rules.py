"""A game's own contest: who may start it, and how it opens. Its preset is its name."""

from __future__ import annotations

from touche.rules import opening
from touche.rules.character import helpless
from touche.rules.outcome import Outcome
from touche.rules.own.book import CONTEST
from touche.rules.own.formula import holds
from touche.rules.own.layout import ATTACKER, FLEEING, FORCED, GROUP, MOST_ON_A_SIDE, ON_HELPLESS
from touche.rules.own.offers import is_open_to
from touche.rules.own.system import OwnSystem
from touche.rules.requests import A, B, Show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.outcome import Script
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values


class Contest(OwnSystem):
    def rules_in(self, own: OwnRules, preset: str) -> Values | None:
        entry = own.get(CONTEST, preset)
        return {"pack": entry["pack"]} if entry and entry["menu"] else None

    def forced(self, settings: Values) -> bool:
        return bool(settings["layout"].traits & FORCED)

    def unfit(self, side: str, fighter: Values, settings: Values) -> str | None:
        layout, reason = settings["layout"], super().unfit(side, fighter, settings)
        if side == A:
            return reason or (None if is_open_to(layout, fighter["numbers"]) else "needs")
        return None if reason == "helpless" and layout.traits & ON_HELPLESS else reason

    def bout(self, a: Values, b: Values, settings: Values) -> Script:
        traits = settings["layout"].traits
        if _is_met(a, b, settings) and not helpless(b):
            ask = (opening.window if traits & FORCED else opening.challenge)(b, settings)
            ask.options = [way for way in ask.options if way != "flee" or traits & FLEEING]
            if traits & GROUP:
                ask.joinable, ask.most_on_a_side = A + B, MOST_ON_A_SIDE
            if outcome := opening.avoided((yield ask), b, settings):
                return outcome
        return (yield from self.script(a, b, settings))

    def script(self, a: Values, b: Values, settings: Values) -> Script:
        if not _is_met(a, b, settings):
            return Outcome("unmet")
        yield Show("begun", {})
        from touche.rules.systems.contest.match import Match  # not before the alert

        return (yield from Match(a, b, settings).play())


def _is_met(a: Values, b: Values, settings: Values) -> bool:
    layout = settings["layout"]
    attackers = layout.unpack(a["numbers"])
    attackers[ATTACKER] = 1
    return holds(layout.needs, attackers, layout.unpack(b["numbers"]))


SYSTEM = Contest()
