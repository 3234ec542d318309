"""A master picks whom to read."""

from __future__ import annotations

from touche.badge import wording
from touche.badge.activities.attack import Nearby

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.link.advert import Advert
    from touche.master.office import Office


class WhomToRead(Nearby):
    is_official = True

    def __init__(self, badge: Badge, office: Office) -> None:
        super().__init__(badge, "read")
        self._office = office

    def pick(self, advert: Advert, side: str) -> None:
        from touche.badge.activities.master_reading import Reading

        alias = wording.alias_of(advert.alias, advert.number)
        self.go(Reading(self.badge, self._office, advert.number, alias))
