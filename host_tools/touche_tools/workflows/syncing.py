"""A sync by cable: the laptop takes what a badge knows, and gives it what it has missed."""

from dataclasses import dataclass, field

from touche.codec.cbor import shaped
from touche.orders.order import Order
from touche.store.records import FIRST_MASTER_BADGE
from touche_tools.device.badge import UsbBadge
from touche_tools.device.lines import Refused
from touche_tools.errors import UserError
from touche_tools.game.ledger import Ledger
from touche_tools.game.ledger.journals import Journal
from touche_tools.game.ledger.meaning import NONSENSE
from touche_tools.game.ledger.shapes import Status
from touche_tools.game.officials import ORGANISER
from touche_tools.language import _
from touche_tools.workflows.backing_up import identity_of_game, papers_of, take_note
from touche_tools.workflows.briefing import Briefing, Carried

# An order's record may call for another: a wipe waits for the rest, and of the orders that
# another laptop's has overtaken, one is obeyed in each round.
_MOST_ROUNDS = 32
_PIECES_A_COMMIT = 16


@dataclass
class Synced:
    # "synced" or "wiped"; or why there was no sync: "blank", "stranger" (not of this game),
    # "fighting" or "halted"; or "revoked", for a master's badge that is only read.
    status: str
    badge: str  # the chip's id
    number: int | None = None
    name: str | None = None
    entries: int = 0  # new to the ledger
    delivered: int = 0  # queued and broadcast orders
    refusals: list[str] = field(default_factory=list)
    needs_firmware: bool = False  # it cannot play the game's own rules
    jobs: int = 0  # that a master's badge now carries

    @property
    def trouble(self) -> str | None:
        if self.needs_firmware:
            return _(
                "Its firmware is too old for this game's rules. Update it with `touche flash`."
            )
        return (
            _("It refused an order: {refusals}.").format(refusals=", ".join(self.refusals))
            if self.refusals
            else None
        )

    @property
    def is_master(self) -> bool:
        return (self.number or 0) >= FIRST_MASTER_BADGE


def sync(badge: UsbBadge, ledger: Ledger, carried: Carried | None = None) -> Synced:
    """`carried` remembers between syncs which jobs each master's badge was given."""
    hello, papers = badge.hello, papers_of(badge)
    identity = identity_of_game(papers, ledger)
    known = identity and ledger.journals.find(identity["number"], identity["volume"])
    if identity and known and known.ended == "wiped":  # and about to restart
        return Synced("wiped", hello.id, identity["number"], identity["name"])
    take_note(hello.id, papers, ledger)
    if hello.status != "running":
        return Synced("blank" if hello.status == "blank" else "halted", hello.id)
    if identity is None:
        return Synced("stranger", hello.id)
    done = Synced("synced", hello.id, identity["number"], identity["name"])
    try:
        _Sync(badge, ledger, done).run({} if carried is None else carried)
    except NONSENSE as error:
        raise UserError(
            _(
                "What this badge says makes no sense ({failure!r:.100}). `touche backup` keeps it."
            ).format(failure=error)
        ) from error
    except Refused as refusal:
        if refusal.word != "busy":
            raise
        done.status = "fighting"
    return done


class _Sync:
    def __init__(self, badge: UsbBadge, ledger: Ledger, done: Synced) -> None:
        self._badge = badge
        self._ledger = ledger
        self._done = done

    def run(self, carried: Carried) -> None:
        badge, ledger, done = self._badge, self._ledger, self._done
        briefing = Briefing(badge, ledger)
        clock = ledger.timekeeper.for_badge(Status.model_validate(badge.request("card")))
        if clock is not None:
            badge.request("clock", clock)
        if revocations := ledger.outbox.revocations():
            badge.request("revoked", revocations)
        if done.is_master:
            done.entries += briefing.empty_spool()
        for _each in range(_MOST_ROUNDS):
            status = self._read()
            ledger.follow_up()
            if not self._deliver(status):
                break
            if done.status == "wiped":
                ledger.follow_up()
                return
        if status.number - FIRST_MASTER_BADGE in ledger.officials.revoked():
            done.status = "revoked"
        elif done.is_master:
            done.jobs = briefing.brief_master(status, carried)
        elif organiser := ledger.officials.serving(ORGANISER, status.name, status.number):
            briefing.brief_organiser(organiser.official)

    def _read(self) -> Status:
        told = self._badge.request("card")
        status = Status.model_validate(told)
        if status.number != self._done.number:
            raise ValueError("another badge's status")
        self._done.name = status.name
        self._ledger.intake.add_status(told, self._ledger.clock())
        self._collect(status)
        return status

    def _collect(self, status: Status) -> None:
        """From where the laptop's copy ends, whatever masters have collected since."""
        ledger = self._ledger
        offset, is_all = ledger.journals.resume_at(self._journal(status)), False
        while not is_all:
            parcels: list[object] = []
            while not is_all and len(parcels) < _PIECES_A_COMMIT:
                begins, data, following = shaped(
                    self._badge.request("journal", offset), int, bytes, int
                )
                is_all = not data or following <= offset
                if not is_all:
                    parcels.append(["journal", status.number, status.journal_id, begins, data])
                    offset = following
            self._done.entries += ledger.intake.add_parcels(parcels)
        ledger.journals.give_up_gaps(self._journal(status))
        if offset > (status.collected or 0):
            self._badge.request("collected", offset)

    def _deliver(self, status: Status) -> bool:
        """True if the badge has recorded anything."""
        ledger, done, journal, recorded = self._ledger, self._done, self._journal(status), False
        for signed in ledger.outbox.broadcasts_for(status):
            answer = self._obey(signed)
            recorded |= answer == "done"
            if answer == "invalid" and Order.inside(signed).kind == "rules":
                done.needs_firmware = True  # the laptop has checked them
        while order := ledger.outbox.next_for(journal):
            answer = self._obey(ledger.outbox.signed(order))
            ledger.orders.note_answer(order, answer)
            if any(each.id == order.id for each in ledger.orders.waiting_for(journal)):
                break  # a later one must not overtake it
            recorded = True
            if answer == "done" and order.kind == "wipe":
                done.status = "wiped"
            elif answer == "done" and order.kind == "character":
                done.number = order.argument["number"]
        return recorded

    def _obey(self, signed: list[bytes]) -> str:
        answer = str(self._badge.request("obey", signed))
        self._done.delivered += answer == "done"
        self._done.refusals += [answer] * (answer not in ("done", "known", "uncollected"))
        return answer

    def _journal(self, status: Status) -> Journal:
        return self._ledger.journals.get(status.number, status.journal_id)
