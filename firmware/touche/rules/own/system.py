"""What the systems that read a game's own rules share."""

from __future__ import annotations

from touche.rules.fields import CUSTOM
from touche.rules.system import System

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.rules.fields import Fields
    from touche.rules.own.book import OwnRules
    from touche.rules.requests import Values


def _is_packed(value: object) -> bool:
    return value is None or isinstance(value, bytes)


class OwnSystem(System):
    """Its setting `pack` is a packed `Layout`, by which each fighter has `numbers`."""

    fighter = {}
    settings = {"pack": (CUSTOM, None, (_is_packed, "a packed layout"))}

    def rules_in(self, own: OwnRules, preset: str) -> Values | None:
        """For a system in `systems.OWN`: its settings, if the game's own rules have that preset."""
        raise NotImplementedError

    def settings_for(self, given: object) -> Values:
        settings = super().settings_for(given)
        if pack := settings.pop("pack"):
            from touche.rules.own.layout import Layout

            settings["layout"] = Layout(pack)
        return settings

    def fields(self, settings: Values) -> Fields:
        fields = super().fields(settings)
        if "layout" in settings:
            fields["numbers"] = settings["layout"].field()
        return fields

    def at_stake(self, side: str, fighter: Values, settings: Values) -> list[str]:
        return settings["layout"].stakes(fighter) if "numbers" in fighter else []
