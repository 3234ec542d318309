"""Checks one side's opening terms, and gives them to the fight."""

from __future__ import annotations

from touche.codec.cbor import Malformed
from touche.fight.terms import Offer, party_of
from touche.rules.character import stricter
from touche.rules.fields import Invalid
from touche.rules.requests import A, Foul

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.fight.fight import Fight
    from touche.rules.requests import Values


def seat(fight: Fight, side: str, move: Any, keys: Values) -> None:
    """Raises `Foul`."""
    try:
        if side == A:
            offer = Offer(move)
            move, fight.preset = offer.party, offer.preset
            if offer.official:
                from touche.link.testimony import Witness

                fight.exchange.witness = Witness(offer.official, keys, fight.id, fight.side)
        _, _, marker, sheet = party_of(move)
        fighter = fight.system.fighter_for(sheet, fight.settings, side)
    except (Malformed, Invalid) as error:
        raise Foul(side, str(error))
    if fight.system.unfit(side, fighter, fight.settings):
        raise Foul(side, "may not take part")
    fight.fighters[side] = fighter
    fight.marker = stricter(fight.marker, marker)
