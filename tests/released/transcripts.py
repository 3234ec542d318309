"""Two fights with fixed random numbers, and what they send and store whatever their timing."""

import io
from functools import partial

from touche.codec.cbor import decode_at, encode
from touche.link.crypto import derive, official_key
from touche.orders.order import Order
from touche.store.formats import check_header, read_entry
from touche_tools.device.boards import load_board
from touche_tools.device.image import firmware_files
from touche_tools.game.badge_journal import stored_records
from touche_tools.sim.casting import add_player
from touche_tools.sim.duellist import begin_duel, fight_by_touch
from touche_tools.sim.standins.cryptolib import aes
from touche_tools.sim.world import World

OFFER, SYNC = 2, 5
_ECB, _CBC = 1, 2
_TAG_BYTES = 8
_TIMES = ("clock", "at", "since", "timers")


def transcripts(game):
    return {
        "touch": _played(game, fight_by_touch, _journal),
        "duel": _played(game, _duel, _moves_and_result),
        "order": _order(),
    }


def _order():
    key = official_key(bytes(range(16)), "console", 64)
    return encode(Order(*[7, "console", 64, 3, 1200, "Штаб", "heal", 2]).seal(key)).hex()


def _duel(first, second):
    begin_duel(first, second)
    first.choose("option.wolf")
    second.choose("option.crab")
    first.reply("ask.tactic", "option.concede")
    second.reply("ask.tactic", "option.cat")
    for player in (first, second):
        player.read_on("button.ok")


def _played(game, play, stored):
    board = load_board("t-display")
    with World(1) as world:
        world.run(300_000)  # from here on a stored clock takes three bytes, so offsets stay put
        players = [
            add_player(world, game, role, board, other_files=_fixed_noise(board, role.number))
            for role in game.cast[:2]
        ]
        world.run(1000)
        play(*players)
        world.run(3000)
        identity = _entries(players[0].badge.files()["/data/identity"])[0]
        sent = _messages(world.air_log, identity["keys"]["game"])
        return {
            player.role.name: {
                "adverts": _adverts(world.air_log, player.role.name),
                "sent": _gist(sent[player.role.name]),
                "stored": stored(player.badge.files()),
            }
            for player in players
        }


def _fixed_noise(board, number):
    """Every random byte that this badge draws is its number, however it asks for them."""
    fixed = b"import os\nos.urandom = lambda count: bytes([%d]) * count\n" % number
    return {"/boot.py": fixed + firmware_files(board)["/boot.py"]}


def _adverts(log, name):
    return sorted({e.data.hex() for e in log if e.kind == "advert" and e.sender == name} - {""})


def _messages(log, game_key):
    """What each badge said on the only link, read as docs/protocol.md describes it."""
    streams = {}
    for entry in log:
        if entry.kind in ("write", "notify"):
            end = (entry.sender, entry.kind == "write")
            streams[end] = streams.get(end, b"") + entry.data
    frames = {end: _frames(stream) for end, stream in streams.items()}
    hellos = [frames[end][0] for end in sorted(frames, key=lambda end: not end[1])]
    key = derive(game_key, "cipher", hellos)
    said = {}
    for (name, central), (hello, *sealed) in frames.items():
        said[name] = [hello]
        for number, frame in enumerate(sealed):
            iv = aes(key, _ECB).encrypt(bytes([central]) + number.to_bytes(15))
            said[name].append(decode_at(aes(key, _CBC, iv).decrypt(frame[:-_TAG_BYTES]), 0)[0])
    return said


def _frames(stream):
    frames = []
    while stream:
        end = 2 + int.from_bytes(stream[:2])
        frames.append(stream[2:end])
        stream = stream[end:]
    return frames


def _gist(said):
    """Timing decides how often a SYNC is sent, but not the log and digest that they carry."""
    hello, greeting, *rest = said
    greeting[3] = 0  # the clock
    log, digest = bytearray(), b""
    for _kind, _fight, _held, offset, moves, its_digest, _present in (
        message for message in rest if message[0] == SYNC
    ):
        if moves:
            log += bytes(max(0, offset - len(log)))  # what went with the offer
            log[offset : offset + len(moves)] = moves
        digest = its_digest or digest
    return {
        "hello": hello.hex(),
        "greeting": encode(greeting).hex(),
        "offers": [encode(each).hex() for each in rest if each[0] == OFFER],
        "log": log.hex(),
        "digest": digest.hex(),
    }


def _journal(files):
    """The entries as they lie on the flash, but for their times."""
    entries = _entries(files["/data/journal/000001"])
    return [repr(_timeless(entry)) for entry in entries]


def _moves_and_result(files):
    """Timing decides how a duel's moves are shared out among entries."""
    records = [record for record in stored_records(files) if "moves" in record]
    logs = [b"".join(record["moves"][side] for record in records).hex() for side in (0, 1)]
    return [*logs, records[-1]["result"]]


def _entries(content):
    file = io.BytesIO(content)
    check_header(file)
    return list(iter(partial(read_entry, file), None))


def _timeless(value):
    if isinstance(value, dict):
        return {key: _timeless(item) for key, item in value.items() if key not in _TIMES}
    return [_timeless(item) for item in value] if isinstance(value, list) else value
