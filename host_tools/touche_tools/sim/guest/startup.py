"""What the ESP32 port does after a reset: boot.py, main.py, and then what the REPL is given."""

from __future__ import annotations

import builtins
import random
import sys as _native

from . import bluetooth, errno, esp32, flash, host, machine, os, select, sys, time, wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def replace_modules() -> None:
    _native.modules.update(
        bluetooth=bluetooth, errno=errno, machine=machine, os=os, select=select, sys=sys, time=time
    )
    _native.modules["esp32"] = esp32
    builtins.open = flash.open_file  # type: ignore[assignment]
    builtins.print = sys._print_to_port
    _native.path[:] = ["", "/lib"]
    random.seed(host.setup["entropy"] & 0x3FFFFFFF)
    host.watchdog_us = host.setup["watchdog_us"]
    name = _native.implementation.name + " %d.%d.%d" % _native.implementation.version[:3]
    host.post(wire.HELLO, data=name.encode())


def run(mount: Callable[[], None]) -> None:
    """Never returns: the host ends this interpreter at any reset, a soft one too."""
    namespace = {"__name__": "__main__"}
    try:
        try:
            mount()
            for script in host.setup["boot_scripts"]:
                if script in os.listdir("/"):  # type: ignore[attr-defined]
                    with open(script) as file:
                        code = compile(file.read(), script, "exec")
                    exec(code, namespace)
        except KeyboardInterrupt as error:
            sys.print_exception(error)
        except Exception as error:
            host.post(wire.CRASHED)
            sys.print_exception(error)
        while True:
            _serve_prompt(namespace)
    except SystemExit:
        host.work(10_000)  # so that a main.py that only exits cannot stop the clock
        left = (host.watchdog_us - host.now_us) // 1000 if host.watchdog_us else -1
        host.call(wire.RESET, wire.SOFT_RESET, left)


def _serve_prompt(namespace: dict[str, Any]) -> None:
    """The host edits the line, and interrupts when it has a program. The radio still runs."""
    host.call(wire.PROMPT, 1)
    try:
        while True:
            time.sleep(3600)
    except KeyboardInterrupt:
        pass
    try:
        try:
            exec(compile(host.fetch(), "<stdin>", "exec"), namespace)
        finally:
            host.call(wire.PROMPT, 0)
    except (Exception, KeyboardInterrupt) as error:
        sys.print_exception(error)
