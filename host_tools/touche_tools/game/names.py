"""Names as people type them: how they are cleaned, compared, and drawn on a badge."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from anyascii import anyascii

from touche.codec.alphabet import code_of

# Editors and chats put these in by themselves, and the badge draws only the plain marks.
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\x1a"
_PLAIN_MARKS = str.maketrans("“”„‘‚ʼ‐‑−", '"""’’’---', _INVISIBLE)
_ALIKE = str.maketrans("ё«»’–—", 'е""\'--')
_NOT_ASCII_OR_RUSSIAN = re.compile(r"[^ -~А-я]")


def cleaned(text: str) -> str:
    """The spelling that is kept: one line, single spaces, and й and ё as one letter each."""
    return " ".join(unicodedata.normalize("NFC", text.translate(_PLAIN_MARKS)).split())


@lru_cache(maxsize=1 << 15)  # a whole cast is compared at every load and search
def folded(text: str) -> str:
    """The form in which two spellings of one name are equal: whatever the case, ё or accents."""
    plain = unicodedata.normalize("NFKC", cleaned(text)).casefold().translate(_ALIKE)
    return _NOT_ASCII_OR_RUSSIAN.sub(lambda found: _unaccented(found[0]), plain).lower()


def simplified(text: str) -> str:
    """With Latin letters for those that the badge lacks, and no stress marks."""
    return _NOT_ASCII_OR_RUSSIAN.sub(lambda found: _drawable(found[0]), text)


def spelled(name: str, known: Iterable[str]) -> str | None:
    """The one of `known` that `name` means."""
    names = list(known)
    if name in names:
        return name
    wanted = folded(name)
    alike = {each for each in names if folded(each) == wanted}
    return alike.pop() if len(alike) == 1 else None


def _drawable(letter: str) -> str:
    is_letter = unicodedata.category(letter)[0] in "LM"  # or a mark over one
    return anyascii(letter) if is_letter and not code_of(letter) else letter


def _unaccented(letter: str) -> str:
    return anyascii(letter) if "LATIN" in unicodedata.name(letter, "") else _drawable(letter)
