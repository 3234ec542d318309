"""Simulated badges under a draft's rules. They are `touche sim`, in a process of its own."""

import os
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from weakref import WeakKeyDictionary, finalize

from touche_tools.console.site import Site
from touche_tools.errors import UserError
from touche_tools.language import _, current_language

_COMMAND = (sys.executable, "-c", "from touche_tools.cli import main; main()", "sim")
_ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/")
_STARTING_S = 50  # the page waits for a minute
_STOPPING_S = 10
_trials: WeakKeyDictionary[Site, "Trial"] = WeakKeyDictionary()


class Trial:
    """One at a time: the next takes the place of the last."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._starting = threading.Lock()
        self._process: subprocess.Popen[str] | None = None

    def start(self, text: str) -> str:
        """`text` is a game file. Gives the address of the simulator's page."""
        with self._starting:
            self.stop()
            try:
                return self._start(text)
            except OSError as error:
                raise _failure(error.strerror) from None

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOPPING_S)
            process.kill()
            process.wait()

    def _start(self, text: str) -> str:
        # It lies beside the roster until the simulator has copied both.
        with NamedTemporaryFile(dir=self._folder, prefix=".trial-", delete=False) as file:
            file.write(text.encode())
        try:
            self._process = process = subprocess.Popen(
                [*_COMMAND, "--game", file.name, "--port", "0", "--no-browser"],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                env=os.environ | {"TOUCHE_LANG": current_language()},
            )
            return self._address_of(process)
        finally:
            os.unlink(file.name)

    def _address_of(self, process: subprocess.Popen[str]) -> str:
        said, address, is_over = "", "", threading.Event()

        def listen() -> None:
            """To the end, or the pipe would fill."""
            nonlocal said, address
            assert process.stdout
            with process.stdout as lines:
                for line in lines:
                    said = line.strip().removeprefix("touche: ")
                    if not address and (found := _ADDRESS.search(line)):
                        address = found[0]
                        is_over.set()
            is_over.set()

        threading.Thread(target=listen, daemon=True).start()
        is_in_time = is_over.wait(_STARTING_S)
        if not address:
            self.stop()
            raise _failure(said if is_in_time else _("It did not answer in time."))
        return address


def trial_of(site: Site) -> Trial:
    if site not in _trials:
        _trials[site] = Trial(site.folder)
        site.closing.callback(_trials[site].stop)
        finalize(site, _trials[site].stop)  # at the latest when Python exits
    return _trials[site]


def _failure(cause: str | None) -> UserError:
    return UserError(_("The simulated badges could not start. {cause}").format(cause=cause or ""))
