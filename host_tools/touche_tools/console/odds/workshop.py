"""Works odds out in a process of its own: in a thread, they would slow every other page down."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from touche_tools.errors import UserError
from touche_tools.game.odds.calculation import calculate
from touche_tools.game.odds.figures import Odds
from touche_tools.game.odds.matchup import Matchup
from touche_tools.language import _

Answer = Odds | UserError

_REMEMBERED = 1000  # answers
_WANTED_SECONDS = 10  # a page that has stopped asking for this long has been left
_PATIENCE_SECONDS = 1  # quick answers come with the page itself


class Question(NamedTuple):
    matchup: Matchup
    effort: int

    @property
    def key(self) -> str:
        each = self.matchup
        settings = dict(each.settings)
        if "layout" in settings:  # a contest's rules, which would print as a mere address
            settings["layout"] = vars(settings["layout"])
        return repr((each.name, each.fighters, settings, each.ways, self.effort))


class Workshop:
    """Its thread and its process last only while there is work."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._answers: dict[str, Answer] = {}
        self._wanted: dict[str, tuple[Question, float]] = {}  # the most urgent last
        self._is_working = False

    def ask(self, questions: Sequence[Question]) -> list[Answer | None]:
        """None for those that are not ready: ask again. The latest caller is served first."""
        asked = {question.key: question for question in questions}
        with self._changed:
            missing = [key for key in asked if key not in self._answers]
            are_new = any(key not in self._wanted for key in missing)
            for key in reversed(missing):
                self._wanted.pop(key, None)
                self._wanted[key] = asked[key], time.monotonic()
            if missing and not self._is_working:
                self._is_working = True
                threading.Thread(target=self._work, daemon=True).start()
            if are_new:
                self._changed.wait_for(lambda: not self._is_working, _PATIENCE_SECONDS)
            return [self._answers.get(question.key) for question in questions]

    def _work(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a server's threads is unsafe
        ours, theirs = context.Pipe()
        worker = context.Process(target=_serve, args=(theirs,), daemon=True)
        try:
            with ours:
                with theirs:
                    worker.start()
                while question := self._next():
                    ours.send(question)
                    self._keep(question, ours.recv())
        except (EOFError, OSError):
            with self._changed:  # the next page that asks starts another process
                self._is_working = False
        if worker.pid:
            worker.join()

    def _next(self) -> Question | None:
        with self._changed:
            if self._wanted:
                question, asked_at = next(reversed(self._wanted.values()))
                if time.monotonic() - asked_at < _WANTED_SECONDS:
                    return question
            self._wanted.clear()
            self._is_working = False
            self._changed.notify_all()
            return None

    def _keep(self, question: Question, answer: Answer) -> None:
        with self._changed:
            del self._wanted[question.key]
            self._answers[question.key] = answer
            if len(self._answers) > _REMEMBERED:
                del self._answers[next(iter(self._answers))]


WORKSHOP = Workshop()  # all pages share one process


def _serve(console: Connection) -> None:
    """Ends when the console closes its end, or is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the console's to answer
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError):
        while True:
            console.send(_answer(console.recv()))


def _answer(question: Question) -> Answer:
    try:
        return calculate(question.matchup, effort=question.effort)
    except UserError as error:
        return error
    except Exception as error:  # a fault in a script spoils one point, not the whole page
        traceback.print_exc()
        return UserError(
            _("{name} failed: {failure!r}").format(name=question.matchup.name, failure=error)
        )
