"""Fights of any system, played at random by real arenas."""

from random import Random

from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.touche.fight.table import ROOT, Seat, joined
from touche.link.messages import Testimony
from touche.link.testimony import testify
from touche.rules import systems
from touche.rules.requests import FIGHTERS, Choose, Number, Pick
from touche_tools.bench.scenes import game_with
from touche_tools.game.replay.playing import replay_fight

_AVOIDING = ("decline", "flee", "dispute", "concede", "leave", "stop", "champion", "unarmed")
_MASTER = ["master", 0]
_FIRST_ANSWERS = {"touch": "strike", "champion": 3}
_DECK = ["attack:3", "attack:1", "trick:2", "trick:2", "defence:4", "defence:1"]


def game_of_everything(changes=None, language="en"):
    game = game_with({"systems.dice_duel.needs_second": False} | (changes or {}), language)
    for name in systems.NAMES:
        game.rulebook["systems"].setdefault(name, {"": {}})
    for role in game.cast:
        role.sheet["deck"] = _DECK
    return game


def any_answer(ask, random):
    if random.random() < 0.04:
        return None
    if isinstance(ask, Choose):
        options = [option for option in ask.options if ask.allows(option)]
        eager = [option for option in options if option not in _AVOIDING]
        return random.choice(eager if eager and random.random() < 0.95 else options)
    if isinstance(ask, Pick):
        most = min(ask.most, len(ask.pool))
        picked = random.sample(ask.pool, random.choice((most, random.randint(ask.least, most))))
        return picked if ask.allows(picked) else None
    if isinstance(ask, Number):
        return random.randint(ask.low, ask.high)
    return random.random() < 0.9 if ask.allows(True) else None


def start(wire, system):
    """Before a master. Returns the reason if the fight cannot start."""
    return wire.start(system, _FIRST_ANSWERS.get(system), "", _MASTER)


def play_out(wire, random, most_answers=2000):
    for _ in range(most_answers):
        asked = [seat for seat in wire.settle().seats if seat.ask]
        if not asked:
            return
        seat = random.choice(asked)
        if seat.ask.party in FIGHTERS:
            seat.answer(any_answer(seat.ask, random))
        else:
            _testify(wire, seat.ask, "present" if seat.ask.name == "presence" else "both")
    wire.settle()


def _testify(wire, ask, answer):
    numbers = [seat.store.identity["number"] for seat in wire.seats]
    keys = list(ROOT.for_official(*_MASTER, numbers).values())
    arena = wire.seats[0].arena
    testimony = testify(keys, arena.current.id, ask.name, answer)
    arena.hear_testimony(wire.peers[0], Testimony(arena.current.id, testimony))


def fought(folder, system, seed=0, game=None):
    cast = (DOCTOR if system == "treat" else COUNT, CAPTAIN)
    game = game or game_of_everything()
    seats = [Seat(folder / f"{system}{seed}", index, game, seed) for index in cast]
    for seat in seats:
        seat.store.note({"marker": "green"})
    if system in ("treat", "finish"):
        draft = seats[1].store.draft()
        draft.apply([["wound", 3]], seats[1].store.health, "touch", 0)
        seats[1].store.note({"condition": draft.condition})
    wire = joined(*seats)
    assert start(wire, system) is None
    play_out(wire, Random(seed))
    return seats


def records_of(*seats):
    """Of the first seat's latest fight, by badge number."""
    fight = [record["fight"] for record in seats[0].records() if "start" in record][-1]
    return {
        seat.store.identity["number"]: [r for r in seat.records() if r.get("fight") == fight]
        for seat in seats
    }


def replayed(*seats, root=None):
    return replay_fight(records_of(*seats), root)
