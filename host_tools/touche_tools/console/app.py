"""The console's web application: its areas, behind its guards."""

import mimetypes
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from touche_tools.console import preferences
from touche_tools.console.admission import TokenHoldersOnly
from touche_tools.console.area import find_areas
from touche_tools.console.guard import NETWORK_HOSTS, OwnPageOnly
from touche_tools.console.page import Page, Refusal
from touche_tools.console.site import Site

_HERE = Path(__file__).parent


def console_app(site: Site, token: str | None = None) -> Starlette:
    """Without a token it answers only under loopback's names."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    areas = find_areas()
    routes: list[BaseRoute] = [*preferences.ROUTES]
    for name, area in areas.items():
        routes += area.routes
        if (static := _HERE / name / "static").is_dir():
            routes.append(Mount(f"/static/{name}", StaticFiles(directory=static)))
    routes.append(Mount("/static", StaticFiles(directory=_HERE / "static")))

    guards = [Middleware(OwnPageOnly)]
    if token:
        guards = [Middleware(OwnPageOnly, NETWORK_HOSTS), Middleware(TokenHoldersOnly, token)]
    app = Starlette(routes=routes, middleware=guards, exception_handlers={404: _not_found})
    app.state.site, app.state.language = site, site.language
    tabs = sorted((area.tab.place, name, area.tab.path) for name, area in areas.items() if area.tab)
    app.state.tabs = {name: path for _place, name, path in tabs}
    return app


def _not_found(request: Request, error: Exception) -> Response:
    page = Page(request)
    return page.refuse(Refusal(page.say("not_found"), 404))
