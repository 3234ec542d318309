"""Whatever comes over the air, a badge does not crash, change its character, or grow."""

from functools import partial
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.fuzzing import VALUES, fuzz, spoil_bytes, spoil_value
from tests.games import CAPTAIN, COUNT
from tests.touche.fight.table import ROOT, Seat, Wire, joined
from touche.badge.scanner import Scanner
from touche.codec.cbor import decode_at, encode
from touche.link import advert, messages
from touche.rules.requests import Number, Pick
from touche.store.open_fights import MOST_OPEN
from touche_tools.bench.scenes import game_with
from touche_tools.game.keys import RootKey

GAME = game_with()
GAME_KEY = ROOT.for_badge(1)["game"]
ADVERT = advert.Advert(2, "Граф", "red", 16, "").pack(GAME_KEY)


def pair(folder):
    return Seat(folder, COUNT, GAME), Seat(folder, CAPTAIN, GAME)


@fuzz(300)
@given(st.data())
def test_a_spoiled_advert_is_not_listed(data):
    payload, nearby = spoil_bytes(data, ADVERT)[:31], Scanner(1, GAME_KEY)
    if advert.looks_like_badge(payload):
        nearby.hear(b"address", -40, payload, [])
    # The first four bytes are Bluetooth's own framing, and carry nothing of ours.
    assert bool(nearby.nearest_first(-100, True)) == (payload[4:] == ADVERT[4:])


def test_another_games_badge_is_neither_listed_nor_heard(tmp_path):
    nearby = Scanner(1, RootKey(b"another").for_badge(1)["game"])
    nearby.hear(b"address", -40, ADVERT, [2])
    assert nearby.get(2) is None
    stranger, victim = pair(tmp_path)
    stranger.store.identity["keys"] = RootKey(b"another").for_badge(1)
    before = victim.files()
    wire = joined(stranger, victim)
    assert (wire.peers[1].number, wire.peers[1].close_reason, victim.files()) == (
        0,
        "garbled",
        before,
    )


@pytest.mark.parametrize("end", [0, 1], ids=["replayed", "reflected"])
def test_a_recorded_fight_played_again_does_nothing(tmp_path, end):
    count, captain = pair(tmp_path)
    wire = joined(count, captain)
    wire.start("touch", "strike")
    wire.settle()
    captain.answer("stand")
    wire.settle().cut()
    before, peer = captain.files(), captain.arena.connected(False)
    for frame in (frame for sender, frame in wire.carried if sender == end):
        captain.arena.receive(peer, frame)
        captain.work()
    assert (peer.number, peer.close_reason, captain.files()) == (0, "garbled", before)


@fuzz(60)
@given(st.lists(st.binary(max_size=300), max_size=6), st.booleans())
def test_any_bytes_from_a_stranger(pieces, after_hello):
    with TemporaryDirectory() as folder:
        wire = Wire(*pair(folder))
        victim, peer = wire.seats[1], wire.peers[1]
        before = victim.files()
        if after_hello:
            wire.carry(0)
        for piece in pieces:
            victim.arena.receive(peer, piece)
        peer.tick(3001, victim.arena.patience_with(peer))
        assert (peer.number, victim.files()) == (0, before)
        assert peer.close_reason


