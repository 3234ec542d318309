"""Who fights whom, as a page's selects have it."""

from collections.abc import Mapping

from touche.rules.requests import FIGHTERS, A, B
from touche_tools.console.page import Page
from touche_tools.console.texts import all_texts
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.game.odds.matchup import Matchup, contests, from_roster
from touche_tools.game.odds.ways import STYLES, Way


class Selects:
    """A choice that is no longer offered gives way to a usual one."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.selects: dict[str, tuple[Mapping[str, str], str]] = {}

    def choose(self, name: str, options: Mapping[str, str], usual_place: int = 0) -> str:
        given = self._page.fields.get(name, "")
        chosen = given if given in options else list(options)[usual_place % len(options)]
        self.selects[name] = options, chosen
        return chosen

    def titled(self, group: str, name: str) -> str:
        """A system or a field goes by its name on the badge, unless its `odds.toml` has another."""
        key = f"odds.{group}.{name}"
        if key in all_texts():
            return self._page.say(key)
        return self._page.word(f"{'start' if group == 'system' else 'sheet'}.{name}", name)

    def matchup(self, game: Game, only: tuple[str, str] | None = None) -> Matchup:
        """`only` is a system and its preset, which then leave no choice."""
        titles = {
            f"{name}/{preset}": self.titled("system", name) + (preset and f": {preset}")
            for name, preset in contests(game)
        }
        if not titles:
            raise UserError(self._page.say("odds.no_systems"))
        fights = dict(zip(titles, contests(game), strict=True))
        name, preset = only or fights[self.choose("system", titles)]

        usual = Role(0, self._page.say("odds.usual"), "", {"abilities": {}})
        roles = {str(role.number): role for role in (*game.cast, usual)}
        names = {number: role.name for number, role in roles.items()}
        a, b = roles[self.choose(A, names)], roles[self.choose(B, names, 1)]
        styles = {style: self.titled("way", style) for style in STYLES}
        ways = {side: Way(self.choose(f"{side}_plays", styles)) for side in FIGHTERS}
        return from_roster(game, a, b, name, preset).played(ways[A], ways[B])
