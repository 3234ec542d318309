"""The cast and the fights as tables, in the master's language."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from starlette.responses import Response

from touche_tools.console.page import Page
from touche_tools.console.papers.spreadsheets import XLSX_TYPE, Cell, Table, as_csv, as_xlsx
from touche_tools.game.cast import note_titles
from touche_tools.game.holdings import is_counted
from touche_tools.game.ledger.standing import Standing

# Each column's text, and its width.
_CAST = {"number": 4, "name": 30, "strength": 4, "state": 4, "condition": 14, "timers": 22}
_CAST |= {"uses": 24, "battery": 4, "heard": 17, "pending": 4}
_FIGHTS = {"time": 17, "system": 16, "a_number": 4, "a": 30, "b_number": 4, "b": 30}
_FIGHTS |= {"status": 20, "result": 36, "wound_a": 4, "wound_b": 4, "ruled_by": 16, "id": 18}
_FURTHER_WIDTH = 16


def workbook(page: Page) -> Response:
    return _file(page, "game", "xlsx", as_xlsx([_cast(page), _fights(page)]), XLSX_TYPE)


def cast_csv(page: Page) -> Response:
    return _file(page, "cast", "csv", as_csv(_cast(page), page.language), "text/csv")


def fights_csv(page: Page) -> Response:
    return _file(page, "fights", "csv", as_csv(_fights(page), page.language), "text/csv")


def _file(page: Page, name: str, extension: str, content: bytes, media_type: str) -> Response:
    now = page.wording.moment(page.wording.now)
    return page.download(f"touche-{name}-{now:%Y-%m-%d-%H%M}.{extension}", content, media_type)


def _cast(page: Page) -> Table:
    def rows() -> Iterator[list[Cell]]:
        wording = page.wording
        for each in sorted(page.ledger.characters.cast(), key=lambda each: each.role.number):
            yield [
                each.role.number,
                each.role.name,
                each.strength,
                each.state,
                wording.state(each.state, each.dead),
                ", ".join(wording.timers(each)),
                ", ".join(_uses(each)),
                each.battery_percent,
                None if each.heard is None else wording.moment(each.heard),
                each.pending,
                *(cell(each) for cell in further.values()),
                *(each.role.notes.get(title) for title in notes),
            ]

    titles, further = _titled(page, _CAST), _further_columns(page)
    notes = note_titles(page.ledger.game.cast)
    for title in (*further, *notes):
        titles[_free(title, titles)] = _FURTHER_WIDTH
    return Table(page.say("cast.title"), titles, rows())


def _free(title: str, taken: Collection[str]) -> str:
    """The masters' own name may be that of a usual column."""
    return _free(f"{title} *", taken) if title in taken else title


def _uses(each: Standing) -> Iterator[str]:
    for name, ability in each.character.sheet["abilities"].items():
        yield f"{name} {each.uses_left[name]}" if is_counted(ability) else name


def _further_columns(page: Page) -> dict[str, Callable[[Standing], Cell]]:
    """By title: those that only some games have."""
    game, wording = page.ledger.game, page.wording
    columns: dict[str, Callable[[Standing], Cell]] = {}
    if any(role.faction for role in game.cast):
        columns[page.say("cast.faction")] = lambda each: each.role.faction
    if game.own.hits:
        columns[page.say("own.hits")] = lambda each: each.holdings.hits
    columns |= {name: partial(_attribute, name) for name in game.own.attributes}
    columns |= {name: partial(_counter, name) for name in game.own.counters}
    if game.own.items:
        columns[page.say("own.items")] = lambda each: ", ".join(wording.items(each.holdings))
    if game.own.conditions:
        title = page.say("own.conditions")
        columns[title] = lambda each: ", ".join(wording.conditions(each.holdings))
    return columns


def _attribute(name: str, each: Standing) -> int:
    return each.holdings.attributes[name]


def _counter(name: str, each: Standing) -> int:
    left, _full = each.holdings.counters[name]
    return left


def _fights(page: Page) -> Table:
    def rows() -> Iterator[list[Cell]]:
        wording = page.wording
        for each in reversed(page.ledger.fights.listed()):
            yield [
                wording.moment(each.clock),
                wording.kind(each),
                each.a,
                wording.name(each.a),
                each.b,
                wording.name(each.b),
                wording.code("status", each.status),
                wording.result(each),
                each.wound_a,
                each.wound_b,
                each.ruled_by,
                each.id.hex(),
            ]

    return Table(page.say("fights.title"), _titled(page, _FIGHTS), rows())


def _titled(page: Page, columns: dict[str, int]) -> dict[str, int]:
    return {page.say(f"papers.column.{key}"): width for key, width in columns.items()}
