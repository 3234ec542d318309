"""One scene: three players in a world of their own, through a few fights and their faults."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from touche.rules import systems
from touche_tools.sim.cpu import CHARGED
from touche_tools.sim.runtimes.base import SimulationError
from touche_tools.sim.soak import closing, encounters, mishaps
from touche_tools.sim.soak.agenda import Task, until
from touche_tools.sim.soak.cable import NoAnswer
from touche_tools.sim.soak.encounters import CROSSED, TWO_ATTACKERS
from touche_tools.sim.soak.faults import FAULTS
from touche_tools.sim.soak.games import GROUP, OWN_SCENES, QUICK, featured_systems, game_for
from touche_tools.sim.soak.ground import Ground
from touche_tools.sim.soak.script import FIGHTS, Script
from touche_tools.sim.soak.verdicts import Breach, Kind
from touche_tools.sim.world import World

_FEATURED_ENCOUNTERS = 2  # in a whole scene
_MOST_IN_VAIN = 12  # encounters in a row that start no fight
_FAULTS_AT_ONCE = (1, 1, 2)
_LONGEST_FAULT_MS = 600_000
# The faults that most often find something come twice as often.
_DECK = (*FAULTS, TWO_ATTACKERS, CROSSED, "loss", "power_cut_at_write", "power_cut_at_packet")


@dataclass
class Tally:
    systems: Counter[str] = field(default_factory=Counter)
    standings: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    breaches: list[Breach] = field(default_factory=list)
    simulated_ms: int = 0


def play(script: Script) -> Tally:
    random, tally = Random(f"{script.seed}/scene/{script.index}"), Tally()
    names = featured_systems()
    featured = names[(script.seed + script.index) % len(names)]
    cpu = CHARGED if script.charges_cpu else None
    with World(random.getrandbits(32), script.interpreter, cpu=cpu) as world:
        try:
            ground = Ground(world, game_for(featured, random), random, script)
            director = _Director(ground, featured)
            ground.agenda.run(director.direct())
        except SimulationError as error:
            tally.breaches.append(Breach(Kind.CRASH, str(error)))
            return tally
        # A last encounter may start one fight too many. It is judged, but not counted.
        cases = {case.fight: case for case in closing.cases_in(ground)}
        for fight in list(director.fights)[: script.fights]:
            tally.systems[cases[fight].system] += 1
            tally.standings[cases[fight].standing] += 1
        tally.breaches += [*director.breaches, *closing.judge(ground)]
        tally.breaches += [each for badge in world.badges for each in closing.crashes_of(badge)]
        tally.faults, tally.simulated_ms = ground.faults, world.now_ms
    return tally


class _Director:
    def __init__(self, ground: Ground, featured: str) -> None:
        self.fights: dict[bytes, None] = {}  # in the order of their encounters
        self.breaches: list[Breach] = []
        self._ground = ground
        self._featured = featured
        self._deck = _dealt(ground.script)
        self._striking = 0

    def direct(self) -> Task:
        ground, in_vain, featured = self._ground, 0, 0
        while (before := len(self.fights)) < ground.script.fights:
            # A system that will not start holds up no other.
            is_due = featured * FIGHTS <= before * _FEATURED_ENCOUNTERS and in_vain < 4
            yield from self._encounter(self._next_system(is_due))
            self.fights |= dict.fromkeys(ground.fights())
            in_vain = 0 if len(self.fights) > before else in_vain + 1
            featured += is_due and not in_vain
            if in_vain == _MOST_IN_VAIN:
                screens = [person.screen.text for person in ground.people]
                self.breaches.append(Breach(Kind.STUCK, f"no fight will start: {screens}"))
                break
        yield from closing.settle(ground, self.breaches)

    def _next_system(self, is_due: bool) -> str:
        """Under a game's own rules all kinds are mixed, so that they contend for the same items."""
        name = self._featured if is_due else QUICK
        if self._featured in OWN_SCENES and not is_due:
            name = self._ground.random.choice((QUICK, *OWN_SCENES))
        return systems.JOIN if name == GROUP else name

    def _encounter(self, system: str) -> Task:
        ground, random = self._ground, self._ground.random
        faults = dict.fromkeys(next(self._deck) for _ in range(random.choice(_FAULTS_AT_ONCE)))
        crowding = next((name for name in faults if name not in FAULTS), None)
        needs_three = crowding == TWO_ATTACKERS or system in (systems.JOIN, systems.CHAMPION)
        ground.system = system
        ground.fighting = random.sample(ground.people[:2], 2) + ground.people[2:] * needs_three
        if needs_three:
            random.shuffle(ground.fighting)
        yield from encounters.make_fit(ground, system)
        errands, began_ms = encounters.set_out(ground, system, crowding), ground.world.now_ms
        ground.world.quirks.double_links = crowding == CROSSED and random.random() < 0.5
        for name in faults:
            if name in FAULTS:
                self._striking += 1
                ground.agenda.start(self._strike(name))
        yield from until(lambda: not self._striking, _LONGEST_FAULT_MS)
        yield from ground.await_lull()
        for errand in errands:
            if (yield from encounters.is_unheard(ground, errand)):
                text = f"{errand.starter.role.name} cannot find {errand.target.role.name} any more"
                self.breaches.append(Breach(Kind.STUCK, text))
                yield from mishaps.reset(errand.target)
        if crowding and len(errands) > 1 and all(each.pressed_ms for each in errands):
            ground.faults[crowding] += 1
        ground.faults["tick_wrap"] += sum(
            began_ms <= person.started_ms + ground.wraps_after_ms < ground.world.now_ms
            for person in ground.fighting
        )
        if random.random() < 0.5:
            for person in ground.people:
                person.resumes = True

    def _strike(self, name: str) -> Task:
        try:
            struck = yield from FAULTS[name](self._ground)
        except NoAnswer:
            raise SimulationError("the master's badge does not answer its cable") from None
        self._ground.faults[name] += bool(struck)
        self._striking -= 1


def _dealt(script: Script) -> Iterator[str]:
    """From a deck that neighbouring scenes share, so that even a short run meets most faults."""
    pair, half = divmod(script.index, 2)
    random = Random(f"{script.seed}/faults/{pair}")
    names = script.faults or _DECK
    deck = random.sample(names, len(names))
    yield from deck[::-1] if half else deck
    while True:
        yield from random.sample(names, len(names))
