"""A laptop and badges with no ports or radio: the firmware's own journals, orders and visits."""

import shutil
from pathlib import Path
from random import Random
from types import SimpleNamespace

from tests.touche.fight.table import Seat
from tests.touche_tools.game.folders import write_game
from touche.badge.rpc_server import RequestServer
from touche.codec.cbor import decode_at, encode
from touche.master.courier import Courier
from touche.master.office import Office
from touche.master.sync import BadgeSync
from touche_tools.game.ledger import Ledger
from touche_tools.workflows import replacing
from touche_tools.workflows.appointing import provision_master
from touche_tools.workflows.provisioning import Desk
from touche_tools.workflows.syncing import sync


def as_sent(value):
    return decode_at(encode(value), 0)[0]


class Badge(Seat):
    """Also what a `UsbBadge` is to the workflows."""

    battery_mv = 3900

    def __init__(self, folder, chip):
        self._folder, self._random, self._chip = Path(folder, chip), Random(chip), chip
        self.store = self.office = None
        self.requests = []

    @property
    def hello(self):
        is_blank = self.store is None or self.store.state.get("wiped")
        number = None if is_blank else self.store.identity["number"]
        status = "blank" if is_blank else "running"
        return SimpleNamespace(id=self._chip, firmware="test", status=status, number=number)

    @property
    def power(self):
        return SimpleNamespace(battery_mv=self.battery_mv)

    def stage(self, files):
        pass

    def install(self, files):
        shutil.rmtree(self._folder, ignore_errors=True)
        for path, content in files.items():
            self.path(path).parent.mkdir(parents=True, exist_ok=True)
            self.path(path).write_bytes(content)
        self.store = None
        if files:
            self.restart()

    def restart(self):
        super().restart()
        self.office = Office(self.store) if self.store.number >= 10000 else None

    def listing(self):
        paths = [path for path in self._folder.rglob("*") if path.is_file()]
        return {f"/{path.relative_to(self._folder)}": path.stat().st_size for path in paths}

    def file(self, path, size=None, start=0):
        return self.path(path).read_bytes()[start:size]

    def files(self, choose=list):
        return {path: self.file(path) for path in choose(list(self.listing()))}

    def request(self, name, argument=None):
        self.requests.append(name)
        assert len(encode([name, argument])) <= 6000
        return as_sent(RequestServer(self).answer_cable(name, as_sent(argument)))

    def run(self, script, other):
        """A master's script, against another badge."""
        told = None
        try:
            while True:
                told = other.request(*script.send(told))
        except StopIteration:
            pass

    def run_for(self, seconds):
        """With each planned phase begun as housekeeping would."""
        while (left := self.store.next_phase_in()) is not None and left <= seconds:
            self.store.advance(left * 1000)
            self.store.begin_planned_phase()
            seconds -= left
        self.store.advance(seconds * 1000)

    def meets(self, *others):
        for other in others:
            self.run(BadgeSync(self.office).whole(), other)

    def orders(self, other, kind, argument=None):
        card = other.request("card")
        self.run(Courier(self.office).deliver(card, self.office.issue(card, kind, argument)), other)

    def voids_last_fight_of(self, other):
        fight = other.request("sheet")["fights"][0]
        number = other.hello.number
        self.orders(other, "ruling", self.office.ruling_on(number, fight, None, None))


class Camp:
    def __init__(self, folder, flash):
        self.folder, self.now = folder, 1000
        self.badges = []
        self._flash = flash
        self._carried = {}
        write_game(folder, characters=6)

    def open(self, database):
        self.database = database
        self.ledger = Ledger(self.folder, database)

    def edit(self, old, new):
        path = self.folder / "game.toml"
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new, 1), "utf-8")
        self.open(self.database)

    def desk(self, overwrite=False):
        return Desk(self.folder, self.ledger.game, self.database, overwrite)

    def blank(self):
        self.badges.append(Badge(self._flash, f"{len(self.badges):04x}"))
        return self.badges[-1]

    def players(self, *numbers):
        badges = [self.blank() for _ in numbers]
        for badge, number in zip(badges, numbers, strict=True):
            self.desk().provision(badge, self.ledger.roles[number])
        return badges

    def master(self, name="Anna"):
        provision_master(self.desk(), badge := self.blank(), name, "nonnoo")
        badge.request("clock", self.now)
        return badge

    def spare(self, number):
        replacing.replace(self.desk(), badge := self.blank(), self.ledger.roles[number])
        return badge

    def sync(self, *badges):
        return [sync(badge, self.ledger, self._carried) for badge in badges][-1]

    def wait(self, seconds, off=()):
        """The badges in `off` are switched off meanwhile."""
        self.now += seconds
        for badge in self.badges:
            if badge in off:
                badge.restart()
            elif badge.store:
                badge.run_for(seconds)

    def standing(self, number):
        return self.ledger.characters.standing(number)
