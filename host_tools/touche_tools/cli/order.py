"""`touche order`."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touche_tools.cli.usb_options import By, Character, GameFolder, opened_ledger, say
from touche_tools.errors import UserError

if TYPE_CHECKING:
    from touche_tools.game.ledger import Ledger
    from touche_tools.game.ledger.orders import QueuedOrder
    from touche_tools.game.timeline import Plan

app = typer.Typer(
    help="Give an order. It waits for `touche sync`, or for the console.", no_args_is_help=True
)
_STATES = ("healthy", "light", "medium", "heavy", "dying")
_ON_ITS_WAY = "It goes out with the next `touche sync`."


def _give(game: Path, character: str, kind: str, argument: int | None, by: str) -> None:
    from touche_tools.workflows.provisioning import find_role

    with opened_ledger(game) as ledger:
        number = find_role(ledger.game, character).number
        say(_line(ledger, ledger.characters.order(number, kind, argument, by=by)))


def _with_amount(kind: str) -> Callable[..., None]:
    def command(
        character: Character,
        amount: Annotated[int, typer.Argument()],
        by: By,
        game: GameFolder = Path(),
    ) -> None:
        _give(game, character, kind, amount, by)

    return command


def _plain(kind: str) -> Callable[..., None]:
    def command(character: Character, by: By, game: GameFolder = Path()) -> None:
        _give(game, character, kind, None, by)

    return command


app.command("heal", help="Heal by 1 to 4 steps.")(_with_amount("heal"))
app.command("wound", help="Wound by 1 to 4 steps.")(_with_amount("wound"))
app.command("strength", help="Set the strength.")(_with_amount("strength"))
app.command("kill", help="Kill the character.")(_plain("kill"))
app.command("refill", help="Give back every ability's uses.")(_plain("refill"))
app.command("clear", help='End "see a master" after damaged data.')(_plain("clear"))
app.command("retire", help="Stop the badge for good.")(_plain("retire"))


@app.command()
def revive(
    character: Character,
    by: By,
    state: Annotated[str, typer.Argument(help=", ".join(_STATES))] = _STATES[0],
    game: GameFolder = Path(),
) -> None:
    """Put a character, dead or alive, in this state."""
    if state not in _STATES:
        raise UserError(f"There is no state {state!r}; there are {', '.join(_STATES)}.")
    _give(game, character, "revive", -_STATES.index(state), by)


@app.command()
def character(
    dead: Character,
    new: Character,
    by: By,
    alive: Annotated[bool, typer.Option("--alive", help="The first need not be dead.")] = False,
    game: GameFolder = Path(),
) -> None:
    """Give a dead character's badge a character that has none."""
    from touche_tools.workflows.provisioning import find_role

    with opened_ledger(game) as ledger:
        numbers = [find_role(ledger.game, each).number for each in (dead, new)]
        say(_line(ledger, ledger.characters.new_character(*numbers, by=by, alive=alive)))


@app.command()
def phase(
    name: Annotated[str, typer.Argument(help="practice, running, paused, truce or over")],
    by: By,
    at: Annotated[
        datetime | None,
        typer.Option(formats=["%H:%M"], metavar="HH:MM", help="When next this time of day comes."),
    ] = None,
    daily: Annotated[bool, typer.Option("--daily", help="At that time every day.")] = False,
    game: GameFolder = Path(),
) -> None:
    """Set the game's phase, for everyone; or add it to the schedule."""
    from touche_tools.game.time_of_day import seconds_until

    if daily and at is None:
        raise UserError("--daily needs the time of day: --at HH:MM.")
    with opened_ledger(game) as ledger:
        now, moment = ledger.clock(), ledger.timekeeper.moment
        begins = now + (seconds_until(at.time(), moment(now)) if at else 0)
        ledger.broadcasts.plan(name, by, begins, daily)
        since = _when(ledger, begins) if begins > now else "now"
        say(f"The phase is `{name}` from {since}. {_ON_ITS_WAY}")
        if ledger.broadcasts.schedule():
            say_schedule(ledger)


@app.command()
def schedule(game: GameFolder = Path()) -> None:
    """Show the phase, and those that are planned."""
    with opened_ledger(game) as ledger:
        say_schedule(ledger)


@app.command()
def unplan(
    at: Annotated[
        datetime, typer.Argument(formats=["%H:%M"], metavar="HH:MM", help="From the schedule.")
    ],
    by: By,
    game: GameFolder = Path(),
) -> None:
    """Take the next phase that is planned for this time of day off the schedule."""
    with opened_ledger(game) as ledger:
        for plan in ledger.broadcasts.schedule():
            if f"{ledger.timekeeper.moment(plan.begins):%H:%M}" == f"{at:%H:%M}":
                ledger.broadcasts.cancel(plan.begins, plan.phase, by)
                say(f"Cancelled: {_planned(ledger, plan)}. {_ON_ITS_WAY}")
                return
    raise UserError(f"Nothing is planned for {at:%H:%M}. `touche order schedule` lists what is.")


def say_schedule(ledger: "Ledger") -> None:
    plans = ledger.broadcasts.schedule()
    say(f"The phase now is `{ledger.broadcasts.phase()}`. Planned:" + " nothing." * (not plans))
    for plan in plans:
        say(f"  {_planned(ledger, plan)}")


def _planned(ledger: "Ledger", plan: "Plan") -> str:
    return f"`{plan.phase}` at {_when(ledger, plan.begins)}" + ", and every day" * bool(plan.every)


def _when(ledger: "Ledger", clock: int) -> str:
    then, now = map(ledger.timekeeper.moment, (clock, ledger.clock()))
    days = (then.date() - now.date()).days
    return f"{then:%H:%M} " + {0: "today", 1: "tomorrow"}.get(days, f"on {then:%Y-%m-%d}")


@app.command()
def day(by: By, game: GameFolder = Path()) -> None:
    """Begin a new game day, for everyone."""

    with opened_ledger(game) as ledger:
        say(f"Day {ledger.broadcasts.new_day(by).rank} begins. {_ON_ITS_WAY}")


@app.command("list")
def list_(
    game: GameFolder = Path(),
    pending: Annotated[bool, typer.Option("--pending", help="Only the undelivered.")] = False,
) -> None:
    """List the orders, oldest first."""
    from touche_tools.game.ledger.orders import UNDELIVERED

    with opened_ledger(game) as ledger:
        for each in reversed(ledger.orders.listed()):
            if each.status in UNDELIVERED or not pending:
                say(_line(ledger, each))


@app.command()
def cancel(
    order: Annotated[int, typer.Argument(min=1, max=2**31, metavar="ORDER", help="From the list.")],
    game: GameFolder = Path(),
) -> None:
    """Take back an order that has not yet left the laptop."""

    with opened_ledger(game) as ledger:
        ledger.orders.cancel(order)
    say(f"Order {order} is cancelled.")


def _line(ledger: "Ledger", order: "QueuedOrder") -> str:
    role = ledger.roles.get(order.number)
    amount = f" {order.argument}" if isinstance(order.argument, int) else ""
    status = order.status + (f" ({order.refusal})" if order.refusal else "")
    where = " at another laptop" * (order.source in ("laptop", "claimed"))
    whom = f"{role.name} ({order.number})" if role else f"badge {order.number}"
    return f"Order {order.id}: {order.kind}{amount} for {whom}, by {order.name}{where}: {status}."