@fuzz(250)
@given(st.data())
def test_a_spoiled_message_from_a_badge_with_the_game_key(data):
    with TemporaryDirectory() as folder:
        wire = joined(*pair(folder))
        (liar, victim), peer, sent = wire.seats, wire.peers[0], []
        send, peer.send = peer.session.send, lambda message: sent.append(message.pack())
        wire.start("touch", "strike")
        _, fight_id, moves, _ = sent[0]
        terms, end = decode_at(moves, 0)
        spoiled_terms = encode(spoil_value(data, terms)) + moves[end:]
        good = [
            messages.Offer(fight_id, spoiled_terms, True).pack(),
            sent[0],
            messages.Sync(
                fight_id, 0, len(moves), encode([0, data.draw(VALUES)]), b"", True
            ).pack(),
            messages.Refuse(fight_id, "lost").pack(),
            messages.Testimony(fight_id, ["stop", True, b"", b""]).pack(),
            messages.Greeting(1, [liar.store.rulebook["edition"]], 0, [[1, b""]], False).pack(),
        ]
        condition = victim.store.state.get("condition")
        for message in data.draw(st.lists(st.sampled_from(good), min_size=1, max_size=3)):
            send(spoil_value(data, message) if data.draw(st.booleans()) else message)
            while wire.carry(0):
                pass
        assert victim.store.state.get("condition") == condition
        victim.restart()


def legal_answer(ask, random):
    if isinstance(ask, Pick):
        return random.sample(ask.pool, random.randint(ask.least, min(ask.most, len(ask.pool))))
    if isinstance(ask, Number):
        return random.randint(ask.low, ask.high)
    if ask.name in ("challenge", "window"):
        return ask.options[0]
    return random.choice([each for each in getattr(ask, "options", [True]) if ask.allows(each)])


SYSTEMS = [
    (name, preset)
    for name, presets in sorted(GAME.rulebook["systems"].items())
    for preset in sorted(presets)
    if name != "join"
]


@pytest.mark.parametrize(("system", "preset"), SYSTEMS)
@fuzz(25)
@given(data=st.data())
def test_a_spoiled_move_in_any_system_is_a_foul_or_a_legal_move(system, preset, data):
    random, liar = Random(data.draw(st.integers(0, 99))), data.draw(st.integers(0, 1))
    with TemporaryDirectory() as folder:
        seats = pair(folder)
        for seat in seats:
            seat.store.note({"marker": "green"})
        wire = joined(*seats)
        peer, honest_messages = wire.peers[liar], data.draw(st.integers(0, 8))
        send = peer.send

        def lie(message, *padding):
            nonlocal honest_messages
            honest_messages -= isinstance(message, messages.Sync) and bool(message.moves)
            if honest_messages == -1:
                honest_messages -= 1
                move, end = decode_at(message.moves, 0)
                message.moves = encode([move[0], spoil_value(data, move[1])]) + message.moves[end:]
            send(message, *padding)

        peer.send = lie
        wire.start(system, {"touch": "strike"}.get(system), preset)
        for _ in range(12):
            for seat in wire.settle().seats:
                if seat.ask and seat.ask.party == seat.arena.current.side:
                    seat.answer(legal_answer(seat.ask, random))
        honest = seats[1 - liar]
        results = honest.results()
        assert len(results) <= 1 and -4 <= honest.state <= 0
        honest.restart()
        honest.resume()
        assert honest.results() == results


def test_questions_about_fights_that_never_were_cannot_fill_the_flash(tmp_path):
    wire = joined(*pair(tmp_path))
    for number in range(100):
        wire.peers[0].send(messages.Sync(b"%8d" % number, 0, -1, b"", b"", False))
        wire.carry(0)
    assert sum("void" in record for record in wire.seats[1].records()) == MOST_OPEN
    assert wire.peers[1].close_reason == "garbled"


def test_moves_cannot_pile_up_while_the_player_is_in_a_menu(tmp_path):
    wire = joined(*pair(tmp_path))
    wire.start("tactic")
    victim = wire.settle().seats[1]
    victim.answer("accept")
    head = wire.settle() and victim.arena.current.record
    victim.arena.leave()
    victim.arena.work = partial(victim.arena.work, player_is_busy=True)
    for _ in range(100):
        moves = encode([0, b"x" * 100])
        wire.peers[0].send(messages.Sync(head["id"], head["said"], 0, moves, b"", False))
        wire.carry(0)
    assert 0 < len(victim.arena._jobs) <= 12
    assert wire.peers[1].close_reason == "garbled"
