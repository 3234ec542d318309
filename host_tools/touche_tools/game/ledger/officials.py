"""Who holds which official's number."""

from dataclasses import dataclass

from touche.link.crypto import MOST_OFFICIALS
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.errors import UserError
from touche_tools.game.database import Database
from touche_tools.game.ledger.journals import Journal, Journals
from touche_tools.game.names import folded
from touche_tools.game.officials import MASTER
from touche_tools.language import _


@dataclass(frozen=True)
class Official:
    official: int
    role: str  # "master" or "organiser"
    name: str
    number: int  # of its badge
    code: str | None
    revoked_at: int | None
    journal: Journal | None  # its badge's latest, with its `status` and when it was `heard`

    @property
    def badge(self) -> str | None:
        """The chip's id, while the official serves and has a badge."""
        held = self.journal
        return held.badge if held and not held.ended and self.revoked_at is None else None


@dataclass(frozen=True)
class Officials:
    _db: Database
    _journals: Journals

    def listed(self) -> list[Official]:
        rows = self._db.execute("SELECT * FROM officials ORDER BY official").fetchall()
        return [Official(**row, journal=self._journals.latest(row["number"])) for row in rows]

    def revoked(self) -> list[int]:
        query = "SELECT official FROM officials WHERE revoked_at IS NOT NULL ORDER BY official"
        return self._db.column(query)

    def serving(self, role: str, name: str, number: int | None = None) -> Official | None:
        """A master is known by name, and an organiser by its badge's `number`."""
        for each in self.listed():
            is_same = folded(each.name) == folded(name) if role == MASTER else each.number == number
            if each.role == role and each.revoked_at is None and is_same:
                return each
        return None

    def find(self, wanted: str) -> Official:
        """By its number, or by the name of one who is not revoked."""
        everyone, text = self.listed(), folded(wanted)
        found = [each for each in everyone if str(each.official) == text]
        found = found or [e for e in everyone if folded(e.name) == text and e.revoked_at is None]
        if len(found) != 1:
            raise UserError(
                _(
                    "{wanted!r} is not the number or name of one official."
                    " `touche masters list` has them."
                ).format(wanted=wanted)
            )
        return found[0]

    def appoint(
        self, role: str, name: str, number: int | None = None, code: str | None = None
    ) -> Official:
        """Whoever serves already keeps their number."""
        with self._db.transaction():
            held = self.serving(role, name, number)
            official = held.official if held else self._free_number(role)
            self._db.execute(
                "INSERT INTO officials (official, role, name, number, code) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT DO UPDATE"
                " SET name = excluded.name, code = coalesce(excluded.code, code)",
                (official, role, name, number or FIRST_MASTER_BADGE + official, code),
            )
            return next(each for each in self.listed() if each.official == official)

    def revoke(self, official: int) -> None:
        """For good. It holds on each badge once that badge has heard of it."""
        changed = self._db.execute(
            "UPDATE officials SET revoked_at = coalesce(revoked_at, ?) WHERE official = ?",
            (self._db.clock(), official),
        )
        if not changed.rowcount:
            raise UserError(
                _("There is no official with number {official}.").format(official=official)
            )

    def _free_number(self, role: str) -> int:
        """Masters count up from 0, and organisers down."""
        free = set(range(MOST_OFFICIALS)) - {each.official for each in self.listed()}
        if not free:
            raise UserError(
                _("All {most} officials' numbers are in use, or revoked.").format(
                    most=MOST_OFFICIALS
                )
            )
        return min(free) if role == MASTER else max(free)
