import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games import BARONESS, CAPTAIN
from tests.touche.fight.table import Seat, joined
from touche.rules.character import fresh_condition
from touche.store.formats import ESCAPE, PREFIX_BYTES, WORDS, pack_entry, value_of
from touche.store.journal import MOST_SEGMENTS
from touche_tools.bench.scenes import game_with

PIECES = st.sampled_from([ESCAPE, b"\0", b"\x01", b"e", *WORDS.rstrip().split(b" ")])


@given(st.lists(PIECES | st.binary(max_size=3), max_size=12))
def test_shorthand_loses_nothing(pieces):
    value = [b"".join(pieces), {"clock": 255}]
    assert value_of(pack_entry(value)[PREFIX_BYTES:]) == value


def test_no_word_can_begin_inside_an_earlier_words_sign():
    words = WORDS.rstrip().split(b" ")
    assert min(word[0] for word in words) > len(words)


@pytest.mark.slow
def test_the_journal_holds_a_thousand_touch_fights_with_dice_and_abilities(tmp_path):
    game = game_with({"systems.touch.die": 6})
    seats = Seat(tmp_path, BARONESS, game), Seat(tmp_path, CAPTAIN, game)
    for _ in range(1300):
        wire = joined(*seats)
        wire.start("touch", "ярость")
        wire.settle()
        seats[1].answer("кираса")
        wire.settle().cut()
        for seat in seats:
            seat.store.journal.defer({"condition": fresh_condition()})
            seat.store.advance(40_000)
    for seat in seats:
        seat.work()
        assert len(seat.files()) == MOST_SEGMENTS
        assert 1000 <= len(seat.results()) < 1300
