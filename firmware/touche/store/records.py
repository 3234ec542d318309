"""The shape of everything that a badge stores. The keys are part of the format, and never change.

A commit is [serial number, changes to the `State`, `Entry`]. An offset is where a commit lies in
the journal. Times are game time, in seconds.
"""

from __future__ import annotations

USUAL = ""  # the preset that changes nothing
FIRST_MASTER_BADGE = 10000  # characters' numbers are lower

# A fight record's status.
PLAYING = "playing"
SETTLED = "settled"  # applied here; the other badge has not yet said that it knows
FOR_MASTER = "for_master"  # only a master can settle it

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NotRequired, TypedDict

    from touche.link.crypto import Keys
    from touche.link.messages import Edition, Revocation
    from touche.rules.character import Change, Condition
    from touche.rules.outcome import Result
    from touche.rules.requests import Values

    class Part(TypedDict):
        """A character or a monster, as the masters wrote it."""

        name: str
        alias: str
        sheet: Values

    class Appointment(TypedDict):
        role: str
        official: int
        name: str
        code: NotRequired[str]  # the buttons that unlock a master's badge

    class Identity(Part):
        """The file `identity`."""

        number: int
        volume: int  # the journal's id, drawn anew whenever a badge gets a character
        language: str
        keys: Keys
        opening_bytes: int  # a message with a sheet is padded to this
        monsters: NotRequired[list[Part] | None]
        wearer: NotRequired[Part | None]  # the own character, while a monster is worn
        office: NotRequired[Appointment]

    class FieldRules(TypedDict):
        near_dbm: int
        listing: str
        anonymous: bool
        aim_minutes: int
        queue: bool
        off_game: bool
        off_game_seconds: int
        catch_up_minutes: int
        day_refills: NotRequired[bool]

    class Rulebook(TypedDict):
        """The file `rules` lists these, newest first. Settings at their defaults are left out."""

        edition: Edition
        field: FieldRules
        common: Values  # the settings that all systems share
        systems: dict[str, dict[str, Values]]  # settings, by system and preset
        own: NotRequired[list[bytes]]  # see `rules.own.book`

    class State(TypedDict, total=False):
        """What the journal's commits add up to. A change to None removes its key.

        It also holds each open fight's `FightRecord`, under "fight " and the id in hex.
        """

        clock: int
        sure: bool  # the clock is synced, and has not been off since
        condition: Condition
        last_result: int  # the offset of the latest effect
        # The wearer's own settings.
        marker: str
        brightness: int
        silent: bool
        stealth: bool
        key_lock: bool
        die: str  # the free die that was rolled last
        off_game: int | None  # when that mode begins
        # What masters have ordered.
        phase: str
        paused: int | None  # the time at which the character's timers stand
        planned: list[Any] | None  # [when, phase]
        schedule: list[Any]  # [rank, plans], from which `planned` is taken; see `rules.phases`
        before_practice: list[bytes] | None  # the fights that were open when this one began
        decrees: dict[str, list[Any]]  # broadcast orders by kind: [rank, whose, value]
        obeyed: dict[str, int]  # the last order's number, by its official's number
        revoked: list[Revocation]
        collected: int  # the offset up to which a master has the journal
        retired: bool
        wiped: bool
        # Why this badge may know nothing of a fight that it had.
        doubtful: int | None  # the offset of a damaged segment
        restored: bool | None
        partial: bool  # a spare whose copied effects do not reach back to the start
        handed: list[int] | None  # badges with a fight that a master has closed here
        # A master's badge only.
        issued: int  # the number of its last order
        owed: list[list[Any]]  # [badge, ruling], for the other side of a fight
        guesses: int | None  # wrong codes in a row
        barred: int  # until when

    class Opponent(TypedDict):
        system: str
        side: str  # ours
        peer: int  # the other badge's number
        alias: str
        forced: bool

    class About(Opponent):
        clock: int
        kept: NotRequired[bool]  # it was settled in a practice, but begun before

    _Share = TypedDict(
        "_Share",
        {"joins": bytes, "with": str, "share": int | list[Change], "numbers": bytes},
        total=False,
    )

    class FightRecord(Opponent, _Share):
        """A fight is open until both badges are known to hold its result.

        A bystander's share `joins` another fight `with` one side, and then learns its `share`.
        Under a game's own rules it brings its `numbers`, and its share is a list of changes.
        """

        id: bytes
        status: str
        stakes: list[str]  # what no other fight may risk meanwhile
        begun: bool  # past its challenge or window
        due: bool  # it waits for an answer that leaving or a restart must give
        digest: bytes  # of the result
        said: int  # the length of our log
        heard: int  # of theirs
        kept: int  # how much of ours they are known to have stored
        first: NotRequired[int]  # the offsets of its first and last entries, once it is stored
        last: NotRequired[int]

    class Start(TypedDict):
        seed: bytes  # of this badge's nonces
        rules: Values
        marker: str  # the stricter of the two

    class FightEntry(TypedDict, total=False):
        fight: bytes
        previous: int | None  # the offset of this fight's entry before
        start: Start  # in the first
        moves: list[bytes]  # what the logs of `a`, `b` and our secrets have grown by
        result: Result
        about: About  # beside the result
        foul: str  # the side that cheated
        note: str  # "withheld", or why it is set aside for a master
        void: str  # why it never happened
        peer: int  # beside that

    class OrderEntry(TypedDict, total=False):
        order: list[Any]  # see `orders.order`
        countersign: bytes
        refused: str
        again: bool  # a ruling, after which the condition was worked out anew
        issued_to: int  # on a master's badge: the badge that it has `ordered`
        ordered: list[Any]

    class Entry(FightEntry, OrderEntry, total=False):
        """What a commit tells. An *effect* is one that changes the condition, bar a timer's."""

        event: str
        value: str  # the phase that began, or the monster that was taken
        gap: int  # that a master's clock closed
        partial: bool  # only up to a planned phase; the rest follows
        sheet: Values  # as it was issued
        earlier: int | None  # the offset of the effect before
        effect: list[Change]
        at: int  # the character's time
