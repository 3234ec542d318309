"""One board's card: how it stands, what went wrong, and what the master can do about it."""

from dataclasses import dataclass

from touche_tools.console.page import Page
from touche_tools.device.bootloader import EsptoolFailed, NoBootloader
from touche_tools.device.lines import Refused, Silent
from touche_tools.device.ports import Busy, Forbidden, Unplugged
from touche_tools.device.repl import FlashFull
from touche_tools.device.stock import NoImage
from touche_tools.errors import UserError
from touche_tools.game.ledger.hardware import Verdicts
from touche_tools.workflows.flashing import ForeignData, NotBlank, WrongChip
from touche_tools.workflows.outfitting import Plan, Slot, Status, Task, desk_of

# The errors' own cures are for the command line. Each of these has a `cause` and a `cure` text.
TROUBLES: dict[type[UserError], str] = {
    Unplugged: "unplugged",
    Busy: "busy",
    Forbidden: "forbidden",
    Silent: "silent",
    NoBootloader: "no_bootloader",
    EsptoolFailed: "not_written",
    NoImage: "no_image",
    WrongChip: "wrong_chip",
    ForeignData: "cluttered",
    FlashFull: "cluttered",
    NotBlank: "not_blank",
}
_REFUSALS = {"busy": "fighting", "full": "cluttered"}

# A button's text, and what it asks for.
_TASKS = {
    "again": Task.MAKE,
    "use": Task.MAKE,
    "test": Task.TEST,
    "update": Task.REFLASH,
    "rekind": Task.REFLASH,
    "revive": Task.REFLASH,
    "clear": Task.CLEAR,
    "reuse": Task.REUSE,
    "erase": Task.ERASE,
}
_CURES = {"cluttered": ["erase"], "not_blank": ["again", "revive"]}


@dataclass(frozen=True)
class Card:
    slot: Slot
    trouble: str | None  # None unless it has failed
    is_ready: bool  # it is a badge of this game
    verdicts: Verdicts  # empty if it was never tested
    code: str | None  # that unlocks a master's badge
    buttons: dict[str, Task]

    def parts(self, verdict: bool | None) -> list[str]:
        return [part for part, found in self.verdicts.items() if found is verdict]

    @property
    def tone(self) -> str:
        if self.trouble or (self.is_ready and self.parts(False)):
            return "bad"
        if self.is_ready or self.slot.status in (Status.SPARE, Status.REPLACEMENT):
            return "good"
        return "faint" if self.slot.status is Status.WORKING else "warn"


def cards(page: Page, slots: list[Slot]) -> list[Card]:
    tests, plan = page.ledger.hardware.tests(), page.site.assembly.plan
    codes = {each.badge: each.code for each in page.ledger.officials.listed() if each.badge}
    return [
        Card(
            slot,
            _trouble(slot),
            slot.status in (Status.MADE, Status.OWN),
            tests.get(slot.badge or "", {}),
            codes.get(slot.badge or ""),
            {key: _TASKS[key] for key in _buttons(page, slot, plan)} if plan else {},
        )
        for slot in slots
    ]


def _trouble(slot: Slot) -> str | None:
    if slot.status is not Status.FAILED or slot.error is None:
        return None
    if isinstance(slot.error, Refused):
        return _REFUSALS.get(slot.error.word, "other")
    return TROUBLES.get(type(slot.error), "other")


def _buttons(page: Page, slot: Slot, plan: Plan) -> list[str]:
    if not slot.is_plugged_in:
        return []
    match slot.status:
        case Status.FAILED:
            return _CURES.get(_trouble(slot) or "", ["again"])
        case Status.MADE | Status.OWN if slot.flashed_as != plan.board.name:
            return ["test", "rekind", "clear"]
        case Status.MADE | Status.OWN:
            return ["test", *["update"] * slot.is_outdated, "clear"]
        case Status.STRANGER | Status.RETIRED:
            return ["reuse"]
        case Status.DAMAGED:
            return ["revive", "reuse"]
        case Status.CLEARED:
            return ["use"]
        case Status.SPARE if desk_of(page.ledger).next_role(""):  # the cast has grown since
            return ["use"]
    return []
