import pytest
from hypothesis import given
from hypothesis import strategies as st

from touche.codec.alphabet import from_codes, to_codes
from touche.codec.cbor import Malformed, decode_at, encode

# RFC 8949, appendix A.
VECTORS = [
    (0, "00"),
    (23, "17"),
    (24, "1818"),
    (1000, "1903e8"),
    (1000000, "1a000f4240"),
    (-1, "20"),
    (-1000, "3903e7"),
    (False, "f4"),
    (True, "f5"),
    (None, "f6"),
    (b"\x01\x02\x03\x04", "4401020304"),
    ("ü", "62c3bc"),
    ([1, [2, 3], [4, 5]], "8301820203820405"),
    ({"b": [2, 3], "a": 1}, "a26161016162820203"),
]


@pytest.mark.parametrize(("value", "written"), VECTORS)
def test_published_vectors(value, written):
    assert encode(value).hex() == written
    assert decode_at(bytes.fromhex(written), 0) == (value, len(written) // 2)


@pytest.mark.parametrize(
    "written",
    [
        "",
        "1817",  # 23 in two bytes
        "190001",
        "1a0000ffff",
        "1b0000000100000000",
        "a2616201616101",  # keys out of order
        "a2616101616102",  # a key twice
        "a10101",
        "62c328",  # not UTF-8
        "9affffffff",  # four thousand million items
        "f93c00",  # a float
        "81" * 10 + "00",
    ],
)
def test_anything_but_the_one_encoding_is_refused(written):
    with pytest.raises(Malformed):
        decode_at(bytes.fromhex(written), 0)


@given(st.binary(max_size=24))
def test_whatever_decodes_encodes_to_the_same_bytes(data):
    try:
        value, end = decode_at(data, 0)
    except Malformed:
        return
    assert encode(value) == data[:end]


def test_every_letter_of_the_alphabet_is_one_byte_and_back():
    codes = bytes([*range(32, 127), *range(128, 256)])
    assert to_codes(from_codes(codes)) == codes
    assert from_codes(to_codes("Ёлкина, Їжак «№1»")) == "Ёлкина, Їжак «№1»"
