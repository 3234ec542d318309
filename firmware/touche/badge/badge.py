"""The parts of a playing badge, as its activities see them."""

from __future__ import annotations

from touche import overlays
from touche.badge.gestures import Gestures
from touche.badge.network import Network
from touche.fight.arena import Arena
from touche.hardware.radio import Radio
from touche.hardware.signals import Signals
from touche.store.records import FIRST_MASTER_BADGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from touche.badge.screen import Screen
    from touche.hardware.board import Board
    from touche.hardware.buttons import Buttons
    from touche.hardware.power import Power
    from touche.master.office import Office
    from touche.store.character import CharacterStore


class Badge:
    def __init__(
        self,
        board: Board,
        store: CharacterStore,
        screen: Screen,
        buttons: Buttons,
        power: Power,
        random: Callable[[int], bytes],
    ) -> None:
        self.store = store
        self.screen = screen
        self.buttons = buttons
        self.power = power
        self.random = random
        self.gestures = Gestures(buttons)
        store.journal.meanwhile = buttons.poll  # a whole commit may outlast two taps
        self.signals = Signals(board)
        self.arena = Arena(store, random)
        self.network = Network(Radio(), self.arena)
        self.relay: Any = None  # a `Relay`, while it passes a phase on
        self.office: Office | None = None  # a master's badge has one
        if store.number >= FIRST_MASTER_BADGE:
            overlays.trim()
            overlays.drop_unused()  # what stays for ever takes the annex's place
            overlays.pin("touche.master.office")
            from touche.master.office import Office

            self.office = Office(store)
        else:
            overlays.pin(overlays.ANNEX)
