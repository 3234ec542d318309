"""The page's web application. Requests and the world share one thread, so nothing needs a lock."""

import asyncio
import mimetypes
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from touche_tools.console.guard import OwnPageOnly
from touche_tools.sim.page.commands import COMMANDS, Refused
from touche_tools.sim.page.table import Table

_STATIC = Path(__file__).parent / "static"
_TICK_S, _SHORTEST_REST_S = 0.02, 0.004
_LONGEST_COMMAND_BYTES = 1024


def page_app(table: Table) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    service = _Service(table)
    return Starlette(
        routes=[
            Route("/api/setting", service.setting),
            Route("/api/view", service.view),
            Route("/api/command", service.command, methods=["POST"]),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        middleware=[Middleware(OwnPageOnly)],
        lifespan=service.lifespan,
    )


class _Service:
    def __init__(self, table: Table) -> None:
        self._table = table

    async def setting(self, request: Request) -> Response:
        return JSONResponse(self._table.setting())

    async def view(self, request: Request) -> Response:
        try:
            frames = [int(frame) for frame in request.query_params.getlist("frame")]
            air = int(request.query_params.get("air", -1))
        except ValueError:
            raise HTTPException(400, "frame and air are whole numbers") from None
        self._table.note_watcher()
        return JSONResponse(self._table.view(frames, air))

    async def command(self, request: Request) -> Response:
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise HTTPException(415, "a command is JSON")
        try:
            COMMANDS.validate_json(await _short_body(request)).apply(self._table)
        except (ValidationError, Refused, ClientDisconnect) as error:
            raise HTTPException(400, str(error)) from None
        self._table.note_watcher()
        return Response(status_code=204)

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as tasks:
            pacing = tasks.create_task(self._keep_pace())
            yield
            pacing.cancel()

    async def _keep_pace(self) -> None:
        before = time.monotonic()
        while True:
            await asyncio.sleep(max(before + _TICK_S - time.monotonic(), _SHORTEST_REST_S))
            now = time.monotonic()
            self._table.tick((now - before) * 1000)
            before = now


async def _short_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LONGEST_COMMAND_BYTES:
            raise HTTPException(413, "too long for a command")
    return body
