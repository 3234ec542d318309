"""What an area of the console declares, and how the areas are found."""

import importlib
from collections.abc import Awaitable, Callable, Sequence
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

Handler = Callable[[Page], Response]
_LONGEST_FORM_BYTES = 256 * 1024


@dataclass(frozen=True)
class Tab:
    path: str
    place: int  # tabs stand in this order


@dataclass(frozen=True)
class Area:
    routes: Sequence[Route]
    tab: Tab | None = None


def get(path: str, handler: Handler) -> Route:
    """A GET must change nothing: only other methods are safe from other sites' links."""
    return Route(path, _endpoint(handler, 0), methods=["GET"])


def post(path: str, handler: Handler, most_bytes: int = _LONGEST_FORM_BYTES) -> Route:
    return Route(path, _endpoint(partial(act_once, handler), most_bytes), methods=["POST"])


def post_preference(path: str, handler: Handler) -> Route:
    """It only sets a cookie, which a repeat must set too."""
    return Route(path, _endpoint(handler, _LONGEST_FORM_BYTES), methods=["POST"])


def find_areas() -> dict[str, Area]:
    names = sorted(path.parent.name for path in Path(__file__).parent.glob("*/pages.py"))
    return {name: importlib.import_module(f"{__package__}.{name}.pages").AREA for name in names}


def _endpoint(handler: Handler, most_bytes: int) -> Callable[[Request], Awaitable[Response]]:
    def handle(page: Page) -> Response:
        with page.resources:
            return handler(page)

    async def endpoint(request: Request) -> Response:
        page = Page(request)
        try:
            async for chunk in request.stream():
                page.body += chunk
                if len(page.body) > most_bytes:
                    raise Refusal(page.say("too_long", kilobytes=most_bytes // 1024), 413)
            return await run_in_threadpool(handle, page)
        except UserError as error:
            return page.refuse(error)
        except ClientDisconnect:
            return Response(status_code=400)

    return endpoint
