"""The tables of a game's database."""

# Step n brings the schema from version n to n + 1. Add steps; never change one.
MIGRATIONS = (
    (
        "CREATE TABLE game (key_fingerprint TEXT NOT NULL, epoch INTEGER NOT NULL)",
        "CREATE TABLE rulebooks (version INTEGER PRIMARY KEY, body BLOB NOT NULL)",
        """CREATE TABLE assignments (
            id INTEGER PRIMARY KEY,
            badge TEXT NOT NULL,
            number INTEGER NOT NULL,
            name TEXT NOT NULL,
            rules_version INTEGER,
            state TEXT NOT NULL CHECK (state IN ('pending', 'active', 'retired')),
            given_at INTEGER NOT NULL,
            retired_at INTEGER
        )""",
        "CREATE UNIQUE INDEX one_badge_each ON assignments (number) WHERE state = 'active'",
        "CREATE UNIQUE INDEX one_character_each ON assignments (badge) WHERE state = 'active'",
    ),
    (
        """CREATE TABLE roster (
            number INTEGER PRIMARY KEY,
            name TEXT NOT NULL,
            alias TEXT NOT NULL,
            sheet TEXT NOT NULL,
            link TEXT,
            replaces TEXT,
            dropped INTEGER NOT NULL
        )""",
    ),
    (
        # One row while the badges are being returned: who began that, and when.
        "CREATE TABLE IF NOT EXISTS returns (name TEXT NOT NULL, clock INTEGER NOT NULL)",
        """CREATE TABLE IF NOT EXISTS officials (
            official INTEGER PRIMARY KEY,
            role TEXT NOT NULL,
            name TEXT NOT NULL,
            number INTEGER NOT NULL,
            code TEXT,
            revoked_at INTEGER
        )""",
        # `ledger.journals.Journal` explains the columns.
        """CREATE TABLE IF NOT EXISTS volumes (
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            turn INTEGER NOT NULL DEFAULT 0,
            origin TEXT NOT NULL DEFAULT 'found',
            badge TEXT,
            made_at INTEGER,
            parent_number INTEGER,
            parent_volume INTEGER,
            parent_serial INTEGER,
            parent_obeyed INTEGER,
            begins INTEGER DEFAULT 0,
            seen INTEGER NOT NULL DEFAULT 0,
            ended TEXT,
            ended_at INTEGER,
            heard INTEGER,
            card TEXT,
            obeyed INTEGER NOT NULL DEFAULT 0,
            written TEXT,
            held INTEGER NOT NULL DEFAULT 0,
            last_serial INTEGER,
            last_clock INTEGER,
            whole_to INTEGER NOT NULL DEFAULT -1,
            resume INTEGER NOT NULL DEFAULT 0,
            lost_to INTEGER NOT NULL DEFAULT -1,
            PRIMARY KEY (number, volume)
        )""",
        "CREATE INDEX IF NOT EXISTS volumes_by_parent ON volumes (parent_volume)",
        """CREATE TABLE IF NOT EXISTS inheritances (
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            entries BLOB NOT NULL,
            PRIMARY KEY (number, volume)
        )""",
        """CREATE TABLE IF NOT EXISTS sheets (
            id INTEGER PRIMARY KEY,
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            clock INTEGER NOT NULL,
            description BLOB NOT NULL
        )""",
        """CREATE TABLE IF NOT EXISTS entries (
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            serial INTEGER NOT NULL,
            place INTEGER NOT NULL,
            size INTEGER NOT NULL,
            clock INTEGER,
            kind TEXT,
            has_condition INTEGER NOT NULL,
            fight BLOB,
            claim TEXT,
            body BLOB NOT NULL,
            PRIMARY KEY (number, volume, serial)
        )""",
        "CREATE INDEX IF NOT EXISTS entries_of_fights ON entries (fight) WHERE fight IS NOT NULL",
        """CREATE TABLE IF NOT EXISTS open_on_cards (
            fight BLOB NOT NULL,
            number INTEGER NOT NULL,
            claim TEXT NOT NULL,
            clock INTEGER NOT NULL,
            PRIMARY KEY (fight, number, claim)
        )""",
        """CREATE TABLE IF NOT EXISTS rulings (
            fight BLOB NOT NULL,
            clock INTEGER NOT NULL,
            official INTEGER NOT NULL,
            body BLOB NOT NULL,
            name TEXT NOT NULL,
            vouched INTEGER NOT NULL,
            sent INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (fight, body, name)
        )""",
        """CREATE TABLE IF NOT EXISTS fights (
            id BLOB PRIMARY KEY,
            clock INTEGER NOT NULL,
            system TEXT,
            a INTEGER,
            b INTEGER,
            status TEXT NOT NULL,
            winner TEXT,
            ending TEXT,
            wound_a INTEGER NOT NULL,
            wound_b INTEGER NOT NULL,
            marks TEXT NOT NULL,
            ruled_by TEXT,
            concern TEXT
        )""",
        "CREATE INDEX IF NOT EXISTS fights_in_time ON fights (clock, id)",
        "CREATE INDEX IF NOT EXISTS fights_of_a ON fights (a)",
        "CREATE INDEX IF NOT EXISTS fights_of_b ON fights (b)",
        "CREATE INDEX IF NOT EXISTS fights_by_status ON fights (status, clock)",
        "CREATE INDEX IF NOT EXISTS fights_of_concern ON fights (concern, clock, id)"
        " WHERE concern IS NOT NULL",
        """CREATE TABLE IF NOT EXISTS orders (
            id INTEGER PRIMARY KEY,
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            role TEXT NOT NULL,
            official INTEGER NOT NULL,
            sequence INTEGER NOT NULL,
            clock INTEGER NOT NULL,
            name TEXT NOT NULL,
            kind TEXT NOT NULL,
            argument BLOB NOT NULL,
            cause TEXT UNIQUE,
            handed INTEGER NOT NULL DEFAULT 0,
            withdrawn TEXT,
            UNIQUE (official, sequence, number, volume)
        )""",
        "CREATE INDEX IF NOT EXISTS orders_of_volumes ON orders (number, volume)",
        """CREATE TABLE IF NOT EXISTS answers (
            volume INTEGER NOT NULL,
            official INTEGER NOT NULL,
            sequence INTEGER NOT NULL,
            answer TEXT NOT NULL,
            PRIMARY KEY (volume, official, sequence, answer)
        )""",
        """CREATE TABLE IF NOT EXISTS decrees (
            kind TEXT NOT NULL,
            rank INTEGER NOT NULL,
            name TEXT NOT NULL,
            value BLOB NOT NULL,
            PRIMARY KEY (kind, rank, name, value)
        )""",
        """CREATE TABLE IF NOT EXISTS dismissals (
            kind TEXT NOT NULL,
            subject BLOB NOT NULL,
            name TEXT NOT NULL,
            clock INTEGER NOT NULL,
            PRIMARY KEY (kind, subject)
        )""",
        """CREATE TABLE IF NOT EXISTS aside (
            digest BLOB PRIMARY KEY,
            reason TEXT NOT NULL,
            number INTEGER,
            volume INTEGER,
            serial INTEGER,
            data BLOB NOT NULL
        )""",
    ),
    (
        # Each form that the console has acted on, so that one that is sent again is only answered.
        """CREATE TABLE forms (
            digest BLOB PRIMARY KEY,
            status INTEGER,
            location TEXT
        )""",
        # Two laptops may give two orders one sequence number, so an order is known by its content.
        # `ledger.orders` explains the new columns.
        """CREATE TABLE new_orders (
            id INTEGER PRIMARY KEY,
            number INTEGER NOT NULL,
            volume INTEGER NOT NULL,
            role TEXT NOT NULL,
            official INTEGER NOT NULL,
            sequence INTEGER NOT NULL,
            clock INTEGER NOT NULL,
            name TEXT NOT NULL,
            kind TEXT NOT NULL,
            argument BLOB NOT NULL,
            cause TEXT UNIQUE,
            handed INTEGER NOT NULL DEFAULT 0,
            withdrawn TEXT,
            source TEXT NOT NULL DEFAULT 'here',
            after_serial INTEGER NOT NULL DEFAULT -1,
            outcome TEXT
        )""",
        """INSERT INTO new_orders SELECT *, iif(role = 'console', 'here', 'field'), -1, (
            SELECT min(answer) FROM answers
            WHERE (answers.volume, answers.official, answers.sequence)
                = (orders.volume, orders.official, orders.sequence)
            AND role = 'console' AND answer IN ('done', 'invalid', 'conflict', 'uncollected')
        ) FROM orders""",
        "DROP TABLE orders",
        "ALTER TABLE new_orders RENAME TO orders",
        "CREATE INDEX orders_of_volumes ON orders (number, volume, official, sequence)",
        """UPDATE dismissals SET subject = coalesce((
            SELECT CAST('order/' || id AS BLOB) FROM orders
            WHERE role = 'console' AND CAST(sequence AS TEXT) = CAST(subject AS TEXT)
        ), subject) WHERE kind = 'refused' """,
        # A paper fight may still be owed to a side that had no badge.
        "UPDATE rulings SET sent = 0 WHERE fight IN (SELECT id FROM fights WHERE system = 'paper')",
        # Set in each order that this laptop gave to a group: what the master called that group.
        "ALTER TABLE orders ADD COLUMN group_title TEXT",
        "ALTER TABLE fights ADD COLUMN subject TEXT",
        # `ledger.timekeeper` explains these. `given` is the latest time that any badge was given.
        "ALTER TABLE game ADD COLUMN shift INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE game ADD COLUMN given INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE game ADD COLUMN boot TEXT",
        "CREATE TABLE silences (since INTEGER NOT NULL, until INTEGER NOT NULL)",
        """CREATE TABLE jumps (
            id INTEGER PRIMARY KEY,
            at INTEGER NOT NULL,
            seconds INTEGER NOT NULL,
            held INTEGER NOT NULL,
            answer TEXT,
            name TEXT
        )""",
        # The serial up to which `ledger.repairs` has looked.
        "ALTER TABLE volumes ADD COLUMN examined INTEGER NOT NULL DEFAULT -1",
        "UPDATE volumes SET examined = whole_to",
        # The steps of `checklist` that a master has marked as done.
        "CREATE TABLE ticks (step TEXT PRIMARY KEY, basis BLOB NOT NULL)",
        # `ledger.hardware` explains these.
        "ALTER TABLE game ADD COLUMN board TEXT",
        "CREATE TABLE self_tests (badge TEXT PRIMARY KEY, verdicts TEXT NOT NULL)",
    ),
)
