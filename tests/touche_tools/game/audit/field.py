"""A game in play: real journals on CPython, a master's badge, and the laptop's real ledger."""

import shutil
from contextlib import contextmanager
from dataclasses import replace
from random import Random

from tests.touche.fight.table import ROOT, Seat, joined
from tests.touche_tools.game.folders import write_game
from tests.touche_tools.game.replay.bouts import game_of_everything, play_out, start
from touche.master.office import Office
from touche.orders.executor import Executor
from touche.orders.service import Service
from touche_tools.bench.made_up_play import fight
from touche_tools.game import badge_copy, editions
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.badge_data import Tidings, badge_data, description, master_data
from touche_tools.game.ledger import open_ledger
from touche_tools.game.ledger.shapes import Status

MONSTERS = {"monsters.Troll": {"strength": 5, "wearers": ["Doctor Yolkina"]}}


@contextmanager
def opened(folder, changes=None):
    write_game(folder)
    field = Field(folder, replace(game_of_everything(MONSTERS | (changes or {})), organisers=[]))
    with open_ledger(folder, lambda: field.now, field.game) as field.ledger:
        field.ledger.database.execute("PRAGMA synchronous = OFF")
        field.hand_out()
        yield field


class Field:
    def __init__(self, folder, game):
        self.folder, self.game, self.now = folder, game, 1000
        self.switched_off = []

    def hand_out(self):
        editions.record_rules(self.ledger.database, self.game.rulebook)
        self.seats = [self.issued(role) for role in self.game.cast[:3]]
        volume = self.ledger.journals.intend(10000, "issued")
        data = master_data(self.game, "Anna", 0, "nononn", ROOT, self.now, volume=volume)
        self.master = self.seat_with(data)

    def issued(self, role):
        volume = self.ledger.journals.intend(role.number, "issued")
        return self.seat_with(self._fresh(role, volume))

    def replace(self, index):
        """Returns the old badge."""
        old, number = self.seats[index], self.seats[index].store.identity["number"]
        volume = self.ledger.journals.unused_id()
        fresh = self._fresh(self.ledger.roles[number], volume)
        spare = self.ledger.spares.made_from(self.ledger.journals.latest(number), fresh)
        self.ledger.spares.intend(spare, volume, f"chip {volume}")
        self.seats[index] = self.seat_with(spare.files)
        return old

    def seat_with(self, files):
        self.ledger.intake.add_copy(files)
        turn = self.ledger.journals.latest(badge_copy.identity_in(files)["number"]).turn
        seat = Seat(self.folder / f"badge {turn}", 0, self.game, turn)
        put_back(seat, files)
        return seat

    def _fresh(self, role, volume):
        self.ledger.journals.note_sheet(role.number, volume, description(self.game, role))
        tidings = Tidings(self.ledger.broadcasts.timeline())
        return badge_data(self.game, role, ROOT, self.now, volume=volume, tidings=tidings)

    def wait(self, seconds):
        for step in [60] * (seconds // 60) + [seconds % 60]:
            self.now += step
            for seat in (*self.seats, self.master):
                if seat not in self.switched_off:
                    seat.store.advance(step * 1000)
                    if seat.store.state.get("planned", [2**32])[0] <= seat.store.now:
                        seat.store.begin_planned_phase()

    def attack(self, attacker, victim, reply="stand", finish=True):
        self.wait(5)
        return fight(self.seats[attacker], self.seats[victim], reply, finish)

    def duel(self, a, b, system, random=None, most_answers=2000):
        wire = joined(self.seats[a], self.seats[b])
        if not start(wire, system):
            play_out(wire, random or Random(0), most_answers)
        wire.cut()
        for seat in wire.seats:
            seat.arena.leave()
            seat.work()

    def order(self, index, kind, argument=None):
        """From the master's badge."""
        store = self.seats[index].store
        return Executor(store).obey(
            Office(self.master.store).issue(Service(store).answer("card"), kind, argument)
        )

    def collect(self, seat, since=None):
        """The parcels of a visit."""
        store = seat.store
        Service(store).answer("clock", self.now)
        card = Service(store).answer("card") | {"battery_mv": 4000}
        parcels, place = [["card", self.now, card]], card["collected"] if since is None else since
        while (piece := Service(store).answer("journal", place))[1]:
            parcels.append(["journal", card["number"], card["volume"], piece[0], piece[1]])
            place = piece[2]
        Service(store).answer("collected", place)
        return parcels

    def sync(self, *seats):
        """As by cable: collects, and delivers the laptop's decrees and orders."""
        for seat in seats or (self.master, *self.seats):
            while True:
                parcels = self.collect(seat)
                self.ledger.intake.add_parcels(parcels)
                self.ledger.follow_up()
                card = Status.model_validate(parcels[0][2])
                due = self.ledger.outbox.broadcasts_for(card)
                volume = self.ledger.journals.find(card.number, card.journal_id)
                if order := self.ledger.outbox.next_for(volume):
                    due.append(self.ledger.outbox.signed(order))
                if not [Executor(seat.store).obey(sealed) for sealed in due]:
                    break

    def audit(self):
        return audit_ledger(self.ledger)

    def found(self):
        """Each finding's kind and first badge, once everything is collected."""
        self.wait(1)
        self.sync()
        return [(each.kind, each.numbers[0]) for each in self.audit().findings]


def files_of(seat):
    paths = (path for path in seat.path("/data").rglob("*") if path.is_file())
    return {"/" + path.relative_to(seat.path("/")).as_posix(): path.read_bytes() for path in paths}


def put_back(seat, files):
    shutil.rmtree(seat.path("/data"))
    for path, content in files.items():
        seat.path(path).parent.mkdir(parents=True, exist_ok=True)
        seat.path(path).write_bytes(content)
    seat.restart()
