"""One request, as a handler sees it: who asks, in which language, and the ways to answer."""

from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote, unquote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from touche.ui.language import LANGUAGES
from touche_tools.console import texts
from touche_tools.console.forms import Form, Unfit
from touche_tools.console.guard import is_from_this_computer
from touche_tools.console.site import Site
from touche_tools.console.wording import Wording
from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger
from touche_tools.game.replay.story import Story
from touche_tools.game.replay.words import Words
from touche_tools.game.replay.words import texts as badge_texts
from touche_tools.language import retell, speaking

AnyForm = TypeVar("AnyForm", bound=Form)
LANGUAGE_COOKIE, MASTER_COOKIE = "touche_language", "touche_master"
NAME_WANTED = 428  # the page's script then asks for it, and sends the form again
_HERE = Path(__file__).parent
_TEMPLATES = Environment(
    loader=FileSystemLoader([_HERE / "templates", _HERE]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["retell"] = lambda said: retell(str(said))


class Refusal(UserError):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class Page:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.path = request.path_params
        self.body = b""
        self.resources = ExitStack()  # closed by the handler's own thread
        chosen = request.cookies.get(LANGUAGE_COOKIE, "")
        self.language = chosen if chosen in LANGUAGES else request.app.state.language
        self.master = unquote(request.cookies.get(MASTER_COOKIE, ""))

    @cached_property
    def site(self) -> Site:
        """Before a game is opened there is none, and only the start page is served."""
        site: Site = self.request.app.state.site
        return site

    @property
    def at_laptop(self) -> bool:
        """Whether the browser runs on the computer that runs the console."""
        return is_from_this_computer(self.request.scope)

    @cached_property
    def fields(self) -> QueryParams:
        """The query of a GET, or the form of a POST."""
        if self.request.method == "POST":
            return QueryParams(self.body.decode(errors="replace"))
        return self.request.query_params

    @cached_property
    def ledger(self) -> Ledger:
        return self.resources.enter_context(self.site.ledger())

    @cached_property
    def wording(self) -> Wording:
        return Wording(self)

    @cached_property
    def troubles(self) -> list[str]:
        """What keeps the laptop from its work, and so makes any page less than true."""
        station, found = self.site.station, []
        if station.store_fault:
            found.append(self.say("trouble.not_stored", cause=station.store_fault))
        if (free := self.site.free_megabytes()) is not None:
            found.append(self.say("trouble.disk", megabytes=free))
        if self.ledger.timekeeper.doubt():
            found.append(self.say("trouble.clock"))
        notice = self.site.file_fault or station.notice
        return found + ([retell(notice)] if notice and notice != station.store_fault else [])

    def form(self, shape: type[AnyForm], prefix: str = "") -> AnyForm:
        """From the fields whose names begin with `prefix`."""
        own = [each for each in self.fields.multi_items() if each[0].startswith(prefix)]
        try:
            return shape.parse(QueryParams([(key.removeprefix(prefix), text) for key, text in own]))
        except Unfit as unfit:
            raise Refusal(self.say(unfit.text, **unfit.gaps)) from None

    def signature(self) -> str:
        """The name under which this master gives orders."""
        if not self.master:
            raise Refusal(self.say("name.wanted"), NAME_WANTED)
        return self.master

    def say(self, key: str, /, **gaps: object) -> str:
        return texts.say(self.language, key, gaps)

    def word(self, key: str, otherwise: str | None = None) -> str:
        """One of the badge's own texts, so that master and player read the same."""
        text = badge_texts().get(key)
        return text[self.language] if text else otherwise or key

    def label(self, field: str) -> str:
        """Of a sheet's field."""
        if f"field.{field}" in texts.all_texts():
            return self.say(f"field.{field}")
        return Words(Story(), self.language, {}).label(field).capitalize()

    def value(self, field: str, value: object) -> str:
        """Gear is packed into rows, each of which begins with the masters' name for it."""
        if isinstance(value, list) and value and all(isinstance(it, list) and it for it in value):
            return ", ".join(str(row[0]) for row in value)
        return Words(Story(), self.language, {}).value(value, field)

    def render(self, template: str, /, status: int = 200, **values: Any) -> Response:
        shared = {"page": self, "say": self.say, "area": template.partition("/")[0]}
        return HTMLResponse(_TEMPLATES.get_template(template).render(shared | values), status)

    def done(self) -> Response:
        """The page stays as it is, but for its live regions."""
        return Response(status_code=204)

    def redirect(self, path: str) -> Response:
        return RedirectResponse(path, 303)

    def download(self, name: str, content: bytes, media_type: str) -> Response:
        disposition = f"attachment; filename*=UTF-8''{quote(name)}"
        return Response(content, 200, {"Content-Disposition": disposition}, media_type)

    def refuse(self, error: UserError) -> Response:
        """The page's script shows a bare message in place; a browser needs a whole page."""
        status = error.status if isinstance(error, Refusal) else 400
        with speaking(self.language):
            message = retell(str(error))
            if "x-touche-script" in self.request.headers:
                return PlainTextResponse(message, status)
            return self.render("refusal.html", status, message=message)
