"""The checklist's routes."""

from datetime import datetime
from typing import Annotated

from starlette.responses import Response

from touche_tools.console.area import PREPARATION, Area, Tab, get, post
from touche_tools.console.boards import setup
from touche_tools.console.forms import Form, Switch, among
from touche_tools.console.page import Page
from touche_tools.game import charging, new_game, snapshots, templates
from touche_tools.game.checklist import Checklist, Tick, next_of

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


class _Template(Form):
    template: Annotated[str, among(templates.NAMES)] | None = None


def show(page: Page) -> Response:
    checklist = Checklist(page.ledger)
    steps = checklist.steps()
    return page.render(
        "prepare/checklist.html",
        checklist=checklist,
        steps=steps,
        next_step=next_of(steps),
        pages=_PAGES,
        has_image=lambda: setup.card(page).has_image,  # it reads the image, so only if needed
        full_day_percent=charging.FULL_DAY_PERCENT,
    )


def tick(page: Page) -> Response:
    asked = page.form(_Tick)
    Checklist(page.ledger).tick(asked.step, asked.wanted == "yes")
    return page.done()


def show_templates(page: Page) -> Response:
    described = templates.all_described(page.language)
    return page.render("prepare/template.html", templates=described, set_aside=new_game.SET_ASIDE)


def take_template(page: Page) -> Response:
    game, template = page.site.game(), page.form(_Template).template
    text = new_game.text_of(game.name, game.language, template, with_examples=False)
    new_game.start_over(page.site.folder, text)
    return page.redirect("/prepare")


def backup(page: Page) -> Response:
    """It holds the game's key, so it must not cross the network."""
    name = f"{page.site.folder.resolve().name} {datetime.now():%Y-%m-%d %H-%M}"
    content = snapshots.zipped(page.ledger.database, page.site.folder, name)
    return page.download(f"{name}.zip", content, "application/zip")


AREA = Area(
    [
        get("/prepare", show),
        post("/prepare/tick", tick),
        get("/prepare/template", show_templates, laptop_only=True),
        post("/prepare/template", take_template, laptop_only=True),
        get("/prepare/backup.zip", backup, laptop_only=True),
    ],
    Tab("/prepare", PREPARATION),
)
