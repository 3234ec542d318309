"""The odds that stand beside a form: under its draft, and under the rules as they are saved."""

from contextlib import suppress

from touche_tools.console.odds.choosing import Selects
from touche_tools.console.odds.study import PAIR_EFFORT, Point, consult
from touche_tools.console.odds.workshop import WORKSHOP, Question
from touche_tools.console.page import Page
from touche_tools.errors import UserError
from touche_tools.game.game_file import Game
from touche_tools.game.odds.matchup import contests
from touche_tools.game.odds.surprises import Surprise, surprises


class OddsBeside:
    def __init__(self, page: Page, game: Game, fight: tuple[str, str] | None) -> None:
        """A `fight` that has no odds leaves the choice of one to the master."""
        self.own = game.own
        self.form, self.drafted, self.saved = Selects(page), Point(), Point()
        try:
            only = fight if fight in contests(game) else None
            self.drafted.question = Question(self.form.matchup(game, only), PAIR_EFFORT)
        except UserError as error:
            self.drafted.fault = str(error)
            return
        with suppress(UserError):  # the saved rules may lack this fight
            saved = Question(Selects(page).matchup(page.site.game(), only), PAIR_EFFORT)
            if saved.matchup.name == self.drafted.question.matchup.name:
                self.saved.question = saved
        consult([self.drafted, self.saved], WORKSHOP, page.say("odds.endless"))

    @property
    def is_pending(self) -> bool:
        return any(it.question and not (it.odds or it.fault) for it in (self.drafted, self.saved))

    @property
    def warnings(self) -> list[Surprise]:
        question, odds = self.drafted.question, self.drafted.odds
        return surprises(question.matchup, odds) if question and odds else []
