"""What a fight's script may ask for.

A script is a generator: it yields requests, is sent their answers, and returns an `Outcome`.
It knows no radio, clock, file or screen, and never changes its inputs. Answers are names, never
positions, because MicroPython's dicts have no order.

Rarer requests are in `sealing` and `lanes`, loaded with the systems that use them.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any, TypeAlias

    Values: TypeAlias = dict[str, Any]  # whose keys a rule system declares, or a script shows
    Steps: TypeAlias = Generator[Any, Any, Any]

A = "a"  # starts the fight
B = "b"
FIGHTERS = (A, B)
WITNESS = "witness"
MASTER = "master"


def other(side: str) -> str:
    return B if side == A else A


class Foul(Exception):
    """A party gave an answer that the rules or its own commitment forbid."""

    def __init__(self, party: str, cause: str) -> None:
        super().__init__("%s: %s" % (party, cause))
        self.party = party


class Ask:
    """A question for one party. Silence for `seconds` gives `default`.

    With no seconds it is a fact that the party's badge supplies. A script sets the traits below
    on the asks that need them.
    """

    forced = False  # time runs even with the link down, and leaving or a restart is silence
    facts: Values | None = None  # what its party should have in view while choosing
    joinable = ""  # the sides that a bystander may join while it is open
    most_on_a_side = 0  # of them, if not only as many as can stay connected
    paired = False  # a written case lists this answer and the next as one pair
    mark: str | None = None  # added to the outcome's marks after silence
    moot_after: str | None = None  # not asked once this is answered in the same `Together`
    forfeit: tuple[int, str] | None = None  # (silences in a row, the answer that they give)

    def __init__(self, party: str, name: str, default: Any, seconds: int) -> None:
        self.party = party
        self.name = name
        self.default = default
        self.seconds = seconds

    def allows(self, answer: Any) -> bool:
        raise NotImplementedError

    def accepts(self, answer: Any) -> bool:
        """Like `allows`, for the answer that was really given."""
        return self.allows(answer)


class Choose(Ask):
    """One of the options. The first is the default."""

    def __init__(self, party: str, name: str, options: Sequence[str], seconds: int) -> None:
        super().__init__(party, name, options[0], seconds)
        self.options = options

    def allows(self, answer: Any) -> bool:
        return isinstance(answer, str) and answer in self.options


class Pick(Ask):
    """A list of `least` to `most` items out of a multiset."""

    def __init__(
        self, party: str, name: str, pool: Sequence[Any], least: int, most: int, seconds: int
    ) -> None:
        super().__init__(party, name, list(pool[:least]), seconds)
        self.pool = list(pool)
        self.least = least
        self.most = most

    def allows(self, answer: Any) -> bool:
        return (
            isinstance(answer, list)
            and self.least <= len(answer) <= self.most
            and all(
                type(item) in (str, int) and answer.count(item) <= self.pool.count(item)
                for item in answer
            )
        )


class Number(Ask):
    def __init__(self, party: str, name: str, low: int, high: int, seconds: int) -> None:
        super().__init__(party, name, low, seconds)
        self.low = low
        self.high = high

    def allows(self, answer: Any) -> bool:
        return type(answer) is int and self.low <= answer <= self.high


class Stay(Ask):
    """True if the party kept at it for `seconds`, False if they broke off."""

    forced = True
    beside = False  # the other party must stay near, too

    def __init__(self, party: str, name: str, seconds: int) -> None:
        super().__init__(party, name, False, seconds)

    def allows(self, answer: Any) -> bool:
        return isinstance(answer, bool)


class Together:
    """The fighters' answers to several asks, all fixed before any is revealed."""

    def __init__(self, *asks: Ask) -> None:
        self.asks = asks


class Roll:
    """A list of `count` dice, each from `low` to `high`. `purpose` is for whoever throws them."""

    def __init__(self, party: str, low: int, high: int, count: int = 1, purpose: str = "") -> None:
        self.party = party
        self.low = low
        self.high = high
        self.count = count
        self.purpose = purpose


class Show:
    """Tells one party, or everyone, what happened."""

    def __init__(self, name: str, facts: Any, audience: str | None = None) -> None:
        self.name = name
        self.facts: Values = facts  # a system may declare their shape
        self.audience = audience


class MayStop:
    """True if the witness has stopped the fight."""
