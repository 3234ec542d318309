"""Flashes several ports at once."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextvars import copy_context
from functools import partial
from threading import Event

from touche_tools.errors import UserError
from touche_tools.workflows.flashing import Request, flash


def flash_all(
    ports: Sequence[str], request: Request, progress: Callable[[str, str, float], None]
) -> Iterator[tuple[str, str | UserError]]:
    """Each port and how it went, as they finish. One board's trouble does not stop the others."""
    stopped = Event()

    def report(port: str, doing: str, share: float) -> None:
        if stopped.is_set():  # Ctrl-C reaches only the main thread
            raise KeyboardInterrupt
        progress(port, doing, share)

    with ThreadPoolExecutor(len(ports)) as pool:
        jobs = {  # each speaks the caller's language
            pool.submit(copy_context().run, flash, port, request, partial(report, port)): port
            for port in ports
        }
        try:
            for job in as_completed(jobs):
                try:
                    yield jobs[job], job.result()
                except UserError as error:
                    yield jobs[job], error
        finally:
            stopped.set()
