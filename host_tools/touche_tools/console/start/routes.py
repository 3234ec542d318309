"""The start page: begin a game, or open one."""

import os
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Protocol

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response

from touche.ui.language import LANGUAGES
from touche_tools.console.app import guarded_app
from touche_tools.console.area import get, post_repeatable
from touche_tools.console.forms import Form, among
from touche_tools.console.page import LANGUAGE_COOKIE, Page, Refusal
from touche_tools.console.preferences import remember
from touche_tools.console.site import Site
from touche_tools.console.start import folders
from touche_tools.game import game_file, new_game, templates
from touche_tools.game.names import cleaned

PATH = "/start"
_CHECKLIST = "/prepare"
_NO_GAME_YET = 503


class Opener(Protocol):
    home: Path  # where the console was started
    site: Site | None
    lock: Lock

    def open(self, folder: Path) -> None: ...


class _NewGame(Form):
    name: str
    language: Annotated[str, among(LANGUAGES)]
    template: Annotated[str, among(templates.NAMES)] | None = None
    examples: bool = False


class _Folder(Form):
    folder: str = ""


def start_app(opener: Opener, token: str | None) -> Starlette:
    routes = [
        get("/", partial(_first_page, opener)),
        get(PATH, partial(_show, opener), laptop_only=True),
        get(f"{PATH}/folders", partial(_browse, opener), laptop_only=True),
        post_repeatable(f"{PATH}/new", partial(_begin, opener), laptop_only=True),
        post_repeatable(f"{PATH}/open", partial(_open, opener), laptop_only=True),
    ]
    app = guarded_app(routes, token, LANGUAGES[0])
    app.add_exception_handler(404, _no_game_yet)
    return app


def _first_page(opener: Opener, page: Page) -> Response:
    if not page.at_laptop:
        raise Refusal(page.say("start.no_game"), _NO_GAME_YET)
    return _show(opener, page)


def _no_game_yet(request: Request, error: Exception) -> Response:
    page = Page(request)
    return page.refuse(Refusal(page.say("start.no_game"), _NO_GAME_YET))


def _show(opener: Opener, page: Page) -> Response:
    if opener.site:
        return page.redirect(_CHECKLIST)
    return page.render(
        "start/start.html",
        home=opener.home,
        is_vacant=new_game.is_vacant(opener.home),
        games=_listing(page, opener.home).games,
        templates=templates.all_described(page.language),
        longest_name=game_file.LONGEST_NAME,
    )


def _browse(opener: Opener, page: Page) -> Response:
    if opener.site:
        return page.redirect(_CHECKLIST)
    folder = _folder_asked(opener, page)
    return page.render(
        "start/folders.html",
        folder=folder,
        holds_a_game=folders.holds_a_game(folder),
        listing=_listing(page, folder),
        places=folders.places(),
    )


def _begin(opener: Opener, page: Page) -> Response:
    asked = page.form(_NewGame)
    name = cleaned(asked.name)
    if not (0 < len(name) <= game_file.LONGEST_NAME and name.isprintable()):
        raise Refusal(page.say("start.name.unfit", most=game_file.LONGEST_NAME))
    with opener.lock:
        if opener.site and opener.site.game().name == name:  # the same press, sent again
            return page.redirect(_CHECKLIST)
        _check_none_is_open(opener, page)
        folder = new_game.folder_for(name, opener.home)
        if not new_game.is_vacant(folder):
            raise Refusal(page.say("start.name.taken", folder=folder))
        text = new_game.text_of(name, asked.language, asked.template, asked.examples)
        game_file.write_new(folder, text)
        opener.open(folder)
    # The console would otherwise change to the badges' language under the master's hands.
    return remember(page.redirect(_CHECKLIST), LANGUAGE_COOKIE, page.language)


def _open(opener: Opener, page: Page) -> Response:
    folder = _folder_asked(opener, page)
    with opener.lock:
        if not (opener.site and opener.site.folder.resolve() == folder):
            _check_none_is_open(opener, page)
            if not folders.holds_a_game(folder):
                raise Refusal(page.say("start.folder.no_game", folder=folder))
            opener.open(folder)
    return page.redirect(_CHECKLIST)


def _check_none_is_open(opener: Opener, page: Page) -> None:
    if opener.site:
        raise Refusal(page.say("start.is_open", folder=opener.site.folder), 409)


def _folder_asked(opener: Opener, page: Page) -> Path:
    """As it may be pasted: in Windows' quotes, with a ~, or naming the game's file."""
    typed = page.form(_Folder).folder.strip('"')
    path = opener.home / os.path.expanduser(typed) if "\0" not in typed else None
    if path and os.path.isfile(path):
        path = path.parent
    if not (path and os.path.isdir(path)):
        raise Refusal(page.say("start.folder.missing", folder=typed[:200]), 404)
    return path.resolve()


def _listing(page: Page, folder: Path) -> folders.Listing:
    try:
        return folders.listing(folder)
    except OSError:
        raise Refusal(page.say("start.folder.closed", folder=folder)) from None
