"""The schedule, practice and a jump on whole badges, today's beside the release's."""

from types import SimpleNamespace

import pytest

from tests.released import kept
from tests.stage import FAR_AWAY, records_of, state_of
from tests.touche_tools.game.ledger.camp import Camp
from touche.rules.character import DYING
from touche_tools.device.image import firmware_files
from touche_tools.game.audit.of_ledger import audit_ledger
from touche_tools.game.badge_copy import identity_in
from touche_tools.game.database import open_database
from touche_tools.sim.duellist import fight_by_touch
from touche_tools.sim.player import Player
from touche_tools.sim.soak.cable import request

HOUR = 3600


class OnCable:
    """What a `UsbBadge` is to the workflows, in virtual time."""

    def __init__(self, scene, firmware):
        self._scene, self._firmware, self.badge = scene, firmware, None
        self.hello = SimpleNamespace(id=f"{id(self):x}", firmware="", status="blank", number=None)

    def stage(self, files):
        pass

    def install(self, files):
        world, place = self._scene.world, (len(self._scene.world.badges) * 0.5, 0)
        self.badge = world.add_badge(
            self.hello.id, self._scene.board, self._firmware | files, place
        )
        self.hello.status, self.hello.number = "running", identity_in(files)["number"]
        world.run(1000)

    def listing(self):
        return {
            path: len(data) for path, data in (self.badge.files() if self.badge else {}).items()
        }

    def file(self, path, size=None, start=0):
        return self.badge.files()[path][start:size]

    def files(self, choose=list):
        return {path: self.file(path) for path in choose(list(self.listing()))}

    def request(self, name, argument=None):
        steps = request(self.badge, name, argument)
        try:
            while True:
                self._scene.world.run(next(steps))
        except StopIteration as end:
            return end.value

    def left(self, timer):
        status = self.request("card")
        return status["condition"]["timers"][timer][0] - (status["paused"] or status["clock"])


class Field(Camp):
    """The laptop's clock is the world's, plus `ahead`."""

    ahead, is_released = 1000, False
    now = property(lambda self: self.ahead + self.scene.world.now_ms // 1000, lambda *_: None)

    def blank(self):
        firmware = kept.firmware() if self.is_released else firmware_files(self.scene.board)
        self.badges.append(OnCable(self.scene, firmware))
        return self.badges[-1]

    def player(self, cabled):
        role = self.ledger.roles[cabled.hello.number]
        return Player(self.scene.world, cabled.badge, role, self.ledger.game.language)

    def order(self, cabled, kind, argument):
        self.ledger.characters.order(cabled.hello.number, kind, argument, by="Vera")
        self.sync(cabled)

    def plan(self, **seconds_ahead):
        for phase, seconds in seconds_ahead.items():
            self.ledger.broadcasts.plan(phase, "Vera", self.now + seconds, daily=seconds > 0)

    def switch_off_for(self, seconds):
        for each in self.badges:
            each.badge.power_off()
        self.ahead += seconds
        for each in self.badges:
            each.badge.power_on()
        self.scene.world.run(1000)


@pytest.fixture
def field(stage, tmp_path):
    found = Field(tmp_path / "game", None)
    found.scene = stage()
    with open_database(found.folder, lambda: found.now) as database:
        database.execute("PRAGMA synchronous = OFF")
        found.open(database)
        found.edit("dying_minutes = 0", "dying_minutes = 15")
        yield found
        assert audit_ledger(found.ledger).findings == []


def phases_begun(player):
    return [each["value"] for each in records_of(player) if each.get("event") == "phase"]


def test_a_badge_that_was_off_all_night_walks_the_schedule_from_a_cable_or_from_gossip(field):
    count, captain, doctor = badges = field.players(1, 2, 3)
    field.order(doctor, "revive", DYING)
    field.plan(paused=300, running=300 + 9 * HOUR)
    field.sync(*badges)
    field.player(count).wait_for("phase.paused")
    left, evening = doctor.left("dying"), field.now
    field.switch_off_for(300 + 9 * HOUR)
    field.sync(doctor, count)
    assert doctor.left("dying") == pytest.approx(left - (field.now - evening - 9 * HOUR), abs=2)

    fight_by_touch(field.player(count), field.player(captain))
    for each in badges:
        assert phases_begun(field.player(each)) == ["paused", "running"]
    assert captain.request("card")["sure"]
    field.sync(*badges)


@pytest.mark.parametrize("old", ["player", "master"])
def test_the_release_is_topped_up_and_passes_on_what_it_knows(field, old):
    field.is_released = old == "player"
    (count,) = field.players(1)
    field.is_released = old == "master"
    master = field.master()
    field.plan(truce=40, paused=80, running=120)
    began = field.now
    for seconds, phase in ((40, "truce"), (80, "paused"), (120, "running")):
        field.sync(master)
        master.request("seek", 0)
        field.scene.world.run((began + seconds + 5 - field.now) * 1000)
        assert count.request("card")["phase"] == phase
    assert phases_begun(field.player(count)) == ["truce", "paused", "running"]
    master.badge.position = FAR_AWAY
    field.sync(master, count)
    assert [each.phase for each in field.ledger.broadcasts.schedule()] == [
        "truce",
        "paused",
        "running",
    ]


def test_practice_in_mid_game_leaves_the_earlier_wounds_on_either_firmware(field):
    (count,) = field.players(1)
    field.is_released = True
    (captain,) = field.players(2)
    players = [field.player(each) for each in (count, captain)]
    fight_by_touch(*players)
    before = list(map(state_of, players))
    field.plan(practice=0)
    field.sync(count, captain)
    fight_by_touch(*players)
    assert before == [-1, -2] != list(map(state_of, players))
    field.plan(running=0)
    field.sync(count, captain)
    assert list(map(state_of, players)) == before


@pytest.mark.parametrize("is_released", [False, True], ids=["updated", "released"])
def test_the_spare_of_a_released_badge_gets_back_only_the_wound_from_before(field, is_released):
    field.is_released = True
    (old,) = field.players(1)
    field.order(old, "wound", 2)
    field.plan(practice=0)
    field.order(old, "wound", 1)
    field.is_released = is_released
    field.sync(spare := field.spare(1))
    field.plan(running=0)
    field.sync(spare, old, spare)
    assert state_of(field.player(spare)) == -2


@pytest.mark.parametrize("is_released", [False, True], ids=["updated", "released"])
def test_a_repair_revives_whom_a_jump_has_killed(field, is_released):
    field.is_released = is_released
    (count,) = field.players(1)
    field.order(count, "revive", DYING)
    left = count.left("dying")
    for seconds, answer in ((HOUR, "accept"), (-HOUR, "repair")):
        field.ahead += seconds
        field.sync(count)
        assert count.request("card")["condition"]["values"]["dead"] == (answer == "repair")
        field.ledger.timekeeper.answer(answer, "Vera")
        field.sync(count)
    assert count.left("dying") == pytest.approx(left, abs=10)
