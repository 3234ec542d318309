"""Whom `touche order` gives a correction to: one character, a faction, or a search's result."""

import sys
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

import typer

from touche_tools.cli.usb_options import say
from touche_tools.errors import UserError
from touche_tools.language import N_, _

if TYPE_CHECKING:
    from touche_tools.game.cast import Role
    from touche_tools.game.ledger import Ledger
    from touche_tools.game.ledger.groups import GroupOrder
    from touche_tools.game.ledger.orders import QueuedOrder

Whom = Annotated[
    str, typer.Argument(help="A number, or a part of a name; or else a faction, or a search.")
]
Faction = Annotated[bool, typer.Option("--faction", help="To everyone in this faction.")]
Found = Annotated[bool, typer.Option("--search", help='To all whom this finds; "" is everyone.')]
Text = Annotated[str, typer.Option("--text", help="Up to 60 letters for the player's screen.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Give a group order without asking.")]

_LEFT_OUT = {
    "no_badge": N_("has no badge"),
    "dead": N_("is dead"),
    "unfit": N_("lacks what it takes"),
}

# An order's statuses and refusals are shown as they are stored.
_STATUSES = (
    N_("pending"),
    N_("delivered"),
    N_("refused"),
    N_("unconfirmed"),
    N_("cancelled"),
    N_("moved"),
    N_("lapsed"),
    N_("invalid"),
    N_("conflict"),
    N_("uncollected"),
    N_("dead"),
)


@dataclass(frozen=True)
class Addressees:
    _ledger: "Ledger"
    _typed: str
    _is_faction: bool
    _is_search: bool
    _is_confirmed: bool

    def give(self, kind: str, argument: Any, by: str, text: str) -> None:
        from touche_tools.workflows.provisioning import find_role

        if self._is_faction or self._is_search:
            self._give_to_group(kind, argument, by, text)
            return
        number = find_role(self._ledger.game, self._typed).number
        given = self._ledger.characters.order(number, kind, argument, by=by, text=text)
        say(order_line(self._ledger, given))

    def _give_to_group(self, kind: str, argument: Any, by: str, text: str) -> None:
        from touche_tools.game.officials import signature

        signature(by, text)  # refuses before the question, and not after it
        groups, (title, roles) = self._ledger.groups, self._group()
        left_out = groups.left_out([role.number for role in roles], kind, argument)
        members = [role for role in roles if role.number not in left_out]
        for role in roles:
            if why := left_out.get(role.number):
                say(
                    _("Left out: {name} ({number}) {reason}.").format(
                        name=role.name, number=role.number, reason=_(_LEFT_OUT[why])
                    )
                )
        if members:
            names = ", ".join(f"{role.name} ({role.number})" for role in members)
            say(
                _("`{order}` goes to {count}: {names}.").format(
                    order=_in_short(kind, argument), count=len(members), names=names
                )
            )
            self._confirm()
        numbers = [role.number for role in members]
        say(group_line(groups.give(title, numbers, kind, argument, by=by, text=text)))

    def _group(self) -> tuple[str, list["Role"]]:
        from touche_tools.game.names import spelled
        from touche_tools.game.search import Search, factions_of

        cast = self._ledger.game.cast
        if self._is_faction and self._is_search:
            raise UserError(_("Give --faction or --search, and not both."))
        if self._is_search:
            if found := list(filter(Search(self._typed).finds, cast)):
                return self._typed.strip() or _("everyone"), found
            raise UserError(
                _("Nobody fits {typed!r}. `touche check` lists the cast.").format(typed=self._typed)
            )
        factions = factions_of(cast)
        if name := spelled(self._typed, factions):
            return name, factions[name]
        known = (
            _("there are {factions}").format(factions=", ".join(factions))
            if factions
            else _("no character has a `faction`")
        )
        raise UserError(
            _("There is no faction {typed!r}; {hint}.").format(typed=self._typed, hint=known)
        )

    def _confirm(self) -> None:
        if self._is_confirmed:
            return
        if not sys.stdin.isatty():
            raise UserError(_("Nothing was ordered. Add --yes to give it to these characters."))
        if not typer.confirm(_("Give it?")):
            raise UserError(_("Nothing was ordered."))


def order_line(ledger: "Ledger", order: "QueuedOrder") -> str:
    role = ledger.roles.get(order.number)
    status = _(order.status) + (f" ({_(order.refusal)})" if order.refusal else "")
    where = " " + _("at another laptop") if order.source in ("laptop", "claimed") else ""
    whom = (
        f"{role.name} ({order.number})" if role else _("badge {number}").format(number=order.number)
    )
    return _("Order {id}: {what} for {whom}, by {master}{where}: {status}.").format(
        id=order.id, what=_what(order), whom=whom, master=order.master, where=where, status=status
    )


def group_line(group: "GroupOrder") -> str:
    first = group.first
    statuses = ", ".join(
        _("{count} {status}").format(count=count, status=_(status))
        for status, count in sorted(group.counts.items())
    )
    whom = first.group_title or _("a group")
    return _("Group order {id}: {what} for {whom}, by {master}: {statuses}.").format(
        id=first.id, what=_what(first), whom=whom, master=first.master, statuses=statuses
    )


def _what(order: "QueuedOrder") -> str:
    return _in_short(order.kind, order.argument) + f' "{order.text}"' * bool(order.text)


def _in_short(kind: str, argument: Any) -> str:
    if kind == "changes" and isinstance(argument, list):
        told = [" ".join(map(str, each)) for each in argument if isinstance(each, list)]
        return _("changes ({changes})").format(changes=", ".join(told)) if told else "tell"
    return f"{kind} {argument}" if isinstance(argument, int) else kind
