"""A bar for each port on a terminal; in a log, a line for each step."""

import sys
from collections.abc import Sequence
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from touche_tools.language import retell


class PortProgress:
    def __init__(self, ports: Sequence[str]) -> None:
        self._on_terminal = sys.stdout.isatty()
        self._bars = Progress(
            TextColumn("{task.fields[port]}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.description}", markup=False),
            console=Console(soft_wrap=True),
            transient=True,
            disable=not self._on_terminal,
        )
        self._tasks = {port: self._bars.add_task("", total=1, port=port) for port in ports}
        self._doing: dict[str, str] = {}

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._on_terminal:
            self._bars.stop()

    def show(self, port: str, doing: str, share: float) -> None:
        doing = retell(doing)
        self._bars.update(self._tasks[port], description=doing, completed=share)
        if not self._on_terminal and self._doing.get(port) != doing:
            print(f"{port}: {doing}...\n", end="", flush=True)  # one write, among threads
        self._doing[port] = doing

    def finish(self, port: str, outcome: str, failed: bool) -> None:
        self._bars.remove_task(self._tasks[port])
        self._bars.refresh()
        outcome = retell(outcome)
        line = f"touche: {port}: {outcome}\n" if failed else f"{port}: {outcome}\n"
        if self._on_terminal and (sys.stderr.isatty() or not failed):
            self._bars.console.out(line, end="", highlight=False)
        else:
            print(line, end="", file=sys.stderr if failed else sys.stdout, flush=True)
