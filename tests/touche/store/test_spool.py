"""What a master's badge packs, the laptop unpacks."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.touche.fight.table import Seat  # noqa: F401  (it stands in for `cryptolib`)
from touche.codec.cbor import Malformed
from touche.master.batch import Batch
from touche.master.spool import BLOCK_BYTES, MOST_BLOCKS, SPOOL_HEADER, Spool
from touche_tools.device.boards import load_board
from touche_tools.device.image import firmware_files
from touche_tools.game.ledger.entries import unpacked
from touche_tools.game.spool import SpoolReader

STATUS = {"number": 7, "volume": 9}
WORDS = st.sampled_from([b"\xff", b"\xff\x01abcdefgh", b"\xff" + bytes(300), b"x" * 2100])
PIECES = st.lists(WORDS | st.binary(min_size=1, max_size=9), min_size=1, max_size=12).map(b"".join)


def put(spool, piece, stores=True):
    batch = Batch(STATUS, spool.window, spool.next_file())
    batch.add(4, piece)
    return stores and spool.put_batch(batch.file, batch.encoded())


def files_in(folder):
    return [
        [body for _, body, _ in unpacked(path.read_bytes().removeprefix(SPOOL_HEADER))]
        for path in sorted(Path(folder).glob("satchel/*"))
    ]


@given(st.lists(st.tuples(PIECES, st.booleans()), max_size=6))
def test_nothing_is_lost_though_some_batches_are_broken_off(batches):
    with TemporaryDirectory() as folder:
        spool, found = Spool(folder), []
        stored = [piece for piece, stores in batches if put(spool, piece, stores)]
        for bodies in files_in(folder):
            reader = SpoolReader()
            found += [parcel for body in bodies for parcel in reader.parcels_in(body)]
    assert found == [["journal", 7, 9, 4, piece] for piece in stored]


def test_no_batch_is_stored_or_read_without_the_one_that_it_builds_on(tmp_path):
    spool = Spool(str(tmp_path))
    assert put(spool, b"\xffsome words") and put(spool, b"\xffsome words")
    ((_, second),) = files_in(tmp_path)
    with pytest.raises(Malformed):
        SpoolReader().parcels_in(second)
    file = spool.next_file()
    assert spool.drop("000001", spool.size)
    assert not spool.put_batch(file, [b"\x80"])


def test_a_full_spool_leaves_room_for_an_update():
    files = firmware_files(load_board("t-display")).values()
    firmware = sum(-(-len(data) // BLOCK_BYTES) for data in files)
    folders, documents, own_journal = 20, 10, 12
    assert 2 * firmware + MOST_BLOCKS + folders + documents + own_journal <= 512
