"""Orders go before records, and players' badges pass a phase on."""

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.released import kept
from tests.stage import records_of
from tests.touche.badge.test_masters import errand, request
from touche.store.formats import HEADER, pack_entry
from touche_tools.sim.duellist import begin_duel

STEP_M = 32  # in range, and twice that is not


def announce(master, phase, rank):
    order = errand(master, 0, "phase", [rank, [phase, 0]])
    assert request(master, "obey", order[3]) == "done"


def phase_of(player):
    return player.stored().get("phase", "running")


def calls_by(person, since_ms=0):
    log = person.world.air_log
    calls = [each for each in log if each.kind == "connect" and each.time_ms >= since_ms]
    return [each.receiver for each in calls if each.sender == person.badge.name]


def test_two_busy_masters_tell_each_other_and_then_everyone_before_they_collect_on(stage):
    scene = stage()
    filler = b"".join(pack_entry([n, {}, {"event": "x" * 200}]) for n in range(250))
    long_journal = {"/data/journal/000000": HEADER + filler}
    players = scene.enter(COUNT, CAPTAIN, DOCTOR, other_files=long_journal)
    scene.world.loss = 0.5  # so that collecting takes a while
    first, second = scene.master(0, "Anna"), scene.master(1, "Boris")
    scene.world.run(4000)
    scene.world.loss = 0
    announce(first, "truce", 5)
    assert scene.world.run_until(lambda: phase_of(second) == "truce", 3000, 100)
    held = len(first.satchel())
    assert scene.world.run_until(lambda: len(first.satchel()) > held, 20_000, 100)
    assert list(map(phase_of, players)) == ["truce"] * 3


def test_a_pause_goes_from_badge_to_badge_and_then_they_fall_silent(stage):
    scene = stage()
    chain = [scene.add(index, position=((index + 1) * STEP_M, 0)) for index in range(3)]
    master = scene.master(position=(STEP_M - 5, 0))
    last = chain[-1]
    announce(master, "paused", 5)
    last.wait_for("phase.paused", within_ms=30_000)
    assert last.sees("Штаб") and last.badge.name in calls_by(chain[1])
    (order,) = [each["order"] for each in records_of(last) if "order" in each]
    assert [*order[:3], order[7][0]] == [last.role.number, "master", 0, 5]

    announce(master, "running", 6)
    assert scene.world.run_until(lambda: phase_of(last) == "running", 30_000, 1000)
    scene.world.run(62_000)
    late, since_ms = scene.add(BARONESS, position=(4 * STEP_M, 0)), scene.world.now_ms
    announce(late, "truce", 1)
    scene.world.run(10_000)
    assert not calls_by(last, since_ms)


def test_a_released_badge_is_left_alone_and_a_duel_until_it_ends(stage):
    scene = stage({"systems.tactic.max_rounds": 1})
    count, captain = scene.enter(COUNT, CAPTAIN)
    begin_duel(count, captain)
    doctor, old = scene.add(DOCTOR, position=(0, 2)), scene.add(BARONESS)
    data = old.badge.files()
    old.badge.power_off()
    scene.world.add_badge("old", scene.board, kept.firmware() | data, (0, 3))
    master = scene.master(position=(0, 2.1))
    announce(master, "paused", 5)
    assert scene.world.run_until(lambda: phase_of(doctor) == "paused", 10_000, 250)
    scene.world.run(2000)
    master.badge.power_off()
    scene.world.run(3000)
    assert not calls_by(doctor) and count.sees("ask.tactic")

    for player in (count, captain):
        player.choose("option.concede")
    assert scene.world.run_until(lambda: phase_of(count) == phase_of(captain) == "paused", 15_000)
    assert count.results() == captain.results() != []
    assert "old" not in calls_by(doctor) + calls_by(count) + calls_by(captain)
