"""What the state card's QR code says, in as many bytes as a panel can show."""

from __future__ import annotations

from touche.ui.language import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeAlias

    Timer: TypeAlias = tuple[str, int]  # its name, and the minutes left
    OwnWords: TypeAlias = tuple[str, str, list[str]]  # a game's own state, hits and conditions

MOST_TIMERS = 3
# Most urgent first: the name, its icon, the key of its words, and a sign that phones can show.
TIMERS = (
    ("dying", "dying", "timer.dying", "☠"),
    ("worsen", "wounded", "timer.worsen", "⏬"),
    ("respawn", "wait", "timer.respawn", "⏳"),
    ("stun", "stun", "timer.stun", "⚡"),
    ("wake", "wait", "timer.wake", "⏰"),
    ("heal", "heal", "timer.heal", "❤"),
    ("off_game", "off_game", "card.leaving", "⛔"),
    ("fled", "flee", "card.fled", "⏩"),
)
_LEAST_NAME_BYTES = 17  # eight Russian letters and a full stop: below that the words give way
_LEAST_WORD_BYTES = 7


def card_text(
    name: str, number: int, state: str, timers: list[Timer], room: int, own: OwnWords | None = None
) -> bytes:
    """Name, state and timers. The number goes first, then the name's end, then words become signs.

    `state` is the key of its text, and `own` takes its place. Conditions that find no room are
    only counted.
    """
    worded = signed = ""
    for timer, minutes in timers:
        _, _, label, sign = next(row for row in TIMERS if row[0] == timer)
        unit, count = ("time.minutes", minutes) if minutes < 100 else ("time.hours", minutes // 60)
        worded += "\n" + say(label) + " " + say(unit, count)
        signed += (" " if signed else "\n") + sign + say("brief." + unit, count)
    word, hits, conditions = own or (say(state), "", [])
    hits = hits and " " + hits
    listed = "\n" + ", ".join(conditions) if conditions else ""
    facts = ("\n" + word + hits + worded + listed).encode()
    whole = (name + " #" + str(number)).encode() + facts
    if len(whole) <= room:
        return whole
    most = room - min(len(name.encode()), _LEAST_NAME_BYTES)
    if len(facts) > most and not own:
        facts = ("\n" + say("brief." + state) + signed).encode()
    elif len(facts) > most:
        if len((word + hits + signed + listed).encode()) >= most:
            listed = "\n+%d" % len(conditions) if conditions else ""
        rest = (hits + signed + listed).encode()
        facts = b"\n" + _shortened(word, max(most - 1 - len(rest), _LEAST_WORD_BYTES)) + rest
    return _shortened(name, room - len(facts)) + facts


def _shortened(name: str, room: int) -> bytes:
    if len(name.encode()) <= room:
        return name.encode()
    while name and len(name.encode()) >= room:
        name = name[:-1]
    return name.rstrip(" .-").encode() + b"."
