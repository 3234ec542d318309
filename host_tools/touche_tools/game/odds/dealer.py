"""Plays one matchup again and again, and keeps count."""

from collections.abc import Callable, Hashable

from touche.rules.requests import FIGHTERS
from touche_tools.errors import UserError
from touche_tools.game.odds.chance import Chance
from touche_tools.game.odds.matchup import Matchup
from touche_tools.game.odds.table import Result, Table
from touche_tools.game.odds.ways import STYLES
from touche_tools.language import _

_SETTING_UP = 4  # what a fight costs besides its requests


class Dealer:
    def __init__(self, matchup: Matchup) -> None:
        self._matchup = matchup
        self._offered: dict[str, set[str]] = {side: set() for side in FIGHTERS}
        self.work = 0

    def play(
        self, chance: Chance, after_round: Callable[[Hashable], None] | None = None
    ) -> tuple[Result, int]:
        """The result and the rounds. A fight that has no rounds counts as one."""
        table = Table(self._matchup, chance, self._offered)
        table.after_round = after_round
        result = table.play()
        self.work += table.requests + _SETTING_UP
        return result, max(1, table.rounds)

    def check_favourites(self) -> None:
        """A misspelt way of playing must not pass for the plain one."""
        for side, offered in self._offered.items():
            for answer in self._matchup.ways[side].favourites:
                if answer not in offered:
                    raise UserError(
                        _(
                            "{side} is never offered {answer!r} in this fight."
                            " A way of playing is one of {styles};"
                            " then, after commas, any favourite answers (here: {offered})."
                        ).format(
                            side=side,
                            answer=answer,
                            styles=", ".join(STYLES),
                            offered=", ".join(sorted(offered)) or _("none"),
                        )
                    )
