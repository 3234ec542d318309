"""The rulebooks that badges have been given: two badges fight under the newest that both hold."""

from pathlib import Path

from touche.codec.cbor import decode_at, encode
from touche.rules.rulebook import OWN
from touche_tools.errors import UserError
from touche_tools.game.database import Database, Execute, peek
from touche_tools.game.house_rules import Values
from touche_tools.language import _


def earlier_rules(database: Database, rulebook: Values) -> list[Values]:
    """The edition before this one, if any. Refuses a change that keeps its version."""
    version, issued = rulebook["edition"][0], _issued(database.execute)
    if fault := _version_fault(issued, rulebook):
        raise UserError(fault)
    return [decode_at(body, 0)[0] for number, body in issued.items() if number < version][-1:]


def version_fault(folder: Path, rulebook: Values) -> str | None:
    """What `earlier_rules` would refuse. It makes and upgrades nothing."""
    with peek(folder, 1) as execute:
        return _version_fault(_issued(execute), rulebook) if execute else None


def latest_rules(folder: Path) -> Values | None:
    """The newest that any badge was given. It makes and upgrades nothing."""
    with peek(folder, 1) as execute:
        issued = _issued(execute) if execute else {}
    return decode_at(issued[max(issued)], 0)[0] if issued else None


def record_rules(database: Database, rulebook: Values) -> None:
    database.execute(
        "INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", (rulebook["edition"][0], encode(rulebook))
    )


def _issued(execute: Execute) -> dict[int, bytes]:
    return dict(execute("SELECT version, body FROM rulebooks ORDER BY version").fetchall())


def _version_fault(issued: dict[int, bytes], rulebook: Values) -> str | None:
    version, latest = rulebook["edition"][0], max(issued, default=0)
    if issued and OWN not in rulebook and OWN in decode_at(issued[latest], 0)[0]:
        return _(
            "Badges hold the game's own rules, version {latest}, and may be in a state that only"
            " those can read. To drop them, leave an empty [attributes] in the game file."
        ).format(latest=latest)
    if version > latest or (version, encode(rulebook)) == (latest, issued[latest]):
        return None
    return _(
        "The rules differ from version {latest}, which badges already hold."
        " Set `version = {next}` in the game file."
    ).format(latest=latest, next=latest + 1)
