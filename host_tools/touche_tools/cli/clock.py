"""`touche clock`, and the question that other commands ask when the laptop's clock has jumped."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from touche_tools.cli.usb_options import By, GameFolder, opened_ledger, say
from touche_tools.errors import UserError
from touche_tools.language import N_, _

if TYPE_CHECKING:
    from touche_tools.game.ledger import Ledger
    from touche_tools.game.ledger.timekeeper import Jump

app = typer.Typer(help="Show the game's time, and settle a jump of the laptop's clock.")
_ANSWERS = {
    "keep": N_(
        "The laptop's clock has gone wrong, or has been set: the game goes on with no jump."
    ),
    "accept": N_("The badges themselves are wrong: those behind catch up, and the dying may die."),
    "repair": N_("Badges have taken a time that was ahead: undo what that did."),
}


@app.callback(invoke_without_command=True)
def show(context: typer.Context, game: GameFolder = Path()) -> None:
    if answer := context.invoked_subcommand:
        if game != Path():
            raise UserError(
                _("--game goes after the answer: `touche clock {answer} --game DIR`.").format(
                    answer=answer
                )
            )
        return
    with opened_ledger(game) as ledger:
        say(
            _("It is {moment:%Y-%m-%d %H:%M}.").format(
                moment=ledger.timekeeper.moment(ledger.clock())
            )
        )
        if jump := ledger.timekeeper.doubt():
            say(_described(jump))
            for answer in jump.answers:
                say(f"  touche clock {answer:6}  {_(_ANSWERS[answer])}")
            raise typer.Exit(1)
        say(_("The laptop's clock has no jump that is waiting for an answer."))


def _answering(answer: str) -> Callable[..., None]:
    def command(by: By, game: GameFolder = Path()) -> None:
        with opened_ledger(game) as ledger:
            _settle(ledger, answer, by)

    return command


for _answer, _meaning in _ANSWERS.items():
    app.command(_answer, help=_meaning)(_answering(_answer))


def ask_about_jump(ledger: "Ledger") -> bool:
    """True if there was a jump, and it is now settled. With no terminal, it only says so."""
    jump = ledger.timekeeper.doubt()
    if jump is None:
        return False
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        advice = _("The badges' clocks are left alone until `touche clock` has settled that.")
        print(f"touche: {_described(jump)} {advice}", file=sys.stderr, flush=True)
        return False
    say(_described(jump))
    for answer in jump.answers:
        say(f"  {answer:6}  {_(_ANSWERS[answer])}")
    say("  later   " + _("Leave the badges' clocks alone for now."))
    answer = ""
    while answer not in (*jump.answers, "later"):
        answer = typer.prompt(_("Which is it?"), "later").strip().lower()
    if answer != "later":
        _settle(ledger, answer, ledger.usual_name)
    return answer != "later"


def _described(jump: "Jump") -> str:
    hours, minutes = divmod((abs(jump.seconds) + 30) // 60, 60)
    said = (
        _("This laptop's clock is {hours} h {minutes} min ahead of the game's time.")
        if jump.seconds > 0
        else _("This laptop's clock is {hours} h {minutes} min behind the game's time.")
    )
    return said.format(hours=hours, minutes=minutes)


def _settle(ledger: "Ledger", answer: str, by: str) -> None:
    from touche_tools.cli.order import say_schedule

    revived = ledger.timekeeper.answer(answer, by)
    if answer == "repair":
        names = ", ".join(ledger.role(order.number).name for order in revived) or _("nobody")
        say(_("Revived, to dying with the time that was left: {names}.").format(names=names))
        say(_("Whoever else the jump kills is revived once their badge's records come in."))
    say_schedule(ledger)
    say(_("Sync the masters' badges now."))
