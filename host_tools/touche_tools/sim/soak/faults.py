"""What goes wrong during an encounter. Each fault undoes itself, and counts only if it struck."""

from collections.abc import Callable
from functools import partial
from typing import Any

from touche.rules.requests import A, B
from touche_tools.sim.soak import mishaps
from touche_tools.sim.soak.agenda import Steps, until
from touche_tools.sim.soak.ground import PLACES, Ground
from touche_tools.sim.soak.timing import link_cut, mid_fight, offer_stored

Fault = Callable[[Ground], Steps[object]]  # it returns whether it struck

_MOST_LOSS = 0.5
_FAR_AWAY = (500.0, 500.0)
_SUSPENDS_MS = 24_000
_VISITS_MS = 3000  # an order that is not delivered by then waits for the scene's end
_QUIRK_MS = 4000  # some stop all progress while they last


def loss(ground: Ground) -> Steps[bool]:
    ground.world.loss = ground.random.choice((0.1, 0.3, _MOST_LOSS))
    yield from ground.await_lull(within_ms=30_000)
    ground.world.loss = 0
    return True


def walking_away(ground: Ground) -> Steps[bool]:
    """Now and then for so long that the fight is put aside, and then it stays so for a while."""
    if not (yield from mid_fight(ground)):
        return False
    walker, is_long = ground.random.choice(ground.fighting), ground.random.random() < 0.15
    walker.badge.position = _FAR_AWAY
    for person in ground.fighting:
        person.resumes = not is_long
    yield _SUSPENDS_MS if is_long else ground.random.randrange(500, 4500)
    walker.badge.position = PLACES[ground.people.index(walker)]
    return True


def mashing(ground: Ground) -> Steps[bool]:
    yield from mid_fight(ground)
    person, random = ground.random.choice(ground.fighting), ground.random
    buttons = list(person.badge.board.buttons.pins)
    was_idle = not person.distractions
    person.distractions += 1
    for _ in range(random.randrange(10, 30)):
        if person.distractions == 1 and person.badge.powered:
            random.choice((person.badge.hold, person.badge.release))(random.choice(buttons))
        yield random.randrange(10, 90)
    yield from person.let_go()
    person.distractions -= 1
    return was_idle


def order_mid_fight(ground: Ground) -> Steps[bool]:
    person, random = ground.random.choice(ground.fighting), ground.random
    kind, argument = random.choice((("heal", 1), ("wound", 1), ("refill", None), ("strength", 4)))
    return (yield from _order(ground, lambda: [(person.role.number, kind, argument)]))


def ruling_mid_fight(ground: Ground) -> Steps[bool]:
    """Each badge gets it when it can, which may be before its own outcome or after."""
    starter, known = ground.fighting[0], set(ground.fights())

    def rulings() -> list[tuple[int, str, Any]]:
        heads = [head for head in starter.diary.playing() if head["id"] not in known]
        if not heads or heads[0]["side"] != A:
            return []
        sides = {A: starter.role.number, B: heads[0]["peer"]}
        ruling: dict[str, Any] = {"rank": [1, 0], "winner": None}
        ruling |= sides | {"fight": heads[0]["id"], "system": heads[0]["system"]}
        ruling["changes"] = ground.random.choice((None, {A: [], B: [["wound", 1]]}))
        return [(number, "ruling", ruling) for number in sides.values()]

    return (yield from _order(ground, rulings))


def _order(ground: Ground, orders: Callable[[], list[tuple[int, str, Any]]]) -> Steps[bool]:
    is_on = yield from offer_stored(ground)
    masters = ground.masters
    given = orders() if is_on and not masters.is_near else []
    if given:
        yield from masters.order_by_radio(given)
        yield from ground.await_lull()
        if ground.undelivered():
            yield from masters.go_round()
            yield from until(lambda: not ground.undelivered(), _VISITS_MS)
        masters.leave()
    return bool(given)


