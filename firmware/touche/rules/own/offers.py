"""Which contests a character may start, as far as their own badge can tell."""

from __future__ import annotations

from touche.rules.own.book import CONTEST
from touche.rules.own.formula import holds
from touche.rules.own.layout import ATTACKER, NEEDS_FOE, Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.own.character import OwnCharacter


def contests_for(character: OwnCharacter) -> list[str]:
    return [name for name in character.own.names(CONTEST) if may_start(character, name)]


def may_start(character: OwnCharacter, name: str) -> bool:
    entry = character.own.get(CONTEST, name)
    if not (entry and entry["menu"]):
        return False
    layout = Layout(entry["pack"])
    return not layout.needs or is_open_to(layout, layout.pack(character))


def is_open_to(layout: Layout, packed: bytes) -> bool:
    """A `needs` that names the foe has to wait for the opening."""
    numbers = layout.unpack(packed)
    numbers[ATTACKER] = 1
    return bool(layout.traits & NEEDS_FOE) or holds(layout.needs, numbers)
