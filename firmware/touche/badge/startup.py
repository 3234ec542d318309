"""Puts a badge together from its board file and its stored character."""

from __future__ import annotations

import os

from touche.badge.badge import Badge
from touche.badge.screen import Screen
from touche.hardware import chip
from touche.hardware.board import read_board
from touche.hardware.buttons import Buttons
from touche.hardware.power import Power
from touche.store import staging
from touche.store.character import Blank, CharacterStore
from touche.store.formats import FOLDER, Damaged, TooNew
from touche.ui.language import set_language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.halted import Halted
    from touche.hardware.clock import Clock

_CRASH_LOOP = 3  # crashes in a row, after which the badge asks for a master


def start(clock: Clock) -> Badge | Halted:
    board = read_board()
    power = Power(board)
    if chip.has_slept():
        from touche.badge.flat import wait_for_charge

        wait_for_charge(power)
    screen, buttons = Screen(board), Buttons(board["buttons"])
    staging.finish()
    if chip.bitten_by_watchdog():
        from touche.badge.crashes import log_crash

        log_crash("The watchdog restarted the badge.\n")
    trouble = "crashing"
    if chip.crashes_in_a_row() < _CRASH_LOOP:
        try:
            store = CharacterStore(FOLDER)
        except Blank:
            trouble = "blank"
        except TooNew:
            trouble = "too_new"
        except (Damaged, LookupError, TypeError, ValueError, AttributeError):  # or of a wrong shape
            trouble = "damaged"
        else:
            set_language(store.identity["language"])
            return Badge(board, store, screen, buttons, power, os.urandom)
    from touche.badge.halted import Halted

    return Halted(trouble, screen, buttons, power, clock)
