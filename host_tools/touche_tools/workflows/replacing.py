"""Puts a character on a spare badge, as it was last known."""

from functools import partial

from touche_tools.device.badge import UsbBadge
from touche_tools.errors import UserError
from touche_tools.game.cast import Role
from touche_tools.workflows.backing_up import keep_what_it_holds, papers_of, take_note
from touche_tools.workflows.provisioning import Desk, where_saved
from touche_tools.workflows.reading import health_in_words
from touche_tools.workflows.syncing import sync


def replace(desk: Desk, badge: UsbBadge, role: Role) -> str:
    ledger, chip, papers = desk.ledger, badge.hello.id, papers_of(badge)
    take_note(chip, papers, ledger)
    desk.check_usable(badge, papers)
    saved = keep_what_it_holds(badge, ledger)
    old = ledger.journals.latest(role.number)
    if old is None or old.ended in ("reborn", "wiped"):
        raise UserError(
            f"{role.name} has no badge to replace. `touche provision {role.number}` gives one."
        )
    journal_id = ledger.journals.unused_id()
    spare = ledger.spares.made_from(old, desk.fresh_data(role, journal_id))
    desk.install(badge, spare.files, partial(ledger.spares.intend, spare, journal_id, chip), True)
    sync(badge, ledger)  # which brings it the orders that waited for the other

    now = ledger.characters.standing(role.number)
    age = "never" if old.heard is None else f"{max(0, ledger.clock() - old.heard) // 60} min ago"
    return (
        f"Badge {chip} is now {role.name} ({role.number}): {health_in_words(now.state, now.dead)}."
        f" The old badge was last heard {age}; it is retired when a master next meets it."
        f" The marker is red until the player sets it.{where_saved(saved)}"
    )
