"""The console's web application: its areas, behind its guards."""

import mimetypes
from collections.abc import Iterable
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from touche_tools.console import preferences
from touche_tools.console.admission import TokenHoldersOnly
from touche_tools.console.area import PREPARATION, find_areas
from touche_tools.console.guard import NETWORK_HOSTS, OwnPageOnly
from touche_tools.console.page import Page, Refusal
from touche_tools.console.site import Site

_HERE = Path(__file__).parent


def console_app(site: Site, token: str | None = None) -> Starlette:
    areas = find_areas()
    routes = [route for area in areas.values() for route in area.routes]
    app = guarded_app(routes, token, site.language)
    app.state.site = site
    tabs = sorted((area.tab.place, name, area.tab.path) for name, area in areas.items() if area.tab)
    app.state.tabs = {name: path for place, name, path in tabs if place < PREPARATION}
    app.state.steps = {name: path for place, name, path in tabs if place >= PREPARATION}
    return app


def guarded_app(routes: Iterable[BaseRoute], token: str | None, language: str) -> Starlette:
    """Without a token it answers only under loopback's names."""
    guards = [Middleware(OwnPageOnly)]
    if token:
        guards = [Middleware(OwnPageOnly, NETWORK_HOSTS), Middleware(TokenHoldersOnly, token)]
    app = Starlette(
        routes=[*preferences.ROUTES, *routes, *_static_files()],
        middleware=guards,
        exception_handlers={404: _not_found},
    )
    app.state.language, app.state.tabs, app.state.steps = language, {}, {}
    return app


def _static_files() -> list[Mount]:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    folders = {f"/static/{it.parent.name}": it for it in sorted(_HERE.glob("*/static"))}
    folders["/static"] = _HERE / "static"
    return [Mount(path, StaticFiles(directory=it)) for path, it in folders.items()]


def _not_found(request: Request, error: Exception) -> Response:
    page = Page(request)
    return page.refuse(Refusal(page.say("not_found"), 404))
