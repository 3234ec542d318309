from collections import Counter

import pytest

from touche.rules.runner import throw


@pytest.mark.parametrize(("low", "high"), [(-1, 1), (1, 6), (1, 10), (1, 12), (1, 20), (1, 100)])
def test_every_face_comes_from_exactly_as_many_pairs_of_bytes(low, high):
    faces = high - low + 1
    every_pair = (number.to_bytes(2, "big") for number in reversed(range(65536)))
    counts = Counter(throw(lambda: next(every_pair), low, high, 65536 // faces * faces))
    assert counts == dict.fromkeys(range(low, high + 1), 65536 // faces)
