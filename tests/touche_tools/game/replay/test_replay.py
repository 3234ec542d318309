from copy import deepcopy
from random import Random

import pytest

from tests.touche.fight.table import ROOT, Seat, joined
from tests.touche_tools.game.replay.bouts import (
    fought,
    game_of_everything,
    records_of,
    replayed,
)
from touche.codec.cbor import encode
from touche.link import messages
from touche.link.messages import STOP
from touche.link.testimony import testify as signed
from touche.rules.sealing import ChooseWithin
from touche_tools.game.keys import RootKey
from touche_tools.game.replay.playing import replay_fight
from touche_tools.game.replay.story import Halt, Kind, Reason
from touche_tools.game.replay.telling import tell


def met(tmp_path, changes=None):
    game = game_of_everything(changes)
    wire = joined(Seat(tmp_path, 0, game), Seat(tmp_path, 1, game))
    return wire, *wire.seats


def answer(wire, seat, *answers):
    for each in answers:
        wire.settle()
        seat.answer(each)
    wire.settle()


def said(story, language="en", names=None):
    return [line.text for line in tell(story, language, names)]


def test_an_unanswered_attack_reads_blow_by_blow_in_both_languages(tmp_path):
    wire, a, b = met(tmp_path)
    wire.start("touch", "rage")
    answer(wire, b, None)
    story = replayed(a, b)
    assert said(story, names={1: "Count {0}"}) == [
        "Attack: Count {0} → Captain Rejada",
        "Count {0}: strength 4, rage (bonus 2)",
        "Captain Rejada: strength 3, cuirass (armour 1)",
        "Count {0} attacks with an ability: rage",
        "No answer. Captain Rejada stands and fights",
        "Nobody steps in",
        "Count {0} wins. The attack went unanswered",
        "Count {0}: wound −1, spends “rage”",
        "Captain Rejada: wound −3",
    ]
    assert "Нет ответа. Captain Rejada принимает бой" in said(story, "ru")


def test_a_fight_replays_under_its_own_settings_from_either_record(tmp_path):
    game = game_of_everything({"systems.touch.die": 20, "systems.touch.tie_wound": 3})
    a, b = fought(tmp_path, "touch", game=game)
    for story in (replayed(a), replayed(b), replayed(a, b)):
        assert story.result == a.results()[0]
        assert [blow.name for blow in story.blows if blow.kind == Kind.DICE] == ["1..20"] * 2


def test_two_records_give_the_outcome_of_a_fight_that_was_cut_off_before_its_dice(tmp_path):
    wire, a, b = met(tmp_path, {"systems.touch.die": 6})
    wire.start("touch", "strike")
    wire.settle().cut()
    b.answer("stand")
    assert not (a.results() or b.results())
    assert replayed(a).halt == Halt(Reason.UNFINISHED, "b")
    assert replayed(b).halt == Halt(Reason.UNFINISHED, "a")
    implied = replayed(a, b).result
    joined(a, b)
    assert a.results() == [implied]


def test_a_choice_that_no_player_has_made_is_never_implied(tmp_path):
    wire, a, b = met(tmp_path)
    wire.start("tactic")
    answer(wire, b, "accept", "wolf")
    story = replayed(a, b)
    assert (story.result, story.halt) == (None, Halt(Reason.UNFINISHED, "a"))


def test_a_card_from_outside_a_hand_that_stayed_sealed_shows_in_its_owners_record(
    tmp_path, monkeypatch
):
    with monkeypatch.context() as cheat:
        cheat.setattr(ChooseWithin, "allows", lambda ask, card: card in ask.options)
        wire, a, b = met(tmp_path)
        wire.start("cards")
        answer(wire, b, "accept")
        answer(wire, a, ["trick:2", "defence:1"])
        answer(wire, b, [])
        answer(wire, a, "attack:3", "attack:1", "keep")
    assert replayed(b).result["winner"] == "a"
    halt = replayed(a, b).halt
    assert (halt.reason, halt.party) == (Reason.FOUL, "a") and "attack:3" in halt.detail


def test_a_witnesss_stop_is_told_and_verified(tmp_path):
    wire, a, b = met(tmp_path)
    wire.start("tactic", official=["organiser", 4])
    answer(wire, b, "accept")
    keys = list(ROOT.for_official("organiser", 4, (1, 2)).values())
    fight = a.arena.current.id
    a.arena.hear_testimony(
        wire.peers[0], messages.Testimony(fight, signed(keys, fight, STOP, True))
    )
    while asked := [seat for seat in wire.settle().seats if seat.ask]:
        asked[0].answer(asked[0].ask.default)
    assert "The witness stops the fight" in said(replayed(a, b, root=ROOT))
    assert replayed(a, b, root=RootKey(b"another")).halt.reason == Reason.FOUL


def test_records_that_part_ways_are_replayed_up_to_there(tmp_path):
    wire, a, b = met(tmp_path)
    wire.start("touch", "strike")
    answer(wire, b, "stand")
    records = records_of(a, b)
    moves = records[2][-1]["moves"]
    moves[1] = moves[1].replace(encode("stand"), encode("flee"))
    story = replay_fight(records)
    assert story.halt == Halt(Reason.DIFFER, "b")
    assert [blow.value for blow in story.blows] == ["strike"]


def test_void_and_headless_records_say_why_there_is_nothing_to_tell(tmp_path):
    wire, a, b = met(tmp_path)
    wire.start("touch", "strike")
    wire.cut()
    joined(a, b)
    assert replayed(a, b).halt.reason == Reason.VOID
    records = records_of(*fought(tmp_path, "touch"))
    assert replay_fight({1: records[1][1:]}).halt.reason == Reason.INCOMPLETE
    assert replay_fight({1: records[1][1:], 2: records[2]}).result
    assert replay_fight({}).halt.reason == Reason.INCOMPLETE


@pytest.mark.parametrize("system", ["touch", "cards"])
def test_no_damage_to_a_record_ends_in_a_traceback(tmp_path, system):
    honest, random = records_of(*fought(tmp_path, system)), Random(1)
    junk = (None, 7, "x", [], {}, [b"", b"", 3], {"seed": b"", "rules": {"die": "x"}})
    reasons = set()
    for _ in range(150):
        records = deepcopy(random.choice((honest, {1: honest[1]})))
        record = random.choice((records[1][0], random.choice(records[1])))
        log = random.randrange(3)
        moves = bytearray(record["moves"][log])
        if moves and random.random() < 0.8:
            moves[random.randrange(len(moves))] = random.randrange(256)
            record["moves"][log] = bytes(moves)
        else:
            record[random.choice(("moves", "start", "result", "fight"))] = random.choice(junk)
        story = replay_fight(records)
        assert bool(story.result) != bool(story.halt) and said(story, "ru")
        reasons.add(story.halt and story.halt.reason)
    assert {Reason.GARBLED, Reason.DIFFER, Reason.FOUL} <= reasons
