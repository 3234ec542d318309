"""The routes of making badges. All of them use the laptop's own ports or files."""

from starlette.responses import Response

from touche_tools.console.area import Area, Tab, get, post
from touche_tools.console.boards import recipients, setup, slots
from touche_tools.console.forms import Form
from touche_tools.console.page import Page, Refusal
from touche_tools.device.stock import FILESYSTEM_AT
from touche_tools.workflows.assembly import IDLE_MINUTES
from touche_tools.workflows.outfitting import Plan, Task


class _Start(Form):
    tests: bool = False
    reuses_strangers: bool = False


class _Asked(Form):
    slot: int
    task: Task


def show(page: Page) -> Response:
    line = page.site.assembly
    return page.render(
        "boards/boards.html",
        line=line,
        idle_minutes=IDLE_MINUTES,
        setup=setup.card(page),
        recipients=recipients.card(page),
        plugged_in=slots.cards(page, line.slots()),
        unplugged=slots.cards(page, line.unplugged()),
    )


def start(page: Page) -> Response:
    asked = page.form(_Start)
    page.site.assembly.start(Plan(setup.the_board(page), asked.tests, asked.reuses_strangers))
    return page.done()


def stop(page: Page) -> Response:
    page.site.assembly.stop()
    return page.done()


def ask(page: Page) -> Response:
    asked = page.form(_Asked)
    if not page.site.assembly.ask(asked.slot, asked.task):
        raise Refusal(page.say("boards.slot.gone"))
    return page.done()


AREA = Area(
    [
        get("/boards", show, laptop_only=True),
        get("/boards/labels", recipients.labels, laptop_only=True),
        post("/boards/kind", setup.choose_kind, laptop_only=True),
        post("/boards/download", setup.download_image, laptop_only=True),
        post("/boards/image", setup.upload_image, FILESYSTEM_AT, laptop_only=True),
        post("/boards/start", start, laptop_only=True),
        post("/boards/stop", stop, laptop_only=True),
        post("/boards/task", ask, laptop_only=True),
        post("/boards/character", recipients.wish_character, laptop_only=True),
        post("/boards/master", recipients.wish_master, laptop_only=True),
        post("/boards/unwish", recipients.unwish, laptop_only=True),
    ],
    Tab("/boards", 130),
)
