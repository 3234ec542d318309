"""Makes a master's badge."""

from touche_tools.device.badge import UsbBadge
from touche_tools.errors import UserError
from touche_tools.game.badge_data import master_data
from touche_tools.game.officials import MASTER
from touche_tools.language import _
from touche_tools.workflows.backing_up import keep_what_it_holds, papers_of, take_note
from touche_tools.workflows.provisioning import Desk, where_saved

_BUTTONS = {"n": "next", "o": "ok"}  # as the manual calls them


def provision_master(
    desk: Desk, badge: UsbBadge, name: str, code: str, replace: bool = False
) -> str:
    """With `replace`, this master's other badge is revoked."""
    ledger, chip, papers = desk.ledger, badge.hello.id, papers_of(badge)
    take_note(chip, papers, ledger)
    clock = ledger.timekeeper.for_new_badge()
    desk.check_usable(badge, papers)
    serving, remark = ledger.officials.serving(MASTER, name), ""
    if serving and (held := serving.journal) and not held.ended and held.badge != chip:
        if not replace:
            raise UserError(
                _(
                    "{name} has a master's badge already. If it is lost or broken, "
                    "--replace revokes it; otherwise give this one another name."
                ).format(name=serving.name)
            )
        ledger.officials.revoke(serving.official)
        remark = " " + _("The earlier badge, official {official}, is revoked.").format(
            official=serving.official
        )
    saved, journal_id = keep_what_it_holds(badge, ledger), ledger.journals.unused_id()
    earlier, tidings = desk.news()
    master, root = ledger.officials.appoint(MASTER, name), ledger.database.root
    files = master_data(
        desk.game, name, master.official, code, root, clock, earlier,
        volume=journal_id, tidings=tidings,
    )  # fmt: skip

    def intend() -> None:
        ledger.officials.appoint(MASTER, name, code=code)
        ledger.journals.intend(master.number, "issued", journal_id=journal_id, badge=chip)

    desk.install(badge, files, intend, replace)
    return (
        _(
            "Badge {badge} is now the master's badge of {name} (official {official}). Its"
            " code is {code}: {buttons}."
        ).format(
            badge=chip,
            name=name,
            official=master.official,
            code=code,
            buttons=", ".join(_BUTTONS[letter] for letter in code),
        )
        + remark
        + where_saved(saved)
    )
