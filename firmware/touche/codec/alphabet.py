"""The badge's alphabet: one byte for each letter, in adverts and as a glyph's index in a font.

Codes 32-126 are ASCII, 128-223 are U+0400-U+045F, and `_EXTRA` fills the codes that remain.
"""

ALIAS_LETTERS = 16  # what an advert has room for

_CYRILLIC = 0x400
_CYRILLIC_LEAD = 0xD0  # the first of its two bytes in UTF-8
_FIRST_CYRILLIC = 128
_FIRST_EXTRA = 224
_EXTRA = "Ґґ«»—–…№’·×°äöüßéèêëáàâçíñóôúÉÖÜ"


def code_of(letter: str) -> int:
    """The letter's byte, or 0 if the alphabet lacks it."""
    return to_codes(letter)[0]


def letter_of(code: int) -> str:
    return from_codes(bytes((code,)))


# These two work on UTF-8, because MicroPython keeps every one-letter string for ever.


def to_codes(text: str) -> bytes:
    data, codes, at = text.encode(), bytearray(), 0
    while at < len(data):
        lead = data[at]
        if lead < 0x80:
            codes.append(lead if 32 <= lead < 127 else 0)
            at += 1
            continue
        code = (lead - _CYRILLIC_LEAD << 6) + data[at + 1]  # both count from 128
        size = 2 + (lead >= 0xE0) + (lead >= 0xF0)
        if not _FIRST_CYRILLIC <= code < _FIRST_EXTRA:
            index = _EXTRA.find(data[at : at + size].decode())
            code = 0 if index < 0 else _FIRST_EXTRA + index
        codes.append(code)
        at += size
    return bytes(codes)


def from_codes(codes: bytes) -> str:
    text = ""
    for code in codes:
        if code >= _FIRST_EXTRA:
            text += _EXTRA[code - _FIRST_EXTRA : code - _FIRST_EXTRA + 1]
        elif code >= _FIRST_CYRILLIC:
            point = code - _FIRST_CYRILLIC + _CYRILLIC
            text += bytes((0xC0 | point >> 6, 0x80 | point & 63)).decode()
        else:
            text += bytes((code,)).decode() if 32 <= code < 127 else "?"
    return text