def _quirk(name: str, value: object, ground: Ground) -> Steps[bool]:
    quirks = ground.world.quirks
    usual, before = getattr(quirks, name), quirks.struck[name]
    setattr(quirks, name, value)
    yield from ground.await_lull(within_ms=_QUIRK_MS)
    setattr(quirks, name, usual)
    return quirks.struck[name] > before


def _native_quirk(name: str, ground: Ground) -> Steps[bool]:
    return ground.world.interpreter == "micropython" and (yield from _quirk(name, True, ground))


def _brief_quirk(name: str, value: object, ground: Ground) -> Steps[bool]:
    """It ends as soon as it has struck one call, so that the next may get through."""
    quirks = ground.world.quirks
    usual, before = getattr(quirks, name), quirks.struck[name]
    setattr(quirks, name, value)
    struck = yield from ground.await_lull(lambda: quirks.struck[name] > before)
    setattr(quirks, name, usual)
    return struck


def radio_asleep(ground: Ground) -> Steps[bool]:
    yield from mid_fight(ground)
    sleeper = ground.random.choice(ground.fighting).badge.name
    return (yield from _quirk("radio_asleep", sleeper, ground))


def scan_stops(ground: Ground) -> Steps[bool]:
    """And sometimes the chip crashes when the scan is started again."""
    struck = yield from _brief_quirk("scan_dies_after_ms", 1, ground)
    if struck and ground.random.random() < 0.3:
        yield from mishaps.reset(ground.fighting[0])
    return struck


def broken_setup(ground: Ground) -> Steps[bool]:
    return (yield from _brief_quirk("setup_breaks_at_event", ground.random.randint(1, 4), ground))


def lost_advert(ground: Ground) -> Steps[bool]:
    """Before the target is found, or when it may have to be found again."""
    if ground.random.random() < 0.5:
        yield from mid_fight(ground)
    ground.random.choice(ground.fighting).badge.lose_advert()
    return True


FAULTS: dict[str, Fault] = {
    "loss": loss,
    "walking_away": walking_away,
    "link_cut": link_cut,
    "power_cut_at_write": mishaps.power_cut_at_write,
    "power_cut_at_packet": mishaps.power_cut_at_packet,
    "power_cut_on_both": mishaps.power_cut_on_both,
    "order_repeated": mishaps.order_repeated,
    "restart_under_timer": mishaps.restart_under_timer,
    "full_flash": mishaps.full_flash,
    "small_heap": mishaps.small_heap,
    "split_heap": mishaps.split_heap,
    "mashing": mashing,
    "order_mid_fight": order_mid_fight,
    "ruling_mid_fight": ruling_mid_fight,
    "late_connect_event": partial(_quirk, "late_connect_event", True),
    "early_notification": partial(_quirk, "early_notification", True),
    "broken_setup": broken_setup,
    "lost_connect_request": partial(_brief_quirk, "lost_connect_request", True),
    "lost_advert": lost_advert,
    "advertising_jams": partial(_brief_quirk, "advertising_jams", True),
    "advert_flood": partial(_quirk, "advert_flood_per_s", 400),
    "bunched_packets": partial(_quirk, "bunched_packets_ms", 150),
    "ghost_connection": partial(_brief_quirk, "ghost_connection", True),
    "mtu_never_completes": partial(_quirk, "mtu_never_completes", True),
    "connect_sticks": partial(_brief_quirk, "connect_sticks_ms", 4000),
    "transmit_pool_full": partial(_quirk, "transmit_buffers", 1),
    "scan_stops": scan_stops,
    "loop_oversleeps": partial(_quirk, "oversleep_ms", 200),
    "handler_lacks_heap": partial(_native_quirk, "handler_lacks_heap"),
    "handler_lacks_stack": partial(_native_quirk, "handler_lacks_stack"),
    "radio_asleep": radio_asleep,
    "reset_by_port": mishaps.reset_by_port,
    "stay_at_repl": mishaps.stay_at_repl,
}
