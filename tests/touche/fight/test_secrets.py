"""Promises 3 and 4: fair dice, real secrets, and nothing to learn from a phone."""

import pytest

from tests.touche.fight.table import ROOT, Seat, joined
from touche.codec.cbor import decode_at
from touche.link.crypto import derive
from touche_tools.bench.scenes import game_with


def duel(folder):
    a, b = Seat(folder, 0), Seat(folder, 1)
    wire = joined(a, b)
    wire.start("tactic")
    wire.settle()
    b.answer("accept")
    return a, b, wire.settle()


def moves_held(seat, log):
    data, moves = b"".join(r["moves"]["ab".index(log)] for r in seat.records() if "moves" in r), []
    at = 0
    while at < len(data):
        move, at = decode_at(data, at)
        moves.append(move[1])
    return moves


def test_a_choice_stays_hidden_until_the_other_is_fixed_and_stored(tmp_path):
    a, b, wire = duel(tmp_path)
    a.answer("wolf")
    wire.settle()
    assert b"wolf" not in b.arena.current.transcript.tails["a"]
    assert len(moves_held(a, "a")) == 2  # its terms and its commitment, and no reveal

    b.answer("cat")
    wire.carry(1)
    assert moves_held(a, "a")[-1][1] == ["wolf"]
    assert len(moves_held(a, "b")[2]) == 16  # the commitment went into the same commit


def test_whoever_learns_first_and_then_withholds_is_recorded(tmp_path):
    a, b, wire = duel(tmp_path)
    a.answer("wolf")
    wire.settle()
    b.answer("cat")
    wire.carry(1)
    wire.cut()
    b.arena.leave()
    assert b.records()[-1]["note"] == "withheld"


@pytest.mark.parametrize("lie", ["a different reveal", "an illegal answer", "a wrong shape"])
def test_a_lying_badge_is_caught_recorded_and_gains_no_outcome(tmp_path, lie):
    a, b, wire = duel(tmp_path)
    liar = b.arena.current
    if lie == "a different reveal":
        b.answer("cat")
        opening = [derive(liar.start["seed"], "nonce", 0, 1), ["crab"]]
    else:
        answers = ["dragon"] if lie == "an illegal answer" else "crab"
        liar.exchange._say(0, liar.exchange._commit(0, 1, answers))
        opening = [derive(liar.start["seed"], "nonce", 0, 1), answers]
    liar.exchange._say(0, opening)
    b.arena._move_on(liar)
    wire.settle()
    a.answer("wolf")
    assert a.records()[-1]["foul"] == "b"
    assert a.results() == []
    assert a.news() == ["master"]


def overheard(folder, attacker, victim, first, answer):
    seats = Seat(folder, attacker), Seat(folder, victim)
    wire = joined(*seats)
    wire.start("touch", first)
    wire.settle()
    seats[1].answer(answer)
    wire.settle()
    assert seats[0].results()
    return wire.carried


def test_fights_with_other_sheets_choices_and_wounds_sound_the_same(tmp_path):
    scenes = [(0, 1, "strike", "stand"), (3, 2, "ярость", "дым"), (2, 3, "strike", "flee")]
    heard = [overheard(tmp_path / str(n), *scene) for n, scene in enumerate(scenes)]
    assert len({tuple((end, len(frame)) for end, frame in frames) for frames in heard}) == 1
    air = b"".join(frame for frames in heard for _, frame in frames)
    assert not any(word.encode() in air for word in ("strength", "ярость", "flee", "touch"))


def test_the_largest_sheet_that_a_game_allows_is_padded_like_the_smallest(tmp_path):
    names = [letter * 14 for letter in "абвгде"]
    cast = [{"name": "Я" * 30, "strength": 5, "abilities": names}, {"name": "Б"}, {"name": "В"}]
    alone = {"characters": cast, "monsters": {}, "officials": {}}
    game = game_with({"abilities": {n: {"armour": 99} for n in names}} | alone)
    lengths = []
    for attacker, first in ((0, names[0]), (1, "strike")):
        wire = joined(Seat(tmp_path / first, attacker, game), Seat(tmp_path / first, 2, game))
        wire.start("touch", first)
        lengths.append([len(frame) for _, frame in wire.settle().carried])
    assert lengths[0] == lengths[1]


def test_a_revocation_spreads_from_badge_to_badge_and_an_invented_one_does_not(tmp_path):
    first, second, third = (Seat(tmp_path, n) for n in range(3))
    first.store.note({"revoked": [ROOT.revocation(5), [6, b"invented"]]})
    joined(first, second).cut()
    second.restart()
    joined(second, third).cut()
    assert third.store.state.get("revoked") == [ROOT.revocation(5)]
    wire = joined(Seat(tmp_path, 3), third)
    wire.start("tactic", official=["witness", 5])
    assert wire.settle().seats[0].records()[-1]["void"] == "revoked"
