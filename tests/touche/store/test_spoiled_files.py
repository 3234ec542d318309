"""A spoiled file gives the last good state and a call for a master, or a halt; never health."""

from tempfile import TemporaryDirectory

from hypothesis import assume, given
from hypothesis import strategies as st

from tests.fuzzing import fuzz, spoil_bytes
from tests.games import CAPTAIN
from tests.touche.fight.table import Seat
from tests.touche.orders.orders import order
from touche.store.formats import Damaged, TooNew
from touche_tools.bench.scenes import game_with

GAME = game_with()


@fuzz(300)
@given(st.data(), st.sampled_from(["identity", "rules", "journal/000001"]))
def test_any_change_to_any_file_is_noticed_and_the_file_is_kept(data, name):
    with TemporaryDirectory() as folder:
        seat = Seat(folder, CAPTAIN, GAME)
        for number in (1, 2, 3):
            order(seat, "wound", 1, number=number)
        path, papers = seat.path("/data/" + name), (seat.store.identity, seat.store.rulebook)
        good = path.read_bytes()
        spoiled = spoil_bytes(data, good)
        # littlefs never shortens a file, and one cut between entries is a whole, earlier journal.
        assume(not good.startswith(spoiled) and spoiled[:4] != b"TCH\x01")
        path.write_bytes(spoiled)
        try:
            seat.restart()
        except (Damaged, TooNew):
            pass
        else:
            assert (seat.store.identity, seat.store.rulebook) == papers
            assert seat.store.state.get("doubtful") or seat.state == -3
        assert path.read_bytes().startswith(spoiled)
