"""`touche order`."""

import re
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from touche_tools.cli.addressees import (
    Addressees,
    Faction,
    Found,
    Text,
    Whom,
    Yes,
    group_line,
    order_line,
)
from touche_tools.cli.usb_options import By, Character, GameFolder, opened_ledger, say
from touche_tools.errors import UserError
from touche_tools.language import N_, _

if TYPE_CHECKING:
    from touche_tools.game.effects import Effects
    from touche_tools.game.ledger import Ledger
    from touche_tools.game.timeline import Plan

app = typer.Typer(
    help="Give an order. It waits for `touche sync`, or for the console.", no_args_is_help=True
)
_ON_ITS_WAY = N_("It goes out with the next `touche sync`.")
_SIGNED = {"ignore_unknown_options": True}  # so that -1 is an amount


def _with_amount(kind: str) -> Callable[..., None]:
    def command(
        character: Whom,
        amount: Annotated[int, typer.Argument()],
        by: By,
        game: GameFolder = Path(),
        faction: Faction = False,
        search: Found = False,
        text: Text = "",
        yes: Yes = False,
    ) -> None:
        with opened_ledger(game) as ledger:
            whom = Addressees(ledger, character, faction, search, yes)
            if kind == "hits":
                whom.give("changes", _effects(ledger).hits(amount), by, text)
            else:
                whom.give(kind, amount, by, text)

    return command


def _plain(kind: str) -> Callable[..., None]:
    def command(
        character: Whom,
        by: By,
        game: GameFolder = Path(),
        faction: Faction = False,
        search: Found = False,
        text: Text = "",
        yes: Yes = False,
    ) -> None:
        with opened_ledger(game) as ledger:
            Addressees(ledger, character, faction, search, yes).give(kind, None, by, text)

    return command


def _with_name(is_given: bool) -> Callable[..., None]:
    def command(
        character: Whom,
        name: Annotated[str, typer.Argument(help="An item or a condition.")],
        by: By,
        count: Annotated[int, typer.Argument(help="Of an item.")] = 1,
        game: GameFolder = Path(),
        faction: Faction = False,
        search: Found = False,
        text: Text = "",
        yes: Yes = False,
    ) -> None:
        with opened_ledger(game) as ledger:
            changes = (_effects(ledger).give if is_given else _effects(ledger).take)(name, count)
            Addressees(ledger, character, faction, search, yes).give("changes", changes, by, text)

    return command


app.command("heal", help="Heal by so many steps, or hits.")(_with_amount("heal"))
app.command("wound", help="Wound by so many steps, or hits.")(_with_amount("wound"))
app.command("strength", help="Set the strength.")(_with_amount("strength"))
app.command("hits", help="Set the hits that are left.")(_with_amount("hits"))
app.command("give", help="Give an item or a condition.")(_with_name(is_given=True))
app.command("take", help="Take an item, or lift a condition.")(_with_name(is_given=False))
app.command("kill", help="Kill the character.")(_plain("kill"))
app.command("refill", help="Give back every ability's uses.")(_plain("refill"))
app.command("clear", help='End "see a master" after damaged data.')(_plain("clear"))
app.command("retire", help="Stop the badge for good.")(_plain("retire"))


@app.command()
def revive(
    character: Whom,
    by: By,
    state: Annotated[
        str, typer.Argument(help="healthy, light, medium, heavy or dying; or the game's own.")
    ] = "healthy",
    game: GameFolder = Path(),
    faction: Faction = False,
    search: Found = False,
    text: Text = "",
    yes: Yes = False,
) -> None:
    """Put a character, dead or alive, in this state."""
    with opened_ledger(game) as ledger:
        level = ledger.ladder.state_named(state)
        Addressees(ledger, character, faction, search, yes).give("revive", level, by, text)


@app.command(context_settings=_SIGNED)
def counter(
    character: Whom,
    name: Annotated[str, typer.Argument(help="The counter.")],
    amount: Annotated[str, typer.Argument(help="+2 adds, -2 takes away, and 2 sets it.")],
    by: By,
    game: GameFolder = Path(),
    faction: Faction = False,
    search: Found = False,
    text: Text = "",
    yes: Yes = False,
) -> None:
    """Change a counter."""
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", amount):
        raise UserError(
            _("The amount must be like +2, -2 or 2; not {amount!r}.").format(amount=amount)
        )
    with opened_ledger(game) as ledger:
        effects = _effects(ledger)
        changes = (effects.set if amount.isdigit() else effects.change)(name, int(amount))
        Addressees(ledger, character, faction, search, yes).give("changes", changes, by, text)


