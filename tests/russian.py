"""Finds English that is left in what a Russian master reads."""

import re

# A key, a command or a file's name may be English. A sentence cannot do without these.
_ANY = (
    "a|an|and|are|at|be|by|can|cannot|for|from|has|have|in|is|it|its|must|no|not|of|on|only|or"
    "|should|than|that|the|there|this|to|unknown|was|will|with"
)
_AS_TYPED = re.compile(r"""`[^`]*`|«[^»]*»|'[^']*'|"[^"]*\"""")
_ENGLISH = re.compile(
    rf"(?<![\w./-])(?:(?:{_ANY}) [a-z]{{2,}}|[a-z]{{2,}} (?:{_ANY}))(?![\w/=-])", re.IGNORECASE
)


def english_in(text):
    return _ENGLISH.findall(_AS_TYPED.sub("…", text))


def is_russian(text):
    return bool(re.search("[а-яё]", text, re.IGNORECASE)) and not english_in(text)
