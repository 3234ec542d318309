"""The files that make a badge one character's, or a master's."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from touche.codec.cbor import encode
from touche.link.crypto import MOST_OFFICIALS
from touche.rules.character import fresh_condition
from touche.store.formats import (
    FOLDER,
    HEADER,
    IDENTITY,
    JOURNAL,
    RULES,
    document_pieces,
    pack_entry,
)
from touche.store.journal import SPAN, segment_path
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.game.cast import ALIAS, HIGHEST_NUMBER, NAME, Role
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.keys import RootKey
from touche_tools.game.monsters import Monster
from touche_tools.game.officials import MASTER, MASTERS_ALIAS, ORGANISER
from touche_tools.game.own.sheets import LISTS, bytes_on_the_air, own_fields
from touche_tools.game.timeline import Timeline

KEYS = "/keys"
FIRST_PLACE = SPAN + len(HEADER)
# An opening message, less its sheet: the terms, a full alias, and the first answer or commitment.
_OPENING_BYTES = 176
_MOST_MESSAGE_BYTES = 1120  # as in `link.session`, which cannot be imported without a chip's AES
_SPARE_KEYS = 100  # for characters who join later


@dataclass(frozen=True)
class Tidings:
    """What a badge in play would have heard by now."""

    decrees: Timeline = field(default_factory=Timeline)
    revoked: Sequence[int] = ()  # officials' numbers


def new_volume() -> int:
    return 1 + secrets.randbelow(2**30 - 1)


def badge_data(
    game: Game,
    role: Role,
    root: RootKey,
    clock: int = 0,
    older_rules: Sequence[Values] = (),
    *,
    volume: int | None = None,
    tidings: Tidings | None = None,
    official: int | None = None,
) -> dict[str, bytes]:
    """Flash paths and their contents. `clock` is the game time now, in seconds.

    Without a `volume` it is the badge's number, which suits only a simulated game. An organiser's
    `official` number is by default its place in the game file's list, counted down from 63.
    """
    identity = papers(game, role) | {"number": role.number}
    if role.name in game.organisers:
        if official is None:
            official = MOST_OFFICIALS - 1 - game.organisers.index(role.name)
        identity["office"] = {"role": ORGANISER, "official": official, "name": identity["name"]}
    return _files(game, identity, volume, root, clock, older_rules, tidings or Tidings())


def master_data(
    game: Game,
    name: str,
    official: int,
    code: str,
    root: RootKey,
    clock: int = 0,
    older_rules: Sequence[Values] = (),
    *,
    volume: int | None = None,
    tidings: Tidings | None = None,
) -> dict[str, bytes]:
    number = FIRST_MASTER_BADGE + official
    identity = {
        "number": number,
        "name": name,
        "alias": MASTERS_ALIAS[game.language],
        "sheet": {"abilities": {}},
        "opening_bytes": _opening_bytes(game),
        "office": {"role": MASTER, "official": official, "name": name, "code": code},
    }
    return _files(game, identity, volume, root, clock, older_rules, tidings or Tidings())


def papers(game: Game, role: Role) -> Values:
    """The part of an identity that a `sheet` order replaces."""
    return description(game, role) | {"opening_bytes": _opening_bytes(game)}


def description(game: Game, role: Role) -> Values:
    """The part of those papers that is about this character alone."""
    listed = game.rulebook["field"]["listing"] == "alias"

    def part(played: Role | Monster) -> Values:
        alias = ALIAS.drawn(played.alias) if listed else ""
        return {"name": NAME.drawn(played.name), "alias": alias, "sheet": played.sheet}

    worn = [part(each) for each in game.monsters if role.name in each.wearers]
    return part(role) | {"monsters": worn}


def last_keyed(game: Game) -> int:
    """The highest badge number that a new official gets a key for."""
    highest = max((role.number for role in game.cast), default=0)
    return min(highest + _SPARE_KEYS, HIGHEST_NUMBER)


def _opening_bytes(game: Game) -> int:
    sheets = [each.sheet for each in game.cast] + [each.sheet for each in game.monsters]
    own = {*LISTS, *own_fields(game.rulebook)}
    usual = [{key: sheet[key] for key in sheet.keys() - own} for sheet in sheets]
    longest = max(map(len, map(encode, usual)), default=0)
    return min(_OPENING_BYTES + longest + bytes_on_the_air(game.rulebook), _MOST_MESSAGE_BYTES)


def _files(
    game: Game,
    identity: Values,
    volume: int | None,
    root: RootKey,
    clock: int,
    older_rules: Sequence[Values],
    tidings: Tidings,
) -> dict[str, bytes]:
    state = {"clock": clock, "sure": True, "condition": fresh_condition(), "marker": "red"}
    state |= {"last_result": FIRST_PLACE} | tidings.decrees.as_state(clock)
    if tidings.revoked:
        state["revoked"] = [root.revocation(official) for official in tidings.revoked]
    issued = {"event": "issued", "sheet": identity["sheet"], "earlier": None}
    whole = identity | {"language": game.language, "keys": root.for_badge(identity["number"])}
    whole["volume"] = volume or identity["number"]
    contents = {
        FOLDER + IDENTITY: whole,
        segment_path(FOLDER + JOURNAL, 1): [0, state, issued],
    }
    files = {path: HEADER + pack_entry(entry) for path, entry in contents.items()}
    files[FOLDER + RULES] = b"".join(document_pieces([game.rulebook, *older_rules]))
    if office := identity.get("office"):
        masters = range(FIRST_MASTER_BADGE, FIRST_MASTER_BADGE + MOST_OFFICIALS)
        badges = [*masters, *range(1, last_keyed(game) + 1)]
        keys = root.for_official(office["role"], office["official"], badges)
        files[FOLDER + KEYS] = HEADER + b"".join(keys.values())
    return files
