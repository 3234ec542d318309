"""What the masters know of a game in play, and what they have ordered.

    with open_ledger(folder) as ledger:        # one for each thread; reading takes no write lock
        for standing in ledger.characters.cast(): ...
        ledger.characters.order(7, "heal", 1, by="Anna")

Times are game seconds. A `number` is a badge's, and so a character's. `by` is a master's name.
Whatever a user can get wrong raises `UserError`.

What badges said is only ever added to, and all else is worked out from it. So the ledger is the
same in whatever order, and however often, their records arrive.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from touche_tools.game.assignments import Assignments
from touche_tools.game.cast import Role
from touche_tools.game.database import Clock, Database, open_database
from touche_tools.game.game_file import Game
from touche_tools.game.ladder import Ladder
from touche_tools.game.ledger.attention import Attention
from touche_tools.game.ledger.broadcasts import Broadcasts
from touche_tools.game.ledger.carry_over import CarryOver
from touche_tools.game.ledger.characters import Characters
from touche_tools.game.ledger.entries import Entries
from touche_tools.game.ledger.fights import Fights
from touche_tools.game.ledger.follow_up import FollowUp
from touche_tools.game.ledger.groups import Groups
from touche_tools.game.ledger.hardware import Hardware
from touche_tools.game.ledger.history import History
from touche_tools.game.ledger.intake import Intake
from touche_tools.game.ledger.journals import Journals
from touche_tools.game.ledger.officials import Officials
from touche_tools.game.ledger.orders import Orders
from touche_tools.game.ledger.outbox import Outbox
from touche_tools.game.ledger.publishing import Publisher
from touche_tools.game.ledger.repairs import Repairs
from touche_tools.game.ledger.returns import Returns
from touche_tools.game.ledger.rulings import Rulings
from touche_tools.game.ledger.setup import Setup
from touche_tools.game.ledger.spares import Spares
from touche_tools.game.ledger.timekeeper import Timekeeper


class Ledger:
    """Each part is given the parts that it uses, all of which stand above it here."""

    def __init__(self, folder: Path, database: Database, game: Game | None = None) -> None:
        self.folder = folder
        self.database = db = database
        self.transaction = database.transaction
        self.clock = database.clock
        self._setup = setup = Setup(folder, game)

        # What is stored.
        self.assignments = assignments = Assignments(db)
        self.entries = entries = Entries(db)
        self.journals = journals = Journals(db)
        self.orders = orders = Orders(db)
        self.fights = fights = Fights(db, entries)
        self.officials = officials = Officials(db, journals)
        self.broadcasts = broadcasts = Broadcasts(db, journals)
        self.hardware = Hardware(db)

        # What masters see and do.
        self.characters = characters = Characters(
            db, setup, assignments, journals, orders, broadcasts
        )
        self.groups = Groups(db, setup, journals, orders, characters)
        self.history = History(entries, journals, fights)
        self.attention = Attention(db, entries, orders, fights, broadcasts, characters)
        self.spares = spares = Spares(db, entries, journals, fights, broadcasts)
        self.carry_over = carry_over = CarryOver(
            setup, entries, journals, orders, fights, broadcasts, spares
        )
        self.rulings = rulings = Rulings(
            db, setup, journals, orders, fights, officials, broadcasts, characters, spares
        )
        self.returns = returns = Returns(db, setup, assignments, journals, orders, broadcasts)
        self.publisher = Publisher(db, setup, journals, orders, broadcasts)
        repairs = Repairs(db, setup, entries, journals, orders, broadcasts)
        self.timekeeper = Timekeeper(db, entries, journals, broadcasts, repairs)

        # What comes from badges, what that calls for, and what goes to them.
        self.intake = Intake(db, journals, orders, fights, broadcasts)
        self.follow_up = FollowUp(
            db, setup, assignments, journals, orders, carry_over, rulings, returns, repairs
        ).run
        self.outbox = Outbox(db, journals, orders, officials, broadcasts)

    @property
    def game(self) -> Game:
        return self._setup.game

    @property
    def roles(self) -> dict[int, Role]:
        return self._setup.roles

    @property
    def ladder(self) -> Ladder:
        return self._setup.ladder

    @property
    def usual_name(self) -> str:
        return self._setup.usual_name

    def role(self, number: int) -> Role:
        return self._setup.role(number)


@contextmanager
def open_ledger(
    folder: Path, clock: Clock | None = None, game: Game | None = None
) -> Iterator[Ledger]:
    """`clock` stands in for the wall's, and `game` for the folder's own."""
    with open_database(folder, clock) as database:
        ledger = Ledger(folder, database, game)
        ledger.timekeeper.watch()
        yield ledger
