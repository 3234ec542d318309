"""What masters call the game file's keys. A rule system's are in its own `settings.toml`."""

from typing import NamedTuple

from touche_tools.console.page import Page
from touche_tools.console.texts import all_texts


class Caption(NamedTuple):
    label: str
    help: str = ""


def caption(page: Page, *keys: str, otherwise: str | None = None) -> Caption:
    """The first of the texts that exists. With none, the key's own words have to do."""
    for key in keys:
        if f"{key}.label" in all_texts():
            has_help = f"{key}.help" in all_texts()
            return Caption(page.say(f"{key}.label"), page.say(f"{key}.help") if has_help else "")
    return Caption(otherwise or keys[0].rpartition(".")[2].replace("_", " ").capitalize())


def of_system(page: Page, system: str) -> Caption:
    return caption(page, f"settings.{system}", otherwise=page.word(f"start.{system}", system))


def of_setting(page: Page, system: str, key: str) -> Caption:
    return caption(page, f"settings.{system}.{key}", f"rules.setting.{key}", f"rules.health.{key}")
