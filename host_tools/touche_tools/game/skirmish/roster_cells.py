"""A roster's cells of weapons and of armour."""

from touche.rules.fields import Invalid
from touche_tools.game.names import folded, spelled
from touche_tools.game.skirmish.armoury import Armoury, names_in_cell

_NOTHING = ("-", "–", "—", "нет", "none")


def kit_names(key: str, text: str, armoury: Armoury) -> list[str]:
    """Spelled as in the game file. Raises `Invalid`."""
    stock = armoury.stock(key)
    if folded(text) in _NOTHING and text not in stock:
        return []
    names = [spelled(name, stock) or name for name in names_in_cell(text)]
    try:
        armoury.kit({key: names}, "")
    except Invalid as error:
        raise Invalid(str(error).removeprefix(f".{key}: ")) from None
    return names
