import os
import sys
from contextlib import ExitStack

import pytest

from touche_tools.sim.cores import keep_to_core
from touche_tools.sim.standins import cryptolib

# The one module of MicroPython's own that the link needs, for the tests that run it on CPython.
sys.modules["cryptolib"] = cryptolib
os.environ["TOUCHE_LANG"] = "en"  # whatever the developer's own commands speak


def pytest_configure(config):
    if worker := getattr(config, "workerinput", None):
        keep_to_core(int(worker["workerid"].removeprefix("gw")))


@pytest.fixture
def stage():
    """Sets a scene with whole badges; afterwards none may have crashed or clipped a text."""
    from tests.stage import Stage

    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(Stage(*args, **options))
