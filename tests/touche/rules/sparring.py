"""Plays a system's whole bout at random, and notes what was asked and shown."""

from touche.rules import systems
from touche.rules.runner import Runner

QUITTING = ("decline", "champion", "flee", "stop", "concede", "absent", "dispute", "unarmed")
DECK = ["attack:99", "attack:1", "trick:99", "trick:2", "defence:99", "defence:3"]


def answer_to(ask, random, quits=0.0):
    """A legal answer, which seldom ends the fight early."""
    if hasattr(ask, "pool"):
        return random.sample(ask.pool, random.randint(ask.least, min(ask.most, len(ask.pool))))
    if hasattr(ask, "low"):
        return random.randint(ask.low, ask.high)
    if not hasattr(ask, "options"):
        return random.random() < 0.8
    legal = [option for option in ask.options if ask.allows(option)]
    staying = [option for option in legal if option not in QUITTING]
    return random.choice(legal if random.random() < quits else staying or legal)


class Sparring:
    def __init__(self, name, random, fighter=None, settings=None, quits=0.01):
        self.asks, self.shows, self._random, self._quits = [], [], random, quits
        system = systems.load(name)
        settings = system.settings_for(settings or {})
        fighter = system.fighter_for(fighter or {}, settings, "a") | {"marker": "green"}
        try:
            next(self.runner().run(system.bout(fighter, fighter, settings)))
        except StopIteration as end:
            self.result = end.value.result(dict.fromkeys("ab", fighter), settings)
        else:
            raise AssertionError("nothing here waits")

    def runner(self):
        return Runner(self)

    def answer(self, lane, ask):
        yield from ()
        self.asks.append(ask)
        return answer_to(ask, self._random, 0.3 if ask.name == "weapon" else self._quits)

    def together(self, lane, asks):
        answers = []
        for ask in asks:
            answers.append((yield from self.answer(lane, ask)))
        return answers

    def seal(self, lane, sealed):
        sealed.value = yield from self.answer(lane, sealed.pick)
        sealed.size = len(sealed.value)

    def open(self, lane, sealed):
        yield from ()
        return sealed.value

    def roll(self, lane, roll):
        yield from ()
        return [self._random.randint(roll.low, roll.high) for _ in range(roll.count)]

    def stopped(self, lane):
        yield from ()
        return False

    def show(self, show):
        self.shows.append(show)
