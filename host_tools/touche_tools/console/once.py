"""A form that is sent twice acts once.

The page's script gives each press an id, as `?once=`, and keeps it until an answer comes.
The id is stored before the form acts, so not even a restart in between makes it act again.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from threading import Lock

from starlette.responses import Response

from touche_tools.console.page import Page, Refusal
from touche_tools.errors import UserError

REPEATED = "X-Touche-Repeated"
_CONFLICT = 409
_LOCKS = [Lock() for _ in range(256)]  # a second sending waits for the first one's answer


def act_once(handler: Callable[[Page], Response], page: Page) -> Response:
    """A request without an id, as a program may send, acts each time."""
    press = page.request.query_params.get("once")
    if not press:
        return handler(page)
    digest = sha256(f"{press} {page.request.url.path} ".encode() + page.body).digest()
    database = page.ledger.database
    with _LOCKS[digest[0]]:
        earlier = database.row("SELECT status, location FROM forms WHERE digest = ?", digest)
        if earlier and earlier["status"] is None:
            raise Refusal(page.say("broken_off"), _CONFLICT)
        if earlier:
            again = page.redirect(earlier["location"]) if earlier["location"] else page.done()
            again.headers[REPEATED] = "yes"
            return again
        database.insert("forms", digest=digest)
        try:
            answer = handler(page)
        except UserError:
            database.execute("DELETE FROM forms WHERE digest = ?", (digest,))
            raise
        query = "UPDATE forms SET status = ?, location = ? WHERE digest = ?"
        with suppress(sqlite3.OperationalError):  # it has acted, so it must not seem refused
            database.execute(query, (answer.status_code, answer.headers.get("location"), digest))
        return answer
