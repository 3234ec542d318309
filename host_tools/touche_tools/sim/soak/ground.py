"""Where a scene plays: its world, its three players and their masters."""

from collections import Counter
from collections.abc import Callable
from random import Random

from touche.store.formats import FOLDER, JOURNAL, pack_entry
from touche.store.journal import segment_path
from touche_tools.device.boards import load_board
from touche_tools.game.badge_data import badge_data
from touche_tools.game.cast import Role
from touche_tools.game.game_file import Game
from touche_tools.sim.casting import add_badge, root_key
from touche_tools.sim.player import Player
from touche_tools.sim.soak.agenda import Agenda, Steps, until
from touche_tools.sim.soak.masters import Given, Masters
from touche_tools.sim.soak.person import Person
from touche_tools.sim.soak.script import Script
from touche_tools.sim.world import World

PLACES = ((0.0, 0.0), (0.4, 0.0), (0.2, 1.0))
_TICKS_PERIOD_MS = 1 << 30
_MONO, _COLOUR = "c3-oled", "t-display"
_COLOUR_SHARE = 0.05  # its screens take ten times as long to read


class Ground:
    def __init__(self, world: World, game: Game, random: Random, script: Script) -> None:
        self.script = script
        self.world = world
        self.game = game
        self.random = random
        self.agenda = Agenda(world)
        self.masters = Masters(world, game, load_board(_MONO))
        self.faults: Counter[str] = Counter()  # only those that struck
        self.system = ""  # of the present encounter
        self.fighting: list[Person] = []  # in the present encounter; the first starts it
        self.wraps_after_ms = random.randrange(2000, 20_000)  # each start
        self.people = [
            self._enter(role, place)
            for role, place in zip(random.sample(game.cast, len(PLACES)), PLACES, strict=True)
        ]

    def fights(self) -> list[bytes]:
        """All that any badge has stored."""
        return list({fight: None for person in self.people for fight in person.diary.fights})

    def is_lull(self) -> bool:
        return all(person.at_ease and not person.errand for person in self.people)

    def await_lull(self, or_else: Callable[[], object] = bool, within_ms: int = 0) -> Steps[bool]:
        """Returns whether `or_else` came first."""
        limit_ms = within_ms or self.script.patience_ms
        yield from until(lambda: or_else() or self.is_lull(), limit_ms)
        return bool(or_else())

    def undelivered(self) -> list[Given]:
        states = {person.role.number: person.diary.state for person in self.people}
        return [
            order
            for order in self.masters.given
            if states[order.badge].get("obeyed", {}).get(str(order.official), 0) < order.number
        ]

    def _enter(self, role: Role, place: tuple[float, float]) -> Person:
        data = badge_data(self.game, role, root_key(self.world))
        # The wearers' settings. A live fight needs green, and the third is mostly a dark bystander.
        settings = {"marker": "green", "stealth": place == PLACES[-1]}
        data[segment_path(FOLDER + JOURNAL, 1)] += pack_entry([1, settings, None])
        badge = add_badge(
            self.world,
            role.name,
            load_board(_COLOUR if self.random.random() < _COLOUR_SHARE else _MONO),
            data,
            position=place,
            linked=not self.script.changed_source,
            other_files=self.script.changed_source,
            ticks_start_ms=_TICKS_PERIOD_MS - self.wraps_after_ms,
        )
        player = Player(self.world, badge, role, self.game.language)
        person = Person(player, Random(self.random.random()))
        self.agenda.start(person.live())
        return person
