"""Takes a spreadsheet in, and keeps its draft until that is accepted."""

import secrets
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

from starlette.responses import Response

from touche_tools.console.forms import Form
from touche_tools.console.page import Page, Refusal
from touche_tools.console.site import Site
from touche_tools.errors import UserError
from touche_tools.game.cast import note_titles
from touche_tools.game.game_file import load_game_file
from touche_tools.game.roster import store
from touche_tools.game.roster.draft import Draft
from touche_tools.game.roster.importing import Changes
from touche_tools.game.roster.spreadsheet import read_spreadsheet
from touche_tools.workflows.importing import import_cast

_MOST_UPLOADS = 5  # each may take many megabytes
_LONGEST_FILE_NAME = 100


@dataclass
class Upload:
    draft: Draft
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    names: dict[str, str] = field(default_factory=dict)  # typed for unknown words, by their groups
    declined: dict[str, str] = field(default_factory=dict)  # why a word was not added, by its group
    accepted: Changes | None = None
    warnings: list[str] = field(default_factory=list)  # from storing it
    lock: Lock = field(default_factory=Lock)

    @property
    def path(self) -> str:
        return f"/import/drafts/{self.id}"


class _Forgetting(Form):
    title: str


@cache
def _uploads_of(site: Site) -> deque[Upload]:
    return deque(maxlen=_MOST_UPLOADS)


@contextmanager
def upload_in_path(page: Page) -> Iterator[Upload]:
    """One request at a time has it."""
    found = [each for each in list(_uploads_of(page.site)) if each.id == page.path["draft"]]
    if not found:
        raise Refusal(page.say("importing.gone"), 404)
    with found[0].lock:
        yield found[0]


def show(page: Page, report: list[str] | None = None) -> Response:
    return page.render(
        "importing/import.html",
        unfinished=[each for each in list(_uploads_of(page.site)) if not each.accepted],
        notes=note_titles(page.ledger.game.cast),
        report=report,
    )


def upload(page: Page) -> Response:
    """The file is the request's body. Its name is only ever shown, and is never a path."""
    sheet = page.request.query_params.get("sheet") or None
    taken = Upload(Draft(page.site.folder, _file_name(page), page.body, sheet))
    _uploads_of(page.site).appendleft(taken)
    return page.redirect(taken.path)


def import_at_once(page: Page) -> Response:
    """For programs, which have no use for a preview: it does what `touche roster import` does."""
    options, folder = page.request.query_params, page.site.folder
    written, drops = load_game_file(folder), "drop_missing" in options
    with TemporaryDirectory() as scratch:
        path = Path(scratch) / "roster"
        path.write_bytes(page.body)
        try:
            sheet, kept = options.get("sheet") or None, store.stored_in(folder).keys_in_use()
            read = read_spreadsheet(path, written, sheet, options.getlist("keep"), kept)
            by, clock = page.master or None, page.site.clock
            imported = import_cast(read, written, folder, drops, by=by, clock=clock)
        except UserError as error:
            raise Refusal(str(error).replace(str(path), _file_name(page))) from None
    return show(page, read.report() + imported.report())


def forget(page: Page) -> Response:
    store.forget(page.ledger.database, store.note_key(page.form(_Forgetting).title))
    return page.redirect("/import")


def _file_name(page: Page) -> str:
    return page.request.query_params.get("file", "")[:_LONGEST_FILE_NAME] or "roster"
