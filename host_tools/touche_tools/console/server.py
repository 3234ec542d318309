"""Serves a web application on a socket of its own."""

import errno
import ipaddress
import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from touche_tools.errors import UserError
from touche_tools.language import _

LOOPBACK = "127.0.0.1"
_EVERY_ADDRESS = "0.0.0.0"


def listen(port: int | None, usual_port: int = 0, host: str = LOOPBACK) -> socket.socket:
    """With no port named, the usual one, or any if that is busy."""
    if port is not None and not 0 <= port <= 65535:
        raise UserError(_("--port must be from 0 to 65535, not {port}.").format(port=port))
    try:
        ipaddress.IPv4Address(host)
        return socket.create_server((host, usual_port if port is None else port))
    except ValueError:
        raise UserError(
            _("--host must be an IPv4 address, such as 0.0.0.0; not {host!r}.").format(host=host)
        ) from None
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UserError(
                _("{host} is not this computer's address. Try --host 0.0.0.0.").format(host=host)
            ) from None
        if port is None:
            return listen(0, host=host)
        cause = os.strerror(error.errno) if error.errno else error
        raise UserError(
            _("Cannot serve on port {port}: {cause}. Try another --port.").format(
                port=port, cause=cause
            )
        ) from None


def address_of(listener: socket.socket) -> str:
    """For a browser on this computer."""
    host, port = listener.getsockname()
    return f"http://{LOOPBACK if host == _EVERY_ADDRESS else host}:{port}/"


def network_address(listener: socket.socket) -> str:
    """For other devices. Which of this computer's addresses they reach, only its user knows."""
    host, port = listener.getsockname()
    return f"http://{'THIS-COMPUTERS-IP' if host == _EVERY_ADDRESS else host}:{port}/"


def server_of(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app, ws="none", lifespan="on", log_level="error", timeout_graceful_shutdown=2
    )
    return uvicorn.Server(config)


@contextmanager
def serving(app: ASGIApp, listener: socket.socket) -> Iterator[str]:
    """Serves in the background, and gives the address."""
    server, address = server_of(app), address_of(listener)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield address
    finally:
        server.should_exit = True
        thread.join()
