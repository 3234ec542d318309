"""Copies a badge's data to a file, and back."""

from contextlib import suppress
from pathlib import Path

from touche.store.formats import FOLDER, IDENTITY, RULES
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.badge import UsbBadge
from touche_tools.device.lines import Refused
from touche_tools.errors import UserError
from touche_tools.game import badge_copy
from touche_tools.game.assignments import Assignment
from touche_tools.game.backups import Backup, load_backup, save_backup
from touche_tools.game.badge_copy import Files
from touche_tools.game.badge_data import new_volume
from touche_tools.game.database import Database
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.journals import Parent
from touche_tools.language import _


def back_up(badge: UsbBadge, folder: Path, path: Path | None = None) -> Path:
    if badge.hello.status == "blank":
        raise UserError(
            _("Badge {id} is blank: there is nothing to back up.").format(id=badge.hello.id)
        )
    return save_backup(Backup(badge.hello.id, badge.hello.firmware, badge.files()), folder, path)


def papers_of(badge: UsbBadge) -> Files:
    """Who the badge is, without its journal. Empty only if it is blank."""
    if badge.hello.status == "blank":
        return {}
    wanted = (FOLDER + IDENTITY, FOLDER + RULES)
    found = badge.files(lambda paths: [path for path in paths if path in wanted])
    return dict.fromkeys(wanted, b"") | found


def identity_of_game(files: Files, ledger: Ledger) -> Values | None:
    """None unless `files` are a character's or a master's of this game."""
    identity = badge_copy.identity_in(files)
    return identity if identity and badge_copy.is_of_game(identity, ledger.database.root) else None


def assignment_in(files: Files, badge_id: str, ledger: Ledger) -> Assignment | None:
    """None unless `files` are a character of this game."""
    identity = identity_of_game(files, ledger)
    if identity is None or identity["number"] >= FIRST_MASTER_BADGE:
        return None
    version = badge_copy.rules_version_in(files)
    return Assignment(badge_id, identity["number"], identity["name"], version)


def take_note(badge_id: str, papers: Files, ledger: Ledger) -> Assignment | None:
    """Records what the badge holds of this game. `papers` are empty if it is blank."""
    holds, identity = assignment_in(papers, badge_id, ledger), identity_of_game(papers, ledger)
    if papers and not badge_copy.identity_in(papers):
        return None  # there is no telling
    with ledger.transaction():
        ledger.assignments.observe(badge_id, holds)
        if identity:
            ledger.journals.see(identity["number"], identity["volume"], badge_id)
        else:
            ledger.journals.vacate(badge_id)
    return holds


def keep_what_it_holds(badge: UsbBadge, ledger: Ledger) -> Path | None:
    """Before a badge is written over: a backup, and its records into the ledger."""
    if badge.hello.status == "blank":
        return None
    saved = back_up(badge, ledger.folder)
    files = load_backup(saved).files
    if identity_of_game(files, ledger):
        ledger.intake.add_copy(files)
    return saved


def hand_over(badge: UsbBadge, files: Files, ledger: Ledger, replace: bool) -> None:
    """Installs staged data, with the character reserved for as long as the outcome is unknown."""
    if given := assignment_in(files, badge.hello.id, ledger):
        ledger.assignments.reserve(given, replace)
    badge.install(files)
    take_note(badge.hello.id, files, ledger)
    if identity_of_game(files, ledger):
        ledger.intake.add_copy(files)
        with suppress(Refused):  # it may be in a fight already
            ledger.intake.add_status(badge.request("card"), ledger.clock())


def restore(
    badge: UsbBadge,
    backup: Backup,
    folder: Path,
    database: Database | None,
    *,
    replace: bool = False,
    overwrite: bool = False,
) -> str:
    """`database` is that of the game in `folder`, if there is one. Returns what was done."""
    identity, hello = badge_copy.identity_in(backup.files), badge.hello
    readable = badge_copy.rules_version_in(backup.files) and badge_copy.replay(backup.files).state
    if identity is None or not readable:
        raise UserError(_("This backup holds no character that these tools can read."))
    papers = papers_of(badge)
    held = badge_copy.identity_in(papers)
    same = held is not None and held["keys"] == identity["keys"]
    if held and not same and not overwrite:
        raise UserError(
            _("Badge {badge} holds {what}. --overwrite backs that up, and replaces it.").format(
                badge=hello.id, what=held["name"]
            )
        )
    ledger = Ledger(folder, database) if database else None
    given = ledger and assignment_in(backup.files, hello.id, ledger)
    if ledger:
        take_note(hello.id, papers, ledger)
    if ledger and given and not replace:
        ledger.assignments.check_free(given)
    if not given and not same and backup.badge != hello.id and not replace:
        raise UserError(
            _(
                "This is a backup of badge {badge}, so {name} would be on two."
                " If that badge is out of the game for good, pass --replace."
            ).format(badge=backup.badge, name=identity["name"])
        )

    volume = ledger.journals.unused_id() if ledger else new_volume()
    files = badge_copy.as_new_volume(backup.files, volume)
    badge.stage(files)
    if ledger:
        saved = keep_what_it_holds(badge, ledger)
        if identity_of_game(files, ledger):
            _intend_restored(ledger, backup.files, identity, volume, hello.id)
        hand_over(badge, files, ledger, replace)
    else:
        saved = None if hello.status == "blank" else back_up(badge, folder)
        badge.install(files)
    done = _("Badge {id} is {name} ({number}), as in the backup.").format(
        id=hello.id, name=identity["name"], number=identity["number"]
    )
    return done + (" " + _("What it held is saved in {path}.").format(path=saved) if saved else "")


def _intend_restored(
    ledger: Ledger, old: Files, identity: Values, volume: int, badge_id: str
) -> None:
    number, serial = identity["number"], badge_copy.replay(old).serial
    parent = Parent(number, identity["volume"], serial)
    description = {key: identity.get(key) for key in ("name", "alias", "sheet", "monsters")}
    with ledger.transaction():
        ledger.intake.add_copy(old)
        ledger.journals.intend(
            number,
            "restored",
            journal_id=volume,
            badge=badge_id,
            begins=serial + 1,
            parent=parent,
        )
        ledger.journals.note_sheet(number, volume, description)
