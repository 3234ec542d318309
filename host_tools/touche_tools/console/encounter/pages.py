"""The list of encounters with the form for a new one, and one encounter's page."""

from typing import Annotated, Literal

from starlette.responses import Response

from touche.rules.character import helpless
from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.encounter import chronicle, figures, prompts
from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError
from touche_tools.game.skirmish import playing, results
from touche_tools.game.skirmish.gathering import TITLE_LETTERS, gather
from touche_tools.game.skirmish.record import MOST_COMBATANTS, Opening, Record, Team, Terms, Weather
from touche_tools.game.skirmish.shelf import Shelf

_TEAMS: tuple[Team, ...] = ("a", "b")
_CONFLICT = 409


class _Muster(Form):
    """With the fields of the encounter's `Terms`."""

    title: str = ""
    metres: Annotated[int, between(1, 9999)]
    concealment: Annotated[int, between(0, 20)] = 0
    weather: Weather = "usual"
    opening: Opening = "open"
    surprised: Team = "a"
    own_checks: bool = False
    own_dice: bool = False
    character: dict[int, Team | Literal["none"]]
    monster: dict[str, Annotated[int, between(0, MOST_COMBATANTS)]]  # by team, a dot and its name


class _Step(Form):
    step: str = ""


def overview(page: Page) -> Response:
    shelf = Shelf(page.site.folder)
    listed: list[tuple[int, Record | None, str | None]] = []
    for number in shelf.numbers():
        try:
            listed.append((number, shelf.read(number), None))
        except UserError as error:
            listed.append((number, None, str(error)))
    cast = page.ledger.characters.cast()
    able = [each for each in cast if not helpless(each.character.health() | {"stunned": False})]
    monsters = page.ledger.game.monsters
    limits = {"most": MOST_COMBATANTS, "title_letters": TITLE_LETTERS}
    unsent = {each.encounter.number for each in results.unsent(page.ledger) if each.encounter}
    return page.render(
        "encounter/new.html", listed=listed, unsent=unsent, cast=able, monsters=monsters, **limits
    )


def begin(page: Page) -> Response:
    asked = page.form(_Muster)
    terms = Terms(**asked.model_dump(include=set(Terms.model_fields)))
    characters = {number: team for number, team in asked.character.items() if team != "none"}
    monsters = {
        (each.name, team): asked.monster.get(f"{team}.{each.name}", 0)
        for team in _TEAMS
        for each in page.ledger.game.monsters
    }
    teams = {*characters.values(), *(team for (_, team), count in monsters.items() if count)}
    if len(teams) < len(_TEAMS):
        raise Refusal(page.say("encounter.two_teams"))
    record = gather(page.ledger, asked.title, terms, characters, monsters)
    number = Shelf(page.site.folder).add(playing.replayed(record).record)
    return page.redirect(f"/encounters/{number}")


def show(page: Page) -> Response:
    situation = playing.replayed(Shelf(page.site.folder).read(_number(page)))
    states = [each["name"] for each in page.ledger.ladder.own]
    explainer, outcomes = chronicle.explainer_for(situation, page.language, states), []
    if situation.waiting is None:
        outcomes = results.results(page.ledger, situation)
    return page.render(
        "encounter/encounter.html",
        path=f"/encounters/{_number(page)}",
        record=situation.record,
        battle=situation.battle,
        prompt=prompts.prompt_of(page, situation, explainer),
        rounds=chronicle.rounds_of(situation, explainer),
        figures=figures.in_order(situation, explainer),
        results=[(each, chronicle.toll(page, situation, each)) for each in outcomes],
        names=chronicle.names_of(situation),
    )


def answer(page: Page) -> Response:
    shelf, number = Shelf(page.site.folder), _number(page)
    with shelf.changing(number) as record:
        situation = playing.replayed(_unless_stale(page, record))
        given = prompts.answer_in(page, situation)
        shelf.write(number, playing.answered(situation, given).record)
    return page.redirect(f"/encounters/{number}")


def undo(page: Page) -> Response:
    shelf, number = Shelf(page.site.folder), _number(page)
    with shelf.changing(number) as record:
        if results.is_sent(page.ledger, record):
            raise Refusal(page.say("encounter.sent_already"), _CONFLICT)
        shelf.write(number, playing.undone(_unless_stale(page, record)).record)
    return page.redirect(f"/encounters/{number}")


def send(page: Page) -> Response:
    shelf, number, master = Shelf(page.site.folder), _number(page), page.signature()
    with shelf.changing(number) as record:
        results.send(page.ledger, playing.replayed(_unless_stale(page, record)), master)
    return page.redirect(f"/encounters/{number}")


def _number(page: Page) -> int:
    number: int = page.path["number"]
    if number not in Shelf(page.site.folder).numbers():
        raise Refusal(page.say("not_found"), 404)
    return number


def _unless_stale(page: Page, record: Record) -> Record:
    """A button of an older page, or of another window, was meant for another question."""
    if page.form(_Step).step != record.mark():
        raise Refusal(page.say("encounter.stale"), _CONFLICT)
    return record


AREA = Area(
    [
        get("/encounters", overview),
        post("/encounters", begin),
        get("/encounters/{number:int}", show),
        post("/encounters/{number:int}/answer", answer),
        post("/encounters/{number:int}/undo", undo),
        post("/encounters/{number:int}/send", send),
    ],
    Tab("/encounters", 80),
)
