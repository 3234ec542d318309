"""Processor time of the masters' tools, in a made-up game."""

import asyncio
import os
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message

from touche_tools.bench import made_up_game
from touche_tools.bench.made_up_badges import ROOT
from touche_tools.console.app import console_app
from touche_tools.console.site import Site
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.game_file import load_game_file, start_game
from touche_tools.game.key_file import make_key
from touche_tools.game.roster.spreadsheet import read_spreadsheet
from touche_tools.workflows.importing import import_cast

_PAGE_LOADS = 5


def host_figures(characters: int, fights: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        folder, spreadsheet = Path(scratch, "game"), Path(scratch, "cast.xlsx")
        start_game(folder, "en")
        make_key(folder, ROOT)
        made_up_game.write_spreadsheet(spreadsheet, characters)
        figures = {"import_s": _seconds(lambda: _import(spreadsheet, folder))}

        site = Site(folder, lambda: made_up_game.DAY_SECONDS)
        with site.ledger() as ledger:
            made_up_game.fill(ledger, fights)
            for key in ("audit_s", "audit_again_s"):
                figures[key] = _seconds(lambda: audit_ledger(ledger))
            made_up_game.hand_out_copies(ledger)

        app = console_app(site)
        loads = [_seconds(lambda: asyncio.run(_ask(app, "GET", "/"))) for _ in range(_PAGE_LOADS)]
    return figures | {"main_page_ms": 1000 * statistics.median(loads)}


def preview_seconds(characters: int) -> float:
    """From the upload of an XLSX to its page. The process that reads the workbook counts too."""
    with TemporaryDirectory() as scratch:
        folder, spreadsheet = Path(scratch, "game"), Path(scratch, "cast.xlsx")
        start_game(folder, "ru")
        made_up_game.write_spreadsheet(spreadsheet, characters)
        app, before = console_app(Site(folder)), os.times()
        answer = asyncio.run(_ask(app, "POST", "/import", spreadsheet.read_bytes()))
        asyncio.run(_ask(app, "GET", answer["location"]))
        return sum(os.times()[:4]) - sum(before[:4])  # user and system, its own and its children's


def _seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def _import(spreadsheet: Path, folder: Path) -> None:
    written = load_game_file(folder)
    import_cast(read_spreadsheet(spreadsheet, written), written, folder)


async def _ask(app: ASGIApp, method: str, path: str, body: bytes = b"") -> Headers:
    sent: list[Message] = []

    async def receive() -> Message:
        return {"type": "http.request", "body": body}

    async def send(message: Message) -> None:
        sent.append(message)

    request = {"type": "http", "method": method, "path": path, "query_string": b""}
    await app(request | {"headers": [(b"host", b"127.0.0.1")]}, receive, send)
    assert sent[0]["status"] in (200, 303), "a refusal's time is not the page's"
    return Headers(raw=sent[0]["headers"])
