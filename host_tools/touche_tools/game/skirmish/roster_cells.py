"""A roster's columns for the skirmish, and its cells of weapons and of armour."""

from touche.rules.fields import Invalid
from touche_tools.game.house_rules import Values
from touche_tools.game.names import folded, spelled
from touche_tools.game.skirmish.armoury import Armoury, names_in_cell

_NOTHING = ("-", "–", "—", "нет", "none")
_TITLES = {
    "weapons": ("оружие", "weapons", "weapon"),
    "armour": ("броня", "доспех", "armour", "armor"),
    "defence": ("защита", "defence", "defense"),
    "initiative": ("инициатива", "фин", "initiative"),
    "mental_initiative": ("ментальная инициатива", "mental initiative"),
    "unarmed": ("рукопашный бой", "unarmed"),
    "melee": ("холодное оружие", "melee"),
    "pistols": ("пистолеты", "pistols"),
    "guns": ("стрельба", "guns"),
    "throwing": ("метание", "throwing"),
    "sniper": ("снайпер", "sniper"),
    "reaction": ("реакция", "reaction"),
    "perception": ("восприятие", "perception"),
    "save": ("спасбросок", "save"),
    "parries_unarmed": ("парирование без оружия", "parries unarmed"),
}


def skirmish_titles(rulebook: Values) -> dict[str, str]:
    """None in a game without the skirmish, where such columns are likely to be free text."""
    fields = _TITLES if "skirmish" in rulebook["systems"] else {}
    return {title: field for field, titles in fields.items() for title in titles}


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
