"""The tables of the database, and the steps from each version of them to the next."""

from collections.abc import Callable
from sqlite3 import Connection

from cardtable.store.version_1 import seat_token_holders

APPLICATION_ID = int.from_bytes(b"CTbl")
"""What marks a SQLite file as ours."""

Step = tuple[str | Callable[[Connection], None], ...]

_VERSION_1 = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    """CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL,  -- one more after each write, so that a stale writer fails
        started REAL NOT NULL,      -- seconds since 1970
        updated REAL NOT NULL,
        rules TEXT NOT NULL,        -- JSON, as in a record
        seats TEXT NOT NULL,        -- JSON, by seat: "human", "hard", "cmd:..."
        names TEXT NOT NULL,        -- JSON, by seat: what people call themselves
        seed INTEGER,
        opponents TEXT,             -- null until the first move
        assisted INTEGER NOT NULL,
        practice INTEGER NOT NULL,
        room TEXT UNIQUE,           -- the code in a browser's link
        tokens TEXT NOT NULL,       -- JSON, by seat
        in_lobby INTEGER NOT NULL,
        -- The rest follows from the deals, and is here so that listing replays nothing.
        is_over INTEGER NOT NULL,
        totals TEXT NOT NULL,       -- JSON, by seat
        finished_deals INTEGER NOT NULL,
        won INTEGER NOT NULL,       -- this and the next four are the first person's
        points INTEGER NOT NULL,
        queens INTEGER NOT NULL,
        moons_shot INTEGER NOT NULL,
        moons_allowed INTEGER NOT NULL
    )""",
    """CREATE TABLE deals (
        match_id INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,    -- from 1
        deal TEXT NOT NULL,         -- JSON, as in a record
        PRIMARY KEY (match_id, number)
    )""",
)

_VERSION_2 = (
    """CREATE TABLE people (
        id TEXT PRIMARY KEY,        -- "host", or a hash of the secret in a cookie
        name TEXT NOT NULL
    ) WITHOUT ROWID""",
    """CREATE TABLE members (
        match_id INTEGER NOT NULL REFERENCES matches,
        person TEXT NOT NULL,
        rank INTEGER NOT NULL,      -- the order of sitting down
        seat INTEGER NOT NULL,
        first_deal INTEGER NOT NULL DEFAULT 1,
        had_stand_in INTEGER NOT NULL DEFAULT 0,
        alias TEXT,
        -- The rest follows from the deals, and is here so that statistics replay nothing.
        deals INTEGER NOT NULL,
        won INTEGER NOT NULL,
        points INTEGER NOT NULL,
        queens INTEGER NOT NULL,
        moons_shot INTEGER NOT NULL,
        moons_allowed INTEGER NOT NULL,
        PRIMARY KEY (match_id, person)
    ) WITHOUT ROWID""",
    "CREATE INDEX members_by_person ON members (person)",
    """INSERT INTO members
        (match_id, person, rank, seat, deals, won, points, queens, moons_shot, moons_allowed)
    SELECT id, 'host', 0,
        (SELECT coalesce(min(key), 0) FROM json_each(seats) WHERE value = 'human'),
        finished_deals, won, points, queens, moons_shot, moons_allowed
    FROM matches""",
    seat_token_holders,
    """CREATE TABLE setups (        -- what few matches have, and no move changes
        match_id INTEGER PRIMARY KEY REFERENCES matches,
        later_hands TEXT NOT NULL,  -- JSON, by deal and seat
        starting_totals TEXT NOT NULL
    )""",
    """CREATE TABLE new_matches (   -- the columns that are not explained are as in version 1
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL,
        started REAL NOT NULL,
        updated REAL NOT NULL,
        rules TEXT NOT NULL,
        seats TEXT NOT NULL,
        names TEXT NOT NULL,
        seed INTEGER,
        opponents TEXT,
        assisted INTEGER NOT NULL,
        practice INTEGER NOT NULL,
        code TEXT NOT NULL UNIQUE,  -- in a browser's link
        in_lobby INTEGER NOT NULL,
        clock INTEGER NOT NULL,     -- seconds for a move, or 0
        latecomers TEXT NOT NULL,   -- JSON: who is promised which seat at the next deal
        is_over INTEGER NOT NULL,
        totals TEXT NOT NULL,
        finished_deals INTEGER NOT NULL,
        daily TEXT                  -- the day whose daily deal this is, as 2031-12-25
    )""",
    """INSERT INTO new_matches
    SELECT id, revision, started, updated, rules, seats, names, seed, opponents, assisted, practice,
        coalesce(room, lower(hex(randomblob(12)))), in_lobby, 0, '[]',
        is_over, totals, finished_deals, NULL
    FROM matches""",
    "DROP TABLE matches",
    "ALTER TABLE new_matches RENAME TO matches",
    """CREATE TABLE reviews (       -- the coach's, of a person's finished deals
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        deal TEXT NOT NULL,         -- as it stood in deals
        unit REAL NOT NULL,         -- these are as in store.reviews.DealReview
        dealt REAL NOT NULL,
        result REAL NOT NULL,
        PRIMARY KEY (person, match_id, number)
    )""",
    """CREATE TABLE mistakes (      -- found in those reviews
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL REFERENCES matches,
        number INTEGER NOT NULL,
        decision INTEGER NOT NULL,  -- which of the seat's in that deal, from 0
        kind TEXT NOT NULL,         -- "pass", "lead", "follow" or "discard"
        loss REAL NOT NULL,
        tried REAL NOT NULL DEFAULT 0,  -- when it was last answered as a drill
        is_solved INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX mistakes_by_person ON mistakes (person, match_id, number)",
    "CREATE TABLE secrets (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID",
    "CREATE TABLE expert_scores (day TEXT PRIMARY KEY, score INTEGER NOT NULL) WITHOUT ROWID",
    """CREATE TABLE attempts (      -- at daily deals
        day TEXT NOT NULL,
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL,  -- it may have been deleted
        score INTEGER,              -- null until the deal is over
        PRIMARY KEY (day, person)
    ) WITHOUT ROWID""",
    "CREATE INDEX attempts_by_person ON attempts (person)",
    """CREATE TRIGGER score_attempt AFTER UPDATE OF is_over ON matches
    WHEN new.is_over AND new.daily NOT NULL BEGIN
        UPDATE attempts SET score = json_extract(new.totals, '$[0]')
        WHERE day = new.daily AND match_id = new.id;
    END""",
)

MIGRATIONS: list[Step] = [_VERSION_1, _VERSION_2]
"""Step `n` takes a database from version `n` to `n + 1`. Add steps; never edit a released one."""