@app.command()
def tell(
    character: Whom,
    text: Annotated[str, typer.Argument(help="Up to 60 letters.")],
    by: By,
    game: GameFolder = Path(),
    faction: Faction = False,
    search: Found = False,
    yes: Yes = False,
) -> None:
    """Put a text on the player's screen, and change nothing."""
    if not text.strip():
        raise UserError(_("The text is empty."))
    with opened_ledger(game) as ledger:
        Addressees(ledger, character, faction, search, yes).give("changes", [], by, text)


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
        say(order_line(ledger, ledger.characters.new_character(*numbers, by=by, alive=alive)))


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
        raise UserError(_("--daily needs the time of day: --at HH:MM."))
    with opened_ledger(game) as ledger:
        now, moment = ledger.clock(), ledger.timekeeper.moment
        begins = now + (seconds_until(at.time(), moment(now)) if at else 0)
        ledger.broadcasts.plan(name, by, begins, daily)
        since = _when(ledger, begins) if begins > now else _("now")
        say(
            _("The phase is `{name}` from {since}. {hint}").format(
                name=name, since=since, hint=_(_ON_ITS_WAY)
            )
        )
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
                say(
                    _("Cancelled: {planned}. {hint}").format(
                        planned=_planned(ledger, plan), hint=_(_ON_ITS_WAY)
                    )
                )
                return
    raise UserError(
        _("Nothing is planned for {at:%H:%M}. `touche order schedule` lists what is.").format(at=at)
    )


def say_schedule(ledger: "Ledger") -> None:
    plans = ledger.broadcasts.schedule()
    say(
        _("The phase now is `{phase}`. Planned:").format(phase=ledger.broadcasts.phase())
        + ("" if plans else f" {_('nothing')}.")
    )
    for plan in plans:
        say(f"  {_planned(ledger, plan)}")


def _planned(ledger: "Ledger", plan: "Plan") -> str:
    return _("`{phase}` at {when}").format(phase=plan.phase, when=_when(ledger, plan.begins)) + _(
        ", and every day"
    ) * bool(plan.every)


def _when(ledger: "Ledger", clock: int) -> str:
    then, now = map(ledger.timekeeper.moment, (clock, ledger.clock()))
    days = (then.date() - now.date()).days
    soon = {0: _("{time} today"), 1: _("{time} tomorrow")}
    return soon.get(days, _("{time} on {date:%Y-%m-%d}")).format(time=f"{then:%H:%M}", date=then)


@app.command()
def day(by: By, game: GameFolder = Path()) -> None:
    """Begin a new game day, for everyone."""

    with opened_ledger(game) as ledger:
        say(
            _("Day {day} begins. {hint}").format(
                day=ledger.broadcasts.new_day(by).rank, hint=_(_ON_ITS_WAY)
            )
        )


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
                say(order_line(ledger, each))


@app.command()
def group(
    order: Annotated[
        int | None, typer.Argument(min=1, max=2**31, metavar="[ORDER]", help="Show each member.")
    ] = None,
    game: GameFolder = Path(),
) -> None:
    """Follow the delivery of group orders, oldest first."""

    with opened_ledger(game) as ledger:
        for each in [ledger.groups.get(order)] if order else reversed(ledger.groups.listed()):
            say(group_line(each))
            for member in each.orders if order else ():
                say(f"  {order_line(ledger, member)}")


@app.command()
def cancel(
    order: Annotated[int, typer.Argument(min=1, max=2**31, metavar="ORDER", help="From the list.")],
    game: GameFolder = Path(),
    group: Annotated[bool, typer.Option("--group", help="And the rest of its group.")] = False,
) -> None:
    """Take back an order that has not yet left the laptop."""

    with opened_ledger(game) as ledger:
        if group:
            ledger.groups.cancel(order)
            say(group_line(ledger.groups.get(order)))
        else:
            ledger.orders.cancel(order)
            say(_("Order {order} is cancelled.").format(order=order))


def _effects(ledger: "Ledger") -> "Effects":
    from touche_tools.game.effects import Effects

    return Effects(ledger.game.own)
