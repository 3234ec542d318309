"""Describes what programs rely on: Python names, commands, routes and the keys of the texts."""

import importlib
import inspect
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import MagicMock, patch

import typer

from touche_tools.cli import app
from touche_tools.console.app import console_app
from touche_tools.console.site import Site
from touche_tools.game.game_file import start_game


def parameters(thing):
    """Each as [name, kind, default]. A default that is not plain data is only noted."""
    found = []
    for each in inspect.signature(thing).parameters.values():
        plain = isinstance(each.default, str | int | float | tuple | None)
        default = repr(each.default) if plain else "given"
        found.append([each.name, each.kind.name, None if each.default is each.empty else default])
    return found


@contextmanager
def on_a_badge():
    """Lets the firmware's screens be imported, to be looked at and not run."""
    modules = {name: MagicMock() for name in ("bluetooth", "framebuf", "machine", "micropython")}
    ticks = dict.fromkeys(("sleep_ms", "ticks_add", "ticks_diff", "ticks_ms"), MagicMock())
    before = set(sys.modules)
    sys.modules.update(modules)
    try:
        with patch.multiple(time, create=True, **ticks):
            yield
    finally:
        for name in set(sys.modules) - before:
            if name in modules or name.startswith(("touche.badge", "touche.hardware", "touche.ui")):
                del sys.modules[name]


def look_up(name):
    """`name` reads like "touche_tools.sim.world:World.run"."""
    module, _, path = name.partition(":")
    thing = importlib.import_module(module)
    for step in filter(None, path.split(".")):
        thing = getattr(thing, step)
    return thing


def commands(command=None, path="touche"):
    """Each command's flags, and its arguments in order."""
    command = command or typer.main.get_command(app)
    flags, arguments = [], []
    for each in command.params:
        if each.param_type_name == "option":
            flags += each.opts + each.secondary_opts
        else:
            arguments.append(each.name)
    required = sum(each.required for each in command.params)
    found = {path: {"flags": sorted(flags), "arguments": len(arguments), "required": required}}
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def routes():
    """Such as "GET /fights/{}"."""
    with tempfile.TemporaryDirectory() as folder:
        start_game(Path(folder), "en")
        served = console_app(Site(Path(folder))).routes
    return sorted(
        f"{method} {route.path_format.format_map(dict.fromkeys(route.param_convertors, '{}'))}"
        for route in served
        for method in getattr(route, "methods", None) or ()
        if method != "HEAD"
    )
