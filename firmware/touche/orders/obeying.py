"""Carries out a sealed order, once."""

from __future__ import annotations

from touche import overlays
from touche.codec.cbor import Malformed
from touche.orders.sealing import ARGUMENT, KIND, NUMBER, OFFICIAL, VOLUME
from touche.rules.fields import merged
from touche.store.effect import Effect
from touche.store.formats import Damaged

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from touche.store.life import Life

DONE, KNOWN = "done", "known"
DECREES = ("rules", "phase", "day")


def obey(life: Life, sealed: Any) -> str:
    """Returns `DONE`, `KNOWN` or a refusal."""
    order = _unsealed(life, sealed)
    overlays.trim()
    if order is None:
        return "forged"
    if order[OFFICIAL] in dict(life.get("revoked", ())):
        return "revoked"
    if order[VOLUME] != life.identity["volume"]:
        return "stranger"
    return carry_out(life, order)


def _unsealed(life: Life, sealed: Any) -> list[Any] | None:
    from touche.orders.sealing import unseal

    try:
        return unseal(life.identity["keys"], sealed)
    except Malformed:
        return None


def carry_out(life: Life, order: list[Any]) -> str:
    """For an order that is known to be genuine."""
    obeyed, official = life.get("obeyed", {}), str(order[OFFICIAL])
    is_decree = order[KIND] in DECREES  # its rank keeps it from being obeyed twice
    if not is_decree and order[NUMBER] <= obeyed.get(official, 0):
        return KNOWN
    effect = Effect(life, {"order": order})
    try:
        answer = _work_out(effect, order) or DONE
    except (ValueError, TypeError, LookupError, AttributeError, Damaged):
        answer = "invalid"
    overlays.trim()  # the commit needs that memory
    if answer != DONE:
        if is_decree:
            return answer
        effect = Effect(life, {"order": order, "refused": answer})
    if not is_decree:
        effect.state["obeyed"] = merged(obeyed, {official: order[NUMBER]})
    try:
        effect.commit()
    except OSError:
        return "full"
    return answer


def _work_out(effect: Effect, order: list[Any]) -> str | None:
    """Returns a refusal, if there is one."""
    life, kind, argument = effect.life, order[KIND], order[ARGUMENT]
    if kind in DECREES:
        from touche.orders.decrees import decree

        return None if decree(effect, order) else KNOWN
    if kind == "ruling":
        from touche.orders.rulings import rule

        return None if rule(effect, argument) else "conflict"
    if kind in ("sheet", "character"):
        from touche.orders.recasting import recast

        recast(effect, argument, kind == "character")
    elif kind == "clear":
        effect.state["doubtful"] = None
        effect.state["restored"] = bool(life.get("doubtful")) or life.get("restored")
    elif kind == "retire":
        effect.state["retired"], effect.state["off_game"] = True, life.now
    elif kind == "wipe":
        from touche.orders.collecting import last_serial_that_matters

        if last_serial_that_matters(life) > argument:
            return "uncollected"
        effect.state["wiped"] = True
    else:
        from touche.rules.character import changes_of

        effect.change(changes_of(kind, argument))
    if kind == "strength":
        from touche.orders.limits import strongest

        return "invalid" if argument > strongest(life) else None
    return None
