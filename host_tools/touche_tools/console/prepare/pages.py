"""The checklist's routes."""

from datetime import datetime

from starlette.responses import Response

from touche_tools.console.area import PREPARATION, Area, Tab, get, post
from touche_tools.console.forms import Switch
from touche_tools.console.page import Page
from touche_tools.game import charging, snapshots
from touche_tools.game.checklist import Checklist, Tick

_PAGES = {  # where each step is done
    "rules": "/rules",
    "cast": "/import",
    "badges": "/boards",
    "masters": "/boards",
    "printing": "/papers",
    "backup": "/prepare/backup.zip",
    "charge": "#charging",
    "schedule": "/game",
    "clocks": "/game",
}


class _Tick(Switch):
    step: Tick


def show(page: Page) -> Response:
    checklist = Checklist(page.ledger)
    steps = checklist.steps()
    return page.render(
        "prepare/checklist.html",
        checklist=checklist,
        steps=steps,
        next_step=next((each for each in steps if not each.is_done), None),
        pages=_PAGES,
        full_day_percent=charging.FULL_DAY_PERCENT,
    )


def tick(page: Page) -> Response:
    asked = page.form(_Tick)
    Checklist(page.ledger).tick(asked.step, asked.wanted == "yes")
    return page.done()


def backup(page: Page) -> Response:
    """It holds the game's key, so it must not cross the network."""
    name = f"{page.site.folder.resolve().name} {datetime.now():%Y-%m-%d %H-%M}"
    content = snapshots.zipped(page.ledger.database, page.site.folder, name)
    return page.download(f"{name}.zip", content, "application/zip")


AREA = Area(
    [
        get("/prepare", show),
        post("/prepare/tick", tick),
        get("/prepare/backup.zip", backup, laptop_only=True),
    ],
    Tab("/prepare", PREPARATION),
)
