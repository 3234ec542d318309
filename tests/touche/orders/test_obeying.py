import os

import pytest

from tests.games import BARONESS, CAPTAIN, COUNT, DOCTOR
from tests.touche.fight.table import ROOT, Seat, joined
from tests.touche.orders.orders import order, sealed
from touche.orders.executor import Executor
from touche.orders.monsters import leave_monster, take_monster
from touche.orders.order import Order, wrap_key
from touche.orders.service import Service
from touche.store.journal import SPAN
from touche_tools.bench.scenes import game_with
from touche_tools.game.badge_data import papers


@pytest.fixture
def count(tmp_path):
    return Seat(tmp_path, COUNT)


def test_each_order_does_what_it_says_and_survives_a_restart(count):
    for kind, argument, state, dead in (
        ("wound", 3, -3, False),
        ("heal", 2, -1, False),
        ("kill", None, -1, True),
        ("heal", 1, -1, True),
        ("revive", -2, -2, False),
    ):
        assert order(count, kind, argument) == "done"
        count.restart()
        assert (count.state, count.store.character().value("dead")) == (state, dead)
    order(count, "changes", [["use", "ярость"]])
    assert count.store.character().uses_left("ярость") == 2
    order(count, "refill")
    order(count, "strength", 1)
    assert count.store.character().uses_left("ярость") == 3
    assert count.store.character().value("strength") == 1
    assert {each["order"][5] for each in count.records() if "order" in each} == {"Мастер"}


def test_an_order_is_obeyed_once_and_only_by_its_own_badge(count, tmp_path):
    wound = sealed(count.store, "wound", 1)
    assert Executor(Seat(tmp_path, CAPTAIN).store).obey(wound) == "forged"
    assert Executor(Seat(tmp_path / "spare", COUNT, volume=77).store).obey(wound) == "stranger"
    assert Executor(count.store).obey(wound) == "done"
    count.restart()
    assert Executor(count.store).obey(wound) == "known"
    assert count.state == -1


def test_only_a_master_who_is_not_revoked_can_order(count):
    body, tag = sealed(count.store, "wound", 1)
    plain = [1, "master", 3, 99, 0, "Мастер", "kill", None]
    stolen = ROOT.for_badge(2)
    for forgery in (
        [body[:-1] + b"\x04", tag],
        sealed(count.store, "kill", role="organiser"),
        Order(*plain).seal(stolen["game"]),
        Order(*plain).seal(stolen["badge"]),
        Order(*plain).seal(ROOT.for_official("organiser", 3, [1])[1]),
        [b"\xff", b""],
        None,
    ):
        assert Executor(count.store).obey(forgery) == "forged"
    count.store.hear_revocations([ROOT.revocation(3)])
    assert order(count, "kill") == "revoked"
    assert count.state == 0 and not count.store.character().value("dead")
    assert order(count, "kill", official=4) == "done"


@pytest.mark.parametrize(
    ("kind", "argument"),
    [
        ("wound", -1),
        ("heal", "2"),
        ("strength", 6),
        ("changes", [["wound", 1], ["wound", -9]]),
        ("changes", [[]]),
        ("sheet", {"name": "Без анкеты"}),
        ("ruling", 7),
        ("rules", [9, {"edition": [9, b""]}]),
        ("phase", [9, ["siesta", 0]]),
        ("dance", None),
    ],
)
def test_a_senseless_order_changes_nothing(count, kind, argument):
    before = count.store.state.get("condition"), dict(count.store.identity), count.store.rulebook
    assert order(count, kind, argument) == "invalid"
    count.restart()
    assert (
        count.store.state.get("condition"),
        count.store.identity,
        count.store.rulebook,
    ) == before


def test_a_new_sheet_keeps_wounds_and_a_masters_change_that_it_does_not_touch(count):
    order(count, "wound", 2)
    order(count, "strength", 1)
    for change, strength in (({"characters.0.fight": 7}, 1), ({"characters.0.strength": 5}, 5)):
        game = game_with(change)
        assert order(count, "sheet", papers(game, game.cast[COUNT])) == "done"
        assert count.store.identity["sheet"] == game.cast[COUNT].sheet
        assert (count.state, count.store.character().value("strength")) == (-2, strength)


