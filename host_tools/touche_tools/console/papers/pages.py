"""The routes of files and printing."""

from starlette.responses import Response

from touche_tools.console.area import Area, Tab, get
from touche_tools.console.page import Page
from touche_tools.console.papers import exporting, printing


def show_papers(page: Page) -> Response:
    return page.render("papers/papers.html")


AREA = Area(
    [
        get("/papers", show_papers),
        get("/papers/game.xlsx", exporting.workbook),
        get("/papers/cast.csv", exporting.cast_csv),
        get("/papers/fights.csv", exporting.fights_csv),
        get("/papers/labels", printing.labels),
        get("/papers/cards", printing.cards),
    ],
    Tab("/papers", 50),
)
