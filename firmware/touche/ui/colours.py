"""The palette. On a mono panel, colours before `LINE` are dark and the rest are lit."""

BLACK = 0
CARD = 1
DARK_RED = 2
DARK_YELLOW = 3
DARK_GREEN = 4
LINE = 5
GREY = 6
WHITE = 7
ACCENT = 8  # the selected thing, and the button that takes it
RED = 9
ORANGE = 10
YELLOW = 11
GREEN = 12
ALARM = 13
MINE = ACCENT  # my side of a duel
THEIRS = ORANGE

# Big-endian RGB565, in the order above.
RGB565 = (
    b"\x00\x00\x19\x49\x48\x41\x39\x60\x01\xa3\x4a\xcf\xad\xb9"
    b"\xff\xff\x5e\x5f\xfa\x69\xfc\x64\xfe\xa5\x47\x0e\xc8\x62"
)