def test_a_dead_characters_player_becomes_another(count, tmp_path):
    game = game_with()
    order(count, "kill")
    key = ROOT.for_badge(3)["badge"]
    wrapped = wrap_key(ROOT.for_badge(1)["badge"], 55, key)
    new = papers(game, game.cast[DOCTOR]) | {"number": 3, "volume": 55, "key": wrapped}
    assert order(count, "character", new, role="console", official=64) == "done"
    assert all(key not in content for content in count.files().values())
    count.restart()
    assert count.store.identity["name"] == game.cast[DOCTOR].name
    assert order(count, "wound", 1, badge=1) == "forged"
    assert order(count, "wound", 1) == "done"
    captain = Seat(tmp_path, CAPTAIN)
    wire = joined(count, captain)
    assert wire.start("touch", "strike") is None
    wire.settle()
    assert captain.arena.current.peer == 3


@pytest.mark.parametrize(("failing", "version"), [("commit", 1), ("rename", 2)])
def test_new_rules_and_their_record_come_together(count, monkeypatch, failing, version):
    def cut(*_):
        monkeypatch.setattr(os, "listdir", die)
        die()

    def die(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(count.store if failing == "commit" else os, failing, cut)
    with pytest.raises(KeyboardInterrupt):
        order(count, "rules", [2, game_with({"version": 2}).rulebook])
    monkeypatch.undo()
    count.restart()
    assert count.store.rulebook["edition"][0] == version
    assert sum("order" in each for each in count.records()) == version - 1
    assert sorted(os.listdir(count.path("/data"))) == ["identity", "journal", "rules"]


def test_a_badge_with_new_rules_still_fights_one_with_the_old(count, tmp_path):
    book = game_with({"version": 2, "systems.touch.loser_wounds": [4] * 4}).rulebook
    assert [order(count, "rules", [2, book]) for _ in range(2)] == ["done", "known"]
    for folder, state in (("old", -2), ("new", -4)):
        captain = Seat(tmp_path / folder, CAPTAIN)
        if folder == "new":
            order(captain, "rules", [2, book])
        order(count, "revive", 0)
        wire = joined(count, captain)
        wire.start("touch", "strike")
        wire.settle()
        captain.answer("stand")
        wire.settle().cut()
        assert captain.state == state


def test_the_phases(count, tmp_path):
    captain = Seat(tmp_path, CAPTAIN)

    def refusal():
        wire = joined(count, captain)
        reason = wire.start("touch", "strike")
        wire.cut()
        return reason

    order(count, "phase", [1, ["practice", 0]])
    assert refusal() == "rules"  # the captain's wounds would be real
    order(count, "wound", 3)
    order(count, "phase", [2, ["running", 100]])
    assert count.state == -3
    count.store.advance(100_000)
    count.store.begin_planned_phase()
    assert count.state == 0

    order(count, "wound", 1)
    order(count, "phase", [4, ["paused", 0]])
    assert order(count, "phase", [3, ["running", 0]]) == "known"
    count.store.advance(3_600_000)
    count.restart()
    Service(count.store).answer("clock", count.store.now + 3600)
    assert (refusal(), count.store.character().seconds_left("heal")) == ("paused", 600)
    order(count, "phase", [5, ["truce", 0]])
    assert (refusal(), count.store.character().seconds_left("heal")) == ("truce", 600)
    count.store.advance(600_000)
    assert count.state == 0


def test_a_day_begins_once_however_many_masters_say_so(count):
    order(count, "changes", [["set", "ribbon", "red"], ["use", "ярость"]])
    assert order(count, "day", [2, None]) == "done"
    assert count.store.state.get("condition")["used"] == {}
    assert count.store.character().value("ribbon") is None
    order(count, "changes", [["use", "ярость"]])
    assert order(count, "day", [2, None], official=9) == "known"
    assert count.store.state.get("condition")["used"] == {"ярость": 1}


def test_a_decree_does_not_eclipse_an_earlier_order(count):
    pending = sealed(count.store, "wound", 1)
    order(count, "day", [2, None])
    assert Executor(count.store).obey(pending) == "done"


def test_a_masters_clock_catches_up_any_gap_but_never_heals_sooner(count):
    count.restart()
    order(count, "wound", 1)
    Service(count.store).answer("clock", 50_000)
    Service(count.store).answer("clock", 10)
    assert (count.store.now, count.store.clock_synced) == (50_000, True)
    assert count.store.character().seconds_left("heal") == 600
    assert count.records()[-1] == {"event": "clock", "gap": 50_000}


def test_a_badge_is_wiped_only_once_the_laptop_has_its_last_fight_or_order(count):
    order(count, "wound", 1)
    assert order(count, "wipe", count.store.journal.serial - 1) == "uncollected"
    assert not count.store.state.get("wiped")
    assert order(count, "wipe", count.store.journal.serial) == "done"


def test_the_next_monster_is_fresh_and_recorded(tmp_path):
    name = game_with().cast[BARONESS].name
    wearer = Seat(tmp_path, BARONESS, game_with({"monsters.Волк.wearers": [name]}))
    order(wearer, "kill")
    take_monster(wearer.store, "Волк")
    wearer.restart()
    assert (wearer.store.identity["name"], wearer.store.character().value("dead")) == (
        "Волк",
        False,
    )
    taken = [each["value"] for each in wearer.records() if each.get("event") == "monster"]
    assert taken == ["Волк"]


def test_the_own_character_waits_as_it_was_behind_any_number_of_monsters(tmp_path):
    own = game_with().cast[BARONESS]
    wearer = Seat(tmp_path, BARONESS, game_with({"monsters.Волк.wearers": [own.name]}))
    order(wearer, "wound", 1)
    before = wearer.store.identity, wearer.store.character().seconds_left("heal")
    for _ in range(2):
        take_monster(wearer.store, "Волк")
        order(wearer, "kill")
        wearer.store.advance(3_600_000)
        wearer.restart()
    leave_monster(wearer.store)
    character = wearer.store.character()
    assert (wearer.store.identity, character.seconds_left("heal")) == before
    assert character.health() == {"state": -1, "dead": False, "stunned": False}


@pytest.mark.parametrize("is_taken_in_practice", [False, True])
def test_a_practice_leaves_no_mark_on_the_own_character(tmp_path, is_taken_in_practice):
    own = game_with().cast[BARONESS]
    wearer = Seat(tmp_path, BARONESS, game_with({"monsters.Волк.wearers": [own.name]}))

    def begin(rank, phase):
        assert order(wearer, "phase", [rank, [phase, wearer.store.now, phase]]) == "done"

    order(wearer, "wound", 1)
    steps = [lambda: take_monster(wearer.store, "Волк"), lambda: begin(1, "practice")]
    for step in steps[:: -1 if is_taken_in_practice else 1]:
        step()
        order(wearer, "wound", 1)
        wearer.restart()
    leave_monster(wearer.store)
    order(wearer, "kill")
    begin(2, "running")
    assert wearer.store.character().health() == {"state": -1, "dead": False, "stunned": False}


def test_the_journal_is_handed_over_whole_across_segments_and_past_damage(count):
    while count.store.journal.end() < 3 * SPAN:
        order(count, "refill")

    def collected():
        place, data = 0, b""
        while (piece := Service(count.store).answer("journal", place))[1]:
            place, data = piece[2], data + piece[1]
        return data

    segments = [content[4:] for _, content in sorted(count.files().items())]
    assert collected() == b"".join(segments)
    count.path("/data/journal/000002").write_bytes(b"TCH\x01" + b"\xff" * 99)
    assert collected() == segments[0] + segments[2]
