"""Sets an encounter up from the game's characters, as they are now, and its monsters."""

import secrets
from collections.abc import Mapping

from touche.rules.character import LADDER, fresh_condition, helpless
from touche.rules.rulebook import character_under, health_of
from touche.rules.systems.skirmish.rules import SYSTEM
from touche_tools.errors import UserError
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger
from touche_tools.game.skirmish.record import MOST_COMBATANTS, Member, Record, Team, Terms
from touche_tools.language import _

TITLE_LETTERS = 60


def gather(
    ledger: Ledger,
    title: str,
    terms: Terms,
    characters: Mapping[int, Team],
    monsters: Mapping[tuple[str, Team], int],
) -> Record:
    """The sheets and the settings are frozen now, so later changes to the game disturb nothing."""
    count = len(characters) + sum(monsters.values())
    if count > MOST_COMBATANTS:
        raise UserError(
            _("An encounter holds at most {most} combatants, not {count}.").format(
                most=MOST_COMBATANTS, count=count
            )
        )
    members = [_character(ledger, number, team) for number, team in characters.items()]
    members += _monsters(ledger, monsters)
    if len({member.team for member in members}) < 2:
        raise UserError(_("Each of the two teams needs at least one combatant."))
    firsts = [next(each.name for each in members if each.team == team) for team in "ab"]
    return Record(
        title=" ".join(title.split())[:TITLE_LETTERS] or " — ".join(firsts),
        seed=secrets.token_hex(8),
        terms=terms,
        settings=_settings(ledger.game),
        members=members,
    )


def _settings(game: Game) -> Values:
    common = game.rulebook["common"]
    return game.armoury.settings | ({LADDER: common[LADDER]} if LADDER in common else {})


def _character(ledger: Ledger, number: int, team: Team) -> Member:
    """Orders that are still on their way count, such as those from the encounter before."""
    game, now = ledger.game, ledger.characters.standing(number)
    character = ledger.characters.as_ordered(now)
    name = f"{now.wearing} ({now.role.name})" if now.wearing else now.role.name
    if helpless(character.health() | {"stunned": False}):
        raise UserError(_("{name} is helpless or dead, and cannot fight.").format(name=name))
    body = game.armoury.bodies.get(now.wearing or "")
    return Member(
        name=name,
        team=team,
        number=number,
        sheet=SYSTEM.sheet_for(character, 0, _settings(game)),
        body=body,
    )


def _monsters(ledger: Ledger, counts: Mapping[tuple[str, Team], int]) -> list[Member]:
    templates = {each.name: each.sheet for each in ledger.game.monsters}
    listed = [(name, team) for (name, team), count in counts.items() for _each in range(count)]
    names, members = [name for name, _unused in listed], []
    for place, (name, team) in enumerate(listed):
        if name not in templates:
            raise UserError(_("There is no monster {name!r} in the game file.").format(name=name))
        monster = character_under(
            health_of(ledger.game.rulebook), templates[name], fresh_condition(), 0
        )
        sheet = SYSTEM.sheet_for(monster, 0, _settings(ledger.game))
        label = f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        body = ledger.game.armoury.bodies.get(name)
        members.append(Member(name=label, team=team, sheet=sheet, body=body))
    return members
