"""Who sets out to fight whom."""

from touche.rules import systems
from touche.rules.character import HEALTHY, HEAVY, MEDIUM
from touche_tools.sim.soak.agenda import Steps, Task
from touche_tools.sim.soak.games import CONTEST, QUICK, SECOND, USABLE, host_of
from touche_tools.sim.soak.ground import Ground
from touche_tools.sim.soak.items import held_by
from touche_tools.sim.soak.person import Errand, Person

TWO_ATTACKERS, CROSSED = "two_attackers", "crossed_attacks"
_VICTIMS_STATE = {"finish": HEAVY, "treat": MEDIUM, "search": HEAVY}
_TIME_TO_JOIN_MS = 2500


def make_fit(ground: Ground, system: str) -> Task:
    """A master revives those who could not take part, or lays out a victim."""
    for person in ground.fighting:
        condition = person.diary.state["condition"]
        values, wanted = condition["values"], None
        if values["dead"] or values["state"] <= HEAVY or "stun" in condition["timers"]:
            wanted = HEALTHY
        if person is ground.fighting[1]:
            wanted = _VICTIMS_STATE.get(system, wanted)
        if wanted is not None and (values["dead"] or wanted != values["state"] or not wanted):
            yield from ground.masters.order_by_cable(person, "revive", wanted)


def set_out(ground: Ground, system: str, crowding: str | None) -> list[Errand]:
    """The errands that begin at once."""
    starter, victim = ground.fighting[:2]
    errands = [_send(starter, host_of(system) if system != SECOND else system, victim)]
    if system == systems.JOIN:
        victim.hesitates_ms = _TIME_TO_JOIN_MS
        errands[0].partners = [_send(ground.fighting[2], system, victim)]
    elif system == systems.CHAMPION:
        victim.champion = ground.fighting[2]
    elif crowding == TWO_ATTACKERS:
        errands.append(_send(ground.fighting[2], QUICK, victim))
    elif crowding == CROSSED:
        errands.append(_send(victim, ground.random.choice((QUICK, system)), starter))
    if len(errands) > 1:
        errands[0].partners, errands[1].partners = errands[1:], errands[:1]
    return errands


def is_unheard(ground: Ground, errand: Errand) -> Steps[bool]:
    """Whether a target who was sought in vain is still missing from the list, with no fault on."""
    if not errand.is_unheard:
        return False
    again = _send(errand.starter, errand.system, errand.target)
    yield from ground.await_lull()
    return again.is_unheard


def _send(person: Person, system: str, target: Person) -> Errand:
    person.errand = Errand(person, system, target, person.now_ms, rows=_rows_to(system, person))
    return person.errand


def _rows_to(system: str, person: Person) -> tuple[str, ...]:
    if system == systems.CONTEST:
        return (CONTEST,)
    if system not in ("give", "dose"):
        return ()
    held = sorted(+held_by(person.diary, person.role.sheet["items"]))
    if system == "dose" and USABLE in held:
        return "menu.items", USABLE, person.random.choice(("start.dose", "start.dose", "item.use"))
    return ("menu.items", person.random.choice(held), "start.give") if held else (CONTEST,)
