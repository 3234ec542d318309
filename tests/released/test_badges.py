"""Today's firmware on the flash of the release, and beside badges that were not updated."""

from base64 import b64encode
from random import Random
from types import SimpleNamespace

import pytest

from tests.games import CAPTAIN, COUNT, DOCTOR
from tests.own_games import BRAWL, TAVERN, own_game
from tests.released import kept
from tests.released.transcripts import transcripts
from tests.stage import records_of, state_of
from tests.touche.badge.test_usb import ask
from touche.codec.cbor import encode
from touche.link.advert import Advert, unpack
from touche_tools.device.image import firmware_files
from touche_tools.game.badge_journal import stored_records
from touche_tools.game.cast import Role
from touche_tools.game.game_file import load_game
from touche_tools.game.ledger import open_ledger
from touche_tools.sim.casting import root_key
from touche_tools.sim.duellist import begin_duel, fight_by_touch, fight_duel
from touche_tools.sim.master import Master
from touche_tools.sim.player import Player

CAST = ("count", "captain", "doctor", "baroness")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_game(kept.unpack_game(tmp_path_factory.mktemp("game")))


@pytest.fixture
def enter(stage, game):
    """Switches on these badges of the kept game. The one at index `old` is not updated."""
    scene = stage()

    def one(name, firmware):
        place = (len(scene.world.badges) * 0.6, 0)
        badge = scene.world.add_badge(name, scene.board, firmware | kept.flash(name), place)
        if name == "master":
            return Master(scene.world, badge, Role(10_000, "Anna", "Anna", {}), "en")
        return Player(scene.world, badge, game.cast[CAST.index(name)], "en")

    def enter(*names, old=None):
        people = [
            one(name, kept.firmware() if index == old else firmware_files(scene.board))
            for index, name in enumerate(names)
        ]
        scene.world.run(1000)
        return people

    return enter


def orders_obeyed(player, kind):
    return sum(record["order"][6] == kind for record in records_of(player) if "order" in record)


def test_each_badge_opens_with_its_wounds_and_every_record(enter):
    players = enter(*CAST)
    assert [state_of(player) for player in players] == [-1, -1, 0, 0]
    for name, player in zip(CAST, players, strict=True):
        player.go_home()
        assert player.sees(f"state.{-state_of(player)}")
        before = stored_records(kept.flash(name))
        assert records_of(player)[: len(before)] == before


@pytest.mark.parametrize("old", [None, 0, 1], ids=["updated", "first is old", "second is old"])
def test_the_open_duel_is_resumed_with_its_choice_made_and_ends(enter, old):
    count, captain = enter("count", "captain", old=old)
    count.from_menu("menu.resume")
    captain.wait_for("news.invited")
    captain.press("ok")
    captain.reply("ask.tactic", "option.crab")
    count.wait_for("screen.wolf")
    count.reply("ask.parried", "option.yield")  # the stored seeds fix the dice
    count.reply("ask.tactic", "option.concede")
    captain.reply("ask.tactic", "option.cat")
    count.read_on("end.conceded.lost")
    assert len(count.results()) == 2 and count.results()[-1] == captain.results()[-1]


@pytest.mark.parametrize("old", [None, 0, 1], ids=["updated", "master is old", "player is old"])
def test_the_pending_order_is_delivered_once_and_the_master_keeps_what_it_collected(enter, old):
    master, doctor = enter("master", "doctor", old=old)
    collected = master.satchel()
    doctor.wait_for(doctor.phrase("order.wound", 1), within_ms=20_000)
    master.restart()
    master.read(doctor)
    assert master.sees("state.1")
    master.order("do.heal", "+1")  # the releases word the row differently
    assert (state_of(doctor), orders_obeyed(doctor, "wound")) == (0, 1)
    parcels = master.satchel()
    assert parcels[: len(collected)] == collected
    assert {(kind, number) for kind, number, *_ in parcels if kind != "card"} >= {
        ("journal", 2),
        ("journal", 3),
        ("journal", 4),
        ("receipt", 3),
    }


def test_the_planned_phase_begins(enter):
    (doctor,) = enter("doctor")
    begun = {"event": "phase", "value": "truce"}.items()
    doctor.world.run(600_000)
    assert not any(begun <= record.items() for record in records_of(doctor))
    doctor.world.run(400_000)
    assert sum(begun <= record.items() for record in records_of(doctor)) == 1


