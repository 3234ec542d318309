"""Imports an uploaded spreadsheet, as `touche roster import` does."""

from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.responses import Response

from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError
from touche_tools.game.game_file import load_game_file
from touche_tools.game.roster.spreadsheet import read_spreadsheet
from touche_tools.workflows.importing import import_cast


def upload(page: Page) -> Response:
    """The file is the request's body. Its name is only ever shown, and is never a path."""
    options, folder = page.request.query_params, page.site.folder
    written = load_game_file(folder)
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "roster"
        path.write_bytes(page.body)
        try:
            read = read_spreadsheet(path, written, options.get("sheet") or None)
            drops, by = "drop_missing" in options, page.master or None
            report = import_cast(read, written, folder, drops, by=by, clock=page.site.clock)
        except UserError as error:
            faults = str(error).replace(str(path), options.get("file", path.name))
            raise Refusal(f"{page.say('papers.roster.refused')}\n{faults}") from None
    return page.render("papers/papers.html", report=read.report() + report)
