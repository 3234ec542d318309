"""The cast and the fights as tables, in the master's language."""

from collections.abc import Iterator

from starlette.responses import Response

from touche_tools.console.page import Page
from touche_tools.console.papers.spreadsheets import XLSX_TYPE, Cell, Table, as_csv, as_xlsx

# Each column's text, and its width.
_CAST = {"number": 4, "name": 30, "strength": 4, "state": 4, "condition": 14, "timers": 22}
_CAST |= {"uses": 24, "battery": 4, "heard": 17, "pending": 4}
_FIGHTS = {"time": 17, "system": 16, "a_number": 4, "a": 30, "b_number": 4, "b": 30}
_FIGHTS |= {"status": 20, "result": 36, "wound_a": 4, "wound_b": 4, "ruled_by": 16, "id": 18}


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
                ", ".join(f"{name} {left}" for name, left in each.uses_left.items()),
                each.battery_percent,
                None if each.heard is None else wording.moment(each.heard),
                each.pending,
            ]

    return Table(page.say("cast.title"), _titled(page, _CAST), rows())


def _fights(page: Page) -> Table:
    def rows() -> Iterator[list[Cell]]:
        wording = page.wording
        for each in reversed(page.ledger.fights.listed()):
            yield [
                wording.moment(each.clock),
                wording.system(each.system),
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
