"""What an area of the console declares, and how the areas are found."""

import importlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from touche_tools.console.once import act_once
from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError
from touche_tools.language import speaking

Handler = Callable[[Page], Response]
PREPARATION = 100  # tabs from this place on are the steps before a game, in a bar of their own
_LONGEST_FORM_BYTES = 256 * 1024


@dataclass(frozen=True)
class Tab:
    path: str
    place: int  # tabs stand in this order


@dataclass(frozen=True)
class Area:
    routes: Sequence[Route]
    tab: Tab | None = None


class PageRoute(Route):
    """`laptop_only` refuses every browser but the laptop's own, before its request is read."""

    def __init__(
        self, method: str, path: str, handler: Handler, most_bytes: int, laptop_only: bool
    ) -> None:
        super().__init__(path, self._answer, methods=[method])
        self.laptop_only = laptop_only
        self._handler = handler
        self.most_bytes = most_bytes

    async def _answer(self, request: Request) -> Response:
        page = Page(request)
        try:
            if self.laptop_only and not page.at_laptop:
                raise Refusal(page.say("laptop_only"), 403)
            async for chunk in request.stream():
                page.body += chunk
                if len(page.body) > self.most_bytes:
                    raise Refusal(page.say("too_long", kilobytes=self.most_bytes // 1024), 413)
            return await run_in_threadpool(self._handle, page)
        except UserError as error:
            return page.refuse(error)
        except ClientDisconnect:
            return Response(status_code=400)

    def _handle(self, page: Page) -> Response:
        with speaking(page.language), page.resources:
            return self._handler(page)


def get(path: str, handler: Handler, *, laptop_only: bool = False) -> Route:
    """A GET must change nothing: only other methods are safe from other sites' links."""
    return PageRoute("GET", path, handler, 0, laptop_only)


def post(
    path: str, handler: Handler, most_bytes: int = _LONGEST_FORM_BYTES, *, laptop_only: bool = False
) -> Route:
    return PageRoute("POST", path, partial(act_once, handler), most_bytes, laptop_only)


def post_repeatable(
    path: str, handler: Handler, most_bytes: int = _LONGEST_FORM_BYTES, *, laptop_only: bool = False
) -> Route:
    """A repeat is answered anew: it sets a cookie, or there is no game to remember it in."""
    return PageRoute("POST", path, handler, most_bytes, laptop_only)


def find_areas() -> dict[str, Area]:
    names = sorted(path.parent.name for path in Path(__file__).parent.glob("*/pages.py"))
    return {name: importlib.import_module(f"{__package__}.{name}.pages").AREA for name in names}
