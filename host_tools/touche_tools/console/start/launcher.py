"""One address that serves the start page first, and then the game that was begun or opened."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from threading import Lock

from starlette.types import Receive, Scope, Send

from touche_tools.console.app import console_app
from touche_tools.console.site import Site
from touche_tools.console.start.routes import PATH, start_app


class Launcher(ExitStack):
    """Leaving it stops the game's station."""

    def __init__(
        self, home: Path, token: str | None = None, site_of: Callable[[Path], Site] = Site
    ) -> None:
        super().__init__()
        self.home = home.resolve()
        self.site: Site | None = None
        self.lock = Lock()  # held from a look at `site` until `open` returns
        self._token = token
        self._site_of = site_of
        self.start_app = self.app = start_app(self, token)

    def open(self, folder: Path) -> None:
        site = self._site_of(folder)
        app = console_app(site, self._token)
        self.enter_context(site.station_running())
        self.site, self.app = site, app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A start page that was left open in another tab is still answered.
        is_for_start = scope.get("path", "").split("/")[:2] == PATH.split("/")
        await (self.start_app if is_for_start else self.app)(scope, receive, send)
