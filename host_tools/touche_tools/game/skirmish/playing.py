"""Runs an encounter's script over its answers, and adds an answer or takes one back."""

from collections.abc import Generator
from dataclasses import dataclass
from random import Random
from typing import Any

from touche.rules.fields import Invalid
from touche.rules.requests import Ask, Foul, Roll, Show
from touche.rules.runner import Runner
from touche.rules.systems.skirmish.combatant import Combatant
from touche.rules.systems.skirmish.rules import SYSTEM
from touche_tools.errors import UserError
from touche_tools.game.skirmish.bodies import checked_body
from touche_tools.game.skirmish.encounter import Encounter
from touche_tools.game.skirmish.master import Master
from touche_tools.game.skirmish.record import Record
from touche_tools.game.skirmish.written import packed_sheet
from touche_tools.language import _

Line = tuple[Any, ...]


@dataclass(frozen=True)
class Situation:
    record: Record
    battle: Encounter
    waiting: Ask | Roll | None  # None once it is over
    lines: list[Line]


def party_of(place: int) -> str:
    """Names are the masters' own, and might be anything, so a party is its place in the list."""
    return f"#{place + 1:02d}"


def replayed(record: Record) -> Situation:
    """Any dice that the last step lacks are thrown, and the situation's record has them."""
    record = record.model_copy(update={"steps": [list(step) for step in record.steps or [[]]]})
    source = _Answers(record)
    try:
        battle = _battle(record)
        next(Runner(source).play(battle.script(), 0), None)  # type: ignore[arg-type]
    except (Invalid, Foul) as error:
        raise UserError(
            _("The encounter {title!r} cannot be played: {error}.").format(
                title=record.title, error=error
            )
        ) from None
    if source.unread:
        raise UserError(
            _("The encounter {title!r} has answers past its end.").format(title=record.title)
        )
    return Situation(record, battle, source.waiting, source.lines + battle.master.lines)


def answered(situation: Situation, answer: Any) -> Situation:
    record, waiting = situation.record, situation.waiting
    if waiting is None:
        raise UserError(_("This encounter is over."))
    if not allows(waiting, answer):
        raise UserError(_("{answer!r:.60} is no legal answer here.").format(answer=answer))
    return replayed(record.model_copy(update={"steps": [*record.steps, [answer]]}))


def undone(record: Record) -> Situation:
    if len(record.steps) < 2:
        raise UserError(_("There is nothing to undo."))
    return replayed(record.model_copy(update={"steps": record.steps[:-1]}))


def allows(request: Ask | Roll, answer: Any) -> bool:
    if isinstance(request, Ask):
        return request.allows(answer)
    fits = isinstance(answer, list) and len(answer) == request.count
    return fits and all(type(die) is int and request.low <= die <= request.high for die in answer)


def _battle(record: Record) -> Encounter:
    settings: Any = SYSTEM.settings_for(record.settings)
    combatants = []
    for place, member in enumerate(record.members):
        sheet: Any = SYSTEM.fighter_for(packed_sheet(member.sheet), settings, member.name)
        body: Any = member.body and checked_body(member.body, settings, f"{member.name}.body")
        each = Combatant(party_of(place), member.team, sheet, settings, body)
        each.place = record.terms.metres if member.team == "b" else 0
        combatants.append(each)
    return Encounter(combatants, Master(settings, record.terms))


class _Answers:
    """The runner's source. It waits, for ever, at the first request that has no answer yet."""

    def __init__(self, record: Record) -> None:
        self.unread = [answer for step in record.steps for answer in step][::-1]
        self.waiting: Ask | Roll | None = None
        self.lines: list[Line] = []
        self._record = record
        self._rolls = 0

    def answer(self, lane: int, request: Ask | Roll) -> Generator[None, None, Any]:
        while not self.unread:
            self.waiting = request
            yield
        if not allows(request, self.unread[-1]):
            raise Foul(
                request.party, _("{answer!r:.60} is no legal answer").format(answer=self.unread[-1])
            )
        return self.unread.pop()

    def roll(self, lane: int, roll: Roll) -> Generator[None, None, Any]:
        self._rolls += 1
        if not (self.unread or self._record.terms.own_dice):
            # The same roll after an undo gives the same dice, so undoing is no second chance.
            random = Random(f"{self._record.seed}/{self._rolls}")
            self.unread.append([random.randint(roll.low, roll.high) for _each in range(roll.count)])
            self._record.steps[-1].append(self.unread[0])
        return self.answer(lane, roll)

    def show(self, show: Show) -> None:
        self.lines += show.facts["lines"]
