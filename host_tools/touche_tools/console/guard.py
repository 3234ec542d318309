"""Keeps other sites' pages away from a server of ours."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from touche_tools.language import N_, RUSSIAN, _, speaking

# Any port, so that a tunnel works. Any other name is a site that has pointed itself at us.
LOOPBACK_HOSTS = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")
NETWORK_HOSTS = re.compile(r"([\d.]+|\[[\da-f:.]+\]|[\w-]+(\.local)?)(:\d+)?", re.IGNORECASE)
_LOOPBACK_ADDRESSES = re.compile(r"127(\.\d+){3}|::1")
_NOT_OWN = N_("Only Touché's own page may ask. Start from /.")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_from_this_computer(scope: Scope) -> bool:
    """By the connection's two ends, since a browser may write any header."""
    if not (client := scope.get("client")):
        return False
    own_address, _port = scope.get("server") or (None, None)
    return bool(_LOOPBACK_ADDRESSES.fullmatch(client[0])) or client[0] == own_address


def _in_both_languages(message: str) -> str:
    """Nothing is known of whoever is turned away."""
    with speaking(RUSSIAN):
        return f"{message}\n{_(message)}"


class OwnPageOnly:
    def __init__(self, app: ASGIApp, hosts: re.Pattern[str] = LOOPBACK_HOSTS) -> None:
        self._app = app
        self._hosts = hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http" and not self._is_own(scope):
            refusal = PlainTextResponse(_in_both_languages(_NOT_OWN), 403)
            await refusal(scope, receive, send_guarded)
        else:
            await self._app(scope, receive, send_guarded)

    def _is_own(self, scope: Scope) -> bool:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own_origin = f"http://{host}"
        from_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = (scope["method"], scope["path"]) == ("GET", "/")  # which is harmless
        return (
            self._hosts.fullmatch(host) is not None
            and headers.get("origin", own_origin) == own_origin
            and (is_link or not from_elsewhere)
        )
