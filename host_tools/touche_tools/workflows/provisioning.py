"""Gives badges their characters, rules and keys."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from touche.rules.character import HEALTHY
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.badge import UsbBadge
from touche_tools.device.ports import Port
from touche_tools.errors import UserError
from touche_tools.game import badge_copy, editions, snapshots
from touche_tools.game.assignments import Assignment
from touche_tools.game.backups import load_backup
from touche_tools.game.badge_copy import Files
from touche_tools.game.badge_data import Tidings, badge_data, description
from touche_tools.game.cast import Role
from touche_tools.game.database import Database
from touche_tools.game.game_file import Game
from touche_tools.game.house_rules import Values
from touche_tools.game.ledger import Ledger
from touche_tools.game.officials import ORGANISER
from touche_tools.game.search import Search
from touche_tools.language import _
from touche_tools.workflows.backing_up import (
    hand_over,
    identity_of_game,
    keep_what_it_holds,
    papers_of,
    take_note,
)
from touche_tools.workflows.syncing import sync

_POLL_S = 0.25
SETTLE_S = 3  # a port is listed a moment before the system lets anyone open it


def find_role(game: Game, wanted: str) -> Role:
    """By its number, its name, or a part of its name that no other has."""
    found = Search(wanted).meant(game.cast)
    if not found:
        raise UserError(
            _("There is no character {wanted}. `touche check` lists them.").format(
                wanted=repr(wanted)
            )
        )
    if len(found) > 1:
        names = ", ".join(f"{role.name} ({role.number})" for role in found[:5])
        raise UserError(
            _("{wanted} could be {names}. Give the number.").format(
                wanted=repr(wanted), names=names
            )
        )
    return found[0]


def where_saved(backup: Path | None) -> str:
    return " " + _("What it held is saved in {path}.").format(path=backup) if backup else ""


@dataclass(frozen=True)
class Desk:
    """Where one game's badges are handed out."""

    folder: Path
    game: Game
    database: Database
    overwrite: bool = False  # whether a badge that is not blank may be used

    @cached_property
    def ledger(self) -> Ledger:
        return Ledger(self.folder, self.database, self.game)

    def waiting(self) -> list[Role]:
        """Those who are not known to be on a badge or on their way to one, nor `left_out`."""
        current = self.ledger.assignments.current()
        done = {each.number for each in current if each.state == "active"}
        done |= self.ledger.orders.promised() | {role.number for role in self.left_out()}
        return [role for role in self.game.cast if role.number not in done]

    def left_out(self) -> list[Role]:
        """Those who have played, and get another badge only when they are named."""
        return [
            each.role
            for each in self.ledger.characters.off_their_badges()
            if each.state < HEALTHY or not self.ledger.journals.replaceable(each.role.number)
        ]

    def provision(self, badge: UsbBadge, role: Role | None = None, replace: bool = False) -> str:
        """Without `role`, a badge of this game stays as it is, and any other gets the next one."""
        hello, papers = badge.hello, papers_of(badge)
        holds = take_note(hello.id, papers, self.ledger)
        own = identity_of_game(papers, self.ledger)
        if own and hello.status == "running" and (self._is_in_play(badge) or not holds):
            same = role is not None and role.number == own["number"]
            if role is None or (same and not self.overwrite):
                return _("Badge {badge} is already {name} ({number}); left as it is.").format(
                    badge=hello.id, name=own["name"], number=own["number"]
                )
        self.check_usable(badge, papers)
        if (role := role or self.next_role(hello.id)) is None:
            raise UserError(_("No character is left without a badge. `touche badges` lists them."))
        return self._give(badge, role, holds, replace)

    def check_usable(self, badge: UsbBadge, papers: Files) -> None:
        if badge.hello.status == "blank" or self.overwrite:
            return
        identity = badge_copy.identity_in(papers)
        what = identity["name"] if identity else _("data that cannot be read")
        if identity and not identity_of_game(papers, self.ledger):
            what = _("{name}, of another game").format(name=what)
        elif identity and identity["number"] >= FIRST_MASTER_BADGE:
            what = _("{name}, a master").format(name=what)
        elif identity and not self._is_in_play(badge):
            what = _("{name}, who has moved to another badge").format(name=what)
        raise UserError(
            _("Badge {badge} holds {what}. --overwrite backs that up, and replaces it.").format(
                badge=badge.hello.id, what=what
            )
        )

    def news(self) -> tuple[list[Values], Tidings]:
        """The earlier rules that a badge is issued with, and what the badges in play have heard."""
        self.ledger.publisher.publish_rules()
        earlier = editions.earlier_rules(self.database, self.game.rulebook)
        return earlier, Tidings(self.ledger.broadcasts.timeline(), self.ledger.officials.revoked())

    def fresh_data(self, role: Role, volume: int) -> dict[str, bytes]:
        if role.number in self.ledger.orders.promised():
            raise UserError(
                _("{name} is on the way to a dead character's badge.").format(name=role.name)
            )
        (earlier, tidings), official = self.news(), None
        if role.name in self.game.organisers:
            official = self.ledger.officials.appoint(ORGANISER, role.name, role.number).official
        root, clock = self.database.root, self.ledger.timekeeper.for_new_badge()
        return badge_data(
            self.game, role, root, clock, earlier, volume=volume, tidings=tidings, official=official
        )

    def install(
        self, badge: UsbBadge, files: Files, intend: Callable[[], object], replace: bool
    ) -> None:
        """`intend` records the new volume, once its data has arrived whole."""
        identity = badge_copy.identity_in(files)
        assert identity
        badge.stage(files)
        with self.database.transaction():
            editions.record_rules(self.database, self.game.rulebook)
            intend()
            if role := self.ledger.roles.get(identity["number"]):
                given = description(self.game, role)
                self.ledger.journals.note_sheet(role.number, identity["volume"], given)
        hand_over(badge, files, self.ledger, replace)
        if badge.hello.number != identity["number"]:
            raise UserError(
                _("Badge {badge} does not start as {name}; see `touche read`.").format(
                    badge=badge.hello.id, name=identity["name"]
                )
            )
        snapshots.take(self.database, self.folder)

    def clear(self, badge: UsbBadge) -> Path | None:
        """Makes it blank, and returns the backup of what it held."""
        take_note(badge.hello.id, papers_of(badge), self.ledger)
        saved = keep_what_it_holds(badge, self.ledger)
        badge.stage({})
        hand_over(badge, {}, self.ledger, replace=False)
        return saved

    def batch(self, plugged_in: Callable[[], Iterable[str]]) -> Iterator[str | UserError]:
        """Serves each port once each time that it appears, until nobody is waiting."""
        served: set[str] = set()
        while self.waiting():
            ports = list(plugged_in())
            served &= set(ports)
            name = next((name for name in ports if name not in served), None)
            if name is None:
                time.sleep(_POLL_S)
                continue
            served.add(name)
            try:
                with Port(name, SETTLE_S) as port:
                    outcome: str | UserError = self.provision(UsbBadge(port))
            except UserError as error:
                outcome = error
            yield outcome

    def next_role(self, badge_id: str) -> Role | None:
        """None if nobody is left."""
        others = [each for each in self.ledger.assignments.current() if each.badge != badge_id]
        taken = {each.number for each in others} | self.ledger.orders.promised()
        taken |= {role.number for role in self.left_out()}
        return next((role for role in self.game.cast if role.number not in taken), None)

    def _check_unhurt(self, role: Role) -> None:
        for each in self.ledger.characters.off_their_badges():
            if each.role.number == role.number and each.state < HEALTHY:
                hurt = (
                    _("{name} is dead, and would come back healthy.")
                    if each.dead
                    else _("{name} is wounded, and would come back healthy.")
                )
                said = [hurt.format(name=role.name), _("If that is meant, pass --replace.")]
                if self.ledger.journals.replaceable(role.number):
                    keeps = _("`touche replace {number}` keeps the state.")
                    said.append(keeps.format(number=role.number))
                raise UserError(" ".join(said))

    def _is_in_play(self, badge: UsbBadge) -> bool:
        return any(each.badge == badge.hello.id for each in self.ledger.assignments.current())

    def _give(self, badge: UsbBadge, role: Role, holds: Assignment | None, replace: bool) -> str:
        ledger, hello = self.ledger, badge.hello
        given = Assignment(hello.id, role.number, role.name, self.game.rulebook["edition"][0])
        if not replace:
            self.ledger.assignments.check_free(given)
            self._check_unhurt(role)
        saved, volume = keep_what_it_holds(badge, ledger), ledger.journals.unused_id()
        files = self.fresh_data(role, volume)
        if self._may_have_fought(given, saved if holds and holds.number == role.number else None):
            files = badge_copy.as_restored(files, {"sure": True})
        intend = partial(
            ledger.journals.intend, role.number, "issued", journal_id=volume, badge=hello.id
        )
        self.install(badge, files, intend, replace)
        if any(order.number == role.number for order in ledger.follow_up()):
            sync(badge, ledger)  # the wounds of a paper fight have waited for this badge
        return _("Badge {badge} is now {name} ({number}).").format(
            badge=hello.id, name=role.name, number=role.number
        ) + where_saved(saved)

    def _may_have_fought(self, given: Assignment, own_backup: Path | None) -> bool:
        """Then the new badge must not call a fight void merely because it has no record of it."""
        past = [each for each in self.ledger.assignments.history() if each.number == given.number]
        if own_backup is None or any(each.badge != given.badge for each in past):
            return bool(past)
        journal = badge_copy.replay(load_backup(own_backup).files)
        fought = any("fight" in record for record in journal.records)
        return fought or journal.damaged or "restored" in journal.state