@pytest.mark.parametrize("old", [0, 1], ids=["first is old", "second is old"])
def test_a_touch_and_a_duel_with_a_badge_that_was_not_updated(stage, old):
    scene = stage({"systems.tactic.max_rounds": 2})
    players = first, second = scene.enter(COUNT, CAPTAIN)
    data = players[old].badge.files()
    players[old].badge.power_off()
    place = players[old].badge.position
    players[old].badge = scene.world.add_badge("old", scene.board, kept.firmware() | data, place)
    scene.world.run(1000)

    fight_by_touch(first, second)
    assert (state_of(first), state_of(second)) == (-1, -2)
    begin_duel(first, second)
    fight_duel(players, Random(1))
    assert len(first.results()) == 2 and first.results() == second.results()


def test_the_same_random_numbers_store_and_send_the_same_bytes(game):
    """But for the phase, in three bits of an advert that the release leaves clear and ignores."""
    found, key = transcripts(game), root_key(SimpleNamespace(seed=1)).for_badge(1)["game"]
    for badge in (*found["touch"].values(), *found["duel"].values()):
        adverts = [vars(unpack(bytes.fromhex(each), key)) for each in badge["adverts"]]
        as_released = {Advert(**each | {"phase": ""}).pack(key).hex() for each in adverts}
        badge["adverts"] = sorted(as_released)
    assert found == kept.recorded("transcripts")


def test_a_badge_that_was_not_updated_obeys_a_group_order_and_shows_its_text(enter, tmp_path):
    _, doctor = enter("master", "doctor", old=1)
    doctor.wait_for(doctor.phrase("order.wound", 1), within_ms=20_000)  # the one that waited
    doctor.go_home()
    with open_ledger(kept.unpack_game(tmp_path)) as ledger:
        group = ledger.groups.give("All", [3, 4], "wound", 1, by="Anna", text="A blast")
        said = encode(["obey", ledger.outbox.signed(group.first)])
    for at in range(0, len(said), 96):
        ask(doctor, f"say {at} {b64encode(said[at : at + 96]).decode()}")
    ask(doctor, "request")
    doctor.wait_for("A blast")
    assert (state_of(doctor), orders_obeyed(doctor, "wound")) == (-2, 2)


def not_updated(scene, player):
    data, place = player.badge.files(), player.badge.position
    player.badge.power_off()
    data = {path: content for path, content in data.items() if path.startswith("/data/")}
    player.badge = scene.world.add_badge("old", scene.board, kept.firmware() | data, place)
    scene.world.run(1000)
    return player


def test_a_badge_that_was_not_updated_says_that_it_cannot_play_own_rules(stage):
    scene = stage()
    scene.game = own_game(TAVERN, BRAWL)
    not_updated(scene, scene.add(0)).wait_for("halt.too_new")


def test_it_refuses_them_from_a_master_and_refuses_a_contest(stage):
    scene = stage()
    old = not_updated(scene, scene.add(COUNT))
    rules = old.badge.files()["/data/rules"]
    scene.game = own_game(TAVERN, BRAWL, version=2)
    master, attacker = scene.master(), scene.add(CAPTAIN)
    master.read(old)
    assert old.badge.files()["/data/rules"] == rules
    attacker.from_menu("Драка")
    attacker.pick(old)
    attacker.wait_for("refused.rules")


def test_it_shows_words_and_unlimited_abilities(stage):
    abilities = {"abilities.вор": {}, "abilities.ярость.uses": "unlimited"}
    scene = stage(abilities | {"characters.0.abilities": ["вор", "ярость"]})
    old = not_updated(scene, scene.add(COUNT))
    old.from_menu("menu.sheet")
    assert old.sees("ярость") or old.sees("вор")


@pytest.mark.parametrize("old", [0, 1], ids=["the medic is old", "the patient is old"])
def test_a_treatment_between_releases_heals_once_and_spends_once(stage, old):
    scene = stage({"systems.treat.treatment_seconds": 5})
    doctor, captain = players = scene.add(DOCTOR), scene.add(CAPTAIN, state=-2)
    not_updated(scene, players[old])
    doctor.from_menu("start.treat")
    doctor.pick(captain)
    doctor.wait_for("go.treating")
    doctor.press("ok")
    doctor.choose("лечение")
    captain.wait_for("end.treated")
    assert state_of(captain) == -1
    assert doctor.stored()["condition"]["used"] == {"лечение": 1}
