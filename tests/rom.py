"""A stand-in for a chip's bootloader, which the simulator lacks."""

from pathlib import Path

import click
import esptool

from tests.stock_images import image_for
from touche_tools.device import bootloader


class Rom:
    """esptool's own parser reads each call; only what the call would do to a chip is made up."""

    def __init__(self, monkeypatch, bench, badge):
        self.calls, self.chip, self.failures = [], "ESP32", {}
        self._bench, self._badge = bench, badge
        for command in esptool.cli.commands.values():
            monkeypatch.setattr(command, "callback", self._record)
        monkeypatch.setattr(bootloader, "run_esptool", self._run)
        Path("stock.bin").write_bytes(image_for())

    @property
    def commands(self):
        return [call["command"] for call in self.calls]

    def _record(self, **options):
        context = click.get_current_context()
        self.calls.append(context.parent.params | options | {"command": context.info_name})

    def _run(self, arguments, on_line):
        esptool.main(arguments)
        call = self.calls[-1]
        assert (call["port"], call["after"]) == (self._badge.cable.path, "hard-reset")
        if failure := self.failures.get((call["command"], call["baud"])):
            on_line(f"A fatal error occurred: {failure}\n")
            return 2
        on_line(f"Connected to {self.chip} on {call['port']}:\n")
        on_line("MAC:                24:0a:00:00:00:01\nDetected flash size: 4MB\n")
        if call["command"] == "read-flash":
            Path(call["output"]).write_bytes(bytes(4 << 20))
        with self._bench.world.paused():
            self._badge.power_off()
            if call["command"] == "write-flash":
                self._badge.micropython_version = "1.29.0"
            self._badge.power_on()
        return 0
