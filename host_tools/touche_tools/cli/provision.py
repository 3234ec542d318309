"""`touche provision` and `touche badges`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touche_tools.cli.usb_options import (
    GameFolder,
    Overwrite,
    PortName,
    Replace,
    complain,
    connected,
    folder_of,
    say,
)
from touche_tools.errors import UserError
from touche_tools.language import _

if TYPE_CHECKING:
    from touche_tools.workflows.provisioning import Desk


def provision(
    character: Annotated[
        str | None,
        typer.Argument(help="A number, or a part of a name. Without it, the next with no badge."),
    ] = None,
    game: GameFolder = Path(),
    port: PortName = None,
    batch: Annotated[
        bool, typer.Option("--batch", help="Serve one badge after another as they are plugged in.")
    ] = False,
    master: Annotated[
        str | None, typer.Option(metavar="NAME", help="Make it this master's badge instead.")
    ] = None,
    code: Annotated[
        str | None,
        typer.Option(help="What unlocks a master's badge: 6 to 12 of n (next) and o (ok)."),
    ] = None,
    replace: Replace = False,
    overwrite: Overwrite = False,
) -> None:
    """Give a badge its character, rules and keys; or make it a master's."""
    from touche_tools.game.database import has_begun, open_database
    from touche_tools.game.editions import earlier_rules
    from touche_tools.game.game_file import load_game
    from touche_tools.game.key_file import FILE_NAME
    from touche_tools.game.officials import checked_code, checked_name, random_code
    from touche_tools.workflows.appointing import provision_master
    from touche_tools.workflows.provisioning import Desk, find_role

    if batch and character is not None:
        raise UserError(_("--batch takes the characters in order, so name none."))
    if master is not None and (batch or character is not None):
        raise UserError(
            _("--master makes one master's badge, so give no character and no --batch.")
        )
    if master is None and code is not None:
        raise UserError(_("--code is for a master's badge; add --master NAME."))
    if master is not None:
        master, code = checked_name(master), random_code() if code is None else checked_code(code)
    if replace and character is None and master is None:
        raise UserError(_("--replace needs the character's name or number."))
    loaded, folder = load_game(game), folder_of(game)
    role = None if character is None else find_role(loaded, character)
    is_new = not has_begun(folder)
    with open_database(folder) as database:
        if is_new:
            print(
                _("Made the game's key, {key}. Keep it secret, and keep a copy.").format(
                    key=folder / FILE_NAME
                )
            )
        earlier_rules(database, loaded.rulebook)  # refuses now what it would for every badge
        desk = Desk(folder, loaded, database, overwrite)
        if batch:
            _serve_batch(desk, port)
        elif master and code:
            with connected(port) as badge:
                say(provision_master(desk, badge, master, code, replace))
        else:
            with connected(port) as badge:
                say(desk.provision(badge, role, replace))


def _serve_batch(desk: "Desk", port: str | None) -> None:
    from touche_tools.device.ports import find_ports, is_present

    def plugged_in() -> list[str]:
        return [port] * is_present(port) if port else list(find_ports())

    def invite() -> None:
        if waiting := desk.waiting():
            say(
                _("{count} to go. Plug in a badge for {name}; Ctrl-C stops.").format(
                    count=len(waiting), name=waiting[0].name
                )
            )

    invite()
    try:
        for outcome in desk.batch(plugged_in):
            if isinstance(outcome, UserError):
                complain(outcome)
            else:
                say(outcome)
            invite()
    except KeyboardInterrupt:
        print(
            _("Stopped with {count} to go. The same command goes on from here.").format(
                count=len(desk.waiting())
            )
        )
        raise typer.Exit(130) from None
    if names := ", ".join(role.name for role in desk.left_out()):
        say(
            _("Every character has a badge, but for those who have played: {names}.").format(
                names=names
            )
        )
    else:
        say(_("Every character has a badge."))


def badges(game: GameFolder = Path()) -> None:
    """List which badge each character is on, and the rules that it last reported."""
    from touche_tools.game.database import has_begun
    from touche_tools.game.game_file import load_game
    from touche_tools.game.ledger import open_ledger

    names = {role.number: role.name for role in load_game(game).cast}
    given, reported = [], {}
    if has_begun(folder_of(game)):
        with open_ledger(folder_of(game)) as ledger:
            given = ledger.assignments.current()
            reported = {
                (journal.badge, number): journal.status.ranks.get("rules")
                for number, journal in ledger.journals.all_latest().items()
                if journal.status
            }
    places: dict[int, list[str]] = {}
    for each in given:
        names.setdefault(each.number, _("{name} (not in the game file)").format(name=each.name))
        rules = reported.get((each.badge, each.number)) or each.rules_version
        remark = (
            _("unconfirmed")
            if each.state == "pending"
            else _("rules {version}").format(version=rules)
        )
        places.setdefault(each.number, []).append(f"{each.badge} ({remark})")
    for number, name in sorted(names.items()):
        say(f"{number:5}  {name:30}  {', '.join(places.get(number, [_('no badge')]))}")
