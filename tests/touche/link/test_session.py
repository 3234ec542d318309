import pytest

from touche.codec.cbor import Malformed
from touche.link import advert
from touche.link.session import Session

KEY = b"k" * 16


def drained(session):
    data, session.outgoing = session.outgoing, b""
    return data


def joined(caller_key=KEY, called_nonce=b"22222222"):
    caller, called = Session(caller_key, b"11111111", True), Session(KEY, called_nonce, False)
    called.receive(drained(caller))
    caller.receive(drained(called))
    return caller, called


def frame(session, message):
    session.send(message)
    return drained(session)


@pytest.mark.parametrize("packet_bytes", [1, 20, 244, 5000])
def test_messages_arrive_in_order_however_they_are_cut(packet_bytes):
    caller, called = joined()
    messages = [[1, "ярость"], [2, b"x" * 500], []]
    stream = b"".join(frame(caller, message) for message in messages)
    packets = [stream[at : at + packet_bytes] for at in range(0, len(stream), packet_bytes)]
    assert [message for packet in packets for message in called.receive(packet)] == messages


def test_short_messages_all_look_alike_and_fit_one_packet():
    caller, _ = joined()
    frames = [frame(caller, message) for message in ("stand", "stand", "flee", "ярость" * 10)]
    assert {len(each) for each in frames} == {234}
    assert len({each[2:18] for each in frames}) == 4


def test_a_frame_changed_in_any_byte_is_never_taken():
    for place in range(2, 234):
        caller, called = joined()
        data = bytearray(frame(caller, "stand"))
        data[place] ^= 1
        with pytest.raises(Malformed):
            called.receive(bytes(data))


def test_replayed_reflected_skipped_and_foreign_frames_are_refused():
    caller, called = joined()
    first, _, third = (frame(caller, number) for number in range(3))
    assert called.receive(first) == [0]
    foreign_caller, unsuspecting = joined(caller_key=b"another game....")
    for receiver, data in (
        (called, first),
        (called, third),
        (caller, first),
        (joined(called_nonce=b"33333333")[1], first),
        (unsuspecting, frame(foreign_caller, 0)),
    ):
        with pytest.raises(Malformed):
            receiver.receive(data)


def test_an_oversize_frame_is_refused_by_its_first_two_bytes():
    with pytest.raises(Malformed):
        joined()[1].receive(b"\x10\x00")


@pytest.mark.parametrize(("oldest", "newest", "agreed"), [(1, 9, 1), (2, 9, 0), (0, 0, 0)])
def test_the_newest_version_in_common_is_agreed(oldest, newest, agreed):
    session = Session(KEY, b"11111111", True)
    hello = b"T" + bytes((oldest, newest)) + b"22222222" + b"a later field"
    try:
        session.receive(bytes((0, len(hello))) + hello)
    except Malformed:
        assert session.foreign
    assert session.version == agreed


def test_an_advert_fits_31_bytes_and_any_change_spoils_it():
    told = [9999, "Сержант «Кремен…", "yellow", 17, "b", "over"]
    payload = advert.Advert(*told).pack(KEY)
    heard = vars(advert.unpack(payload, KEY))
    assert len(payload) == 31
    assert list(heard.values()) == told
    assert advert.unpack(payload, b"another game....") is None
    for place in range(4, 31):
        changed = payload[:place] + bytes([payload[place] ^ 1]) + payload[place + 1 :]
        assert advert.unpack(changed, KEY) is None
        assert advert.unpack(payload[:place], KEY) is None
