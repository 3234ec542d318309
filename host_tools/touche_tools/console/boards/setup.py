"""What comes before the first board: which kind it is, and MicroPython's image for that."""

from dataclasses import dataclass
from typing import Annotated

from starlette.responses import Response

from touche_tools.console.forms import Form, among
from touche_tools.console.page import Page, Refusal
from touche_tools.console.texts import all_texts
from touche_tools.device import stock
from touche_tools.device.boards import Board, board_names, load_board


class _Choice(Form):
    kind: Annotated[str, among(board_names())]


@dataclass(frozen=True)
class Kind:
    key: str
    name: str
    looks: str  # how to tell it by eye; empty for a board file that has no such text


@dataclass(frozen=True)
class Card:
    kinds: list[Kind]
    board: Board | None  # the chosen one
    has_image: bool
    image_address: str


def card(page: Page) -> Card:
    kinds = [Kind(key, load_board(key).name, _looks(page, key)) for key in board_names()]
    kinds.sort(key=lambda kind: kind.name)
    if (board := chosen_board(page)) is None:
        return Card(kinds, None, False, "")
    return Card(kinds, board, stock.is_kept(board.chip), stock.image_address(board.chip))


def chosen_board(page: Page) -> Board | None:
    kind = page.ledger.hardware.kind()
    return load_board(kind) if kind in board_names() else None


def the_board(page: Page) -> Board:
    if (board := chosen_board(page)) is None:
        raise Refusal(page.say("boards.kind.first"))
    return board


def choose_kind(page: Page) -> Response:
    page.ledger.hardware.choose_kind(page.form(_Choice).kind)
    page.site.assembly.change_board(the_board(page))
    return page.redirect("/boards")


def download_image(page: Page) -> Response:
    try:
        stock.stock_image(the_board(page).chip)
    except stock.NoImage:
        raise Refusal(page.say("boards.image.offline")) from None
    return page.redirect("/boards")


def upload_image(page: Page) -> Response:
    """The file is the request's body."""
    chip = the_board(page).chip
    if fault := stock.image_fault(page.body, chip):
        raise Refusal(page.say("boards.image.unfit", fault=fault))
    try:
        stock.keep(chip, page.body)
    except OSError as error:
        raise Refusal(page.say("boards.image.not_kept", reason=error.strerror)) from None
    return page.redirect("/boards")


def _looks(page: Page, kind: str) -> str:
    key = f"boards.looks.{kind}"
    return page.say(key) if key in all_texts() else ""
