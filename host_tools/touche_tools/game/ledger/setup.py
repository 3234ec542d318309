"""The game as the masters wrote it: its file and its roster."""

from functools import cached_property
from pathlib import Path
from typing import Any

from touche.rules.rulebook import health_of
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game, load_game
from touche_tools.game.house_rules import Values
from touche_tools.game.ladder import Ladder
from touche_tools.language import _

_THE_MASTERS = {"ru": "Мастера", "en": "The masters"}


class Setup:
    """Read when it is first needed, so that a broken game file keeps no record from coming in."""

    def __init__(self, folder: Path, game: Game | None = None) -> None:
        self._folder = folder
        self._game = game

    @cached_property
    def game(self) -> Game:
        return self._game or load_game(self._folder)

    @cached_property
    def roles(self) -> dict[int, Role]:
        return {role.number: role for role in self.game.cast}

    @cached_property
    def health_settings(self) -> Values:
        book: Any = self.game.rulebook
        return health_of(book)

    @cached_property
    def ladder(self) -> Ladder:
        return Ladder.of(self.game)

    @property
    def usual_name(self) -> str:
        """For an order that no one master has put their name to."""
        return _THE_MASTERS[self.game.language]

    def role(self, number: int) -> Role:
        if number not in self.roles:
            raise UserError(_("There is no character with number {number}.").format(number=number))
        return self.roles[number]
