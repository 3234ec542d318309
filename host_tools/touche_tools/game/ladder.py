"""A game's states of health as masters see them: its own, or the usual five."""

from dataclasses import dataclass
from typing import Any

from touche.rules.character import DYING, HEALTHY, HEAVY, WORST_WOUND
from touche_tools.errors import UserError
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.names import spelled
from touche_tools.game.own.tables import DEAD
from touche_tools.language import _

USUAL_NAMES = ("healthy", "light", "medium", "heavy", "dying")
MOST_HITS = 999


@dataclass(frozen=True)
class Ladder:
    own: list[Values]  # best first; empty for the usual five
    has_hits: bool

    @classmethod
    def of(cls, game: Game) -> "Ladder":
        return cls(game.own.states, game.own.hits)

    @property
    def lowest(self) -> int:
        return 1 - len(self.own) if self.own else DYING

    @property
    def states(self) -> range:
        return range(HEALTHY, self.lowest - 1, -1)

    @property
    def worst_wound(self) -> int:
        """That a master may give. A greater one could do no more."""
        return MOST_HITS if self.has_hits else max(WORST_WOUND, -self.lowest)

    @property
    def usual_wounds(self) -> range:
        """Those that are worth a button."""
        return range(1, 1 + max(-self.lowest, WORST_WOUND * self.has_hits))

    def name(self, state: int) -> str | None:
        """None for one of the usual five, whose words depend on the language."""
        return str(self._own(state)["name"]) if self.own else None

    def is_helpless(self, state: int) -> bool:
        return bool(self._own(state)["helpless"]) if self.own else state <= HEAVY

    def is_dying(self, state: int) -> bool:
        return self._own(state).get("becomes") == DEAD if self.own else state == DYING

    def state_named(self, name: str) -> int:
        """The best state also answers to its usual name."""
        names = [each["name"] for each in self.own] or list(USUAL_NAMES)
        if meant := spelled(name, names):
            return -names.index(meant)
        if name == USUAL_NAMES[HEALTHY]:
            return HEALTHY
        raise UserError(
            _("There is no state {name!r}; there are {names}.").format(
                name=name, names=", ".join(names)
            )
        )

    def order_for(self, kind: str, argument: Any) -> tuple[str, Any]:
        """The kind and argument to send: `heal`, `wound` and `revive` reach only four steps."""
        steps = (1, self.worst_wound)
        limits = {"heal": steps, "wound": steps, "revive": (self.lowest, HEALTHY)}
        if kind not in limits:
            return kind, argument
        low, high = limits[kind]
        if type(argument) is not int or not low <= argument <= high:
            raise UserError(
                _("`{kind}` must be {low} to {high}, not {argument!r}.").format(
                    kind=kind, low=low, high=high, argument=argument
                )
            )
        return (kind, argument) if abs(argument) <= WORST_WOUND else ("changes", [[kind, argument]])

    def _own(self, state: int) -> Values:
        """A badge on an earlier version of the rules may be below this ladder's end."""
        return self.own[-max(state, self.lowest)]
