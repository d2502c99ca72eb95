"""The tables of the database, and the steps from each version of them to the next."""

from collections.abc import Callable
from sqlite3 import Connection

from cardtable.store.version_1 import seat_token_holders
from cardtable.store.version_2 import split_matches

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

_VERSION_3: Step = (
    "DROP TRIGGER score_attempt",
    "DROP INDEX members_by_person",
    *(f"ALTER TABLE {it} RENAME TO old_{it}" for it in ("matches", "members", "deals")),
    """CREATE TABLE rooms (
        code TEXT PRIMARY KEY,      -- in the link that people share
        match_id INTEGER NOT NULL UNIQUE,  -- its latest
        state TEXT NOT NULL CHECK (json_valid(state))  -- the rest of store.saved.Room
    ) WITHOUT ROWID""",
    """CREATE TABLE requests (      -- for seats in a room
        code TEXT NOT NULL,
        person TEXT NOT NULL,
        rank INTEGER NOT NULL,      -- the order of asking
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        is_admitted INTEGER NOT NULL,
        PRIMARY KEY (code, person)
    ) WITHOUT ROWID""",
    """CREATE TABLE matches (       -- the columns that are not explained are as in version 2
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        address TEXT NOT NULL UNIQUE,
        revision INTEGER NOT NULL,  -- another after each write to the match or its room
        started REAL NOT NULL,
        updated REAL NOT NULL,
        rules TEXT NOT NULL,
        stake INTEGER NOT NULL,     -- the sum of the penalty cards
        seats TEXT NOT NULL,
        seed INTEGER,
        opponents TEXT,
        assisted INTEGER NOT NULL,
        practice INTEGER NOT NULL,
        daily TEXT,
        is_over INTEGER NOT NULL,
        totals TEXT NOT NULL,
        finished_deals INTEGER NOT NULL,
        deal TEXT CHECK (deal IS NULL OR json_valid(deal))  -- the one in play, as in a record
    )""",
    """CREATE TABLE members (       -- as store.saved.Member
        match_id INTEGER NOT NULL,
        person TEXT NOT NULL,
        rank INTEGER NOT NULL,      -- the order of sitting down
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        has_left INTEGER NOT NULL,
        stand_in_deal INTEGER NOT NULL,
        won INTEGER NOT NULL,
        PRIMARY KEY (match_id, person)
    ) WITHOUT ROWID""",
    "CREATE INDEX members_by_person ON members (person)",
    """CREATE TABLE deals (         -- the finished ones
        match_id INTEGER NOT NULL,
        number INTEGER NOT NULL,    -- from 1
        seats TEXT NOT NULL,        -- JSON: who played each
        result TEXT NOT NULL CHECK (json_valid(result)),  -- a store.saved.DealResult
        deal TEXT NOT NULL CHECK (json_valid(deal)),      -- as in a record
        PRIMARY KEY (match_id, number)
    )""",
    """CREATE TRIGGER keep_deals BEFORE UPDATE ON deals
    BEGIN SELECT raise(ABORT, 'a finished deal never changes'); END""",
    """CREATE TABLE results (       -- of each person who played a finished deal
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        had_stand_in INTEGER NOT NULL,
        points INTEGER NOT NULL,
        queens INTEGER NOT NULL,
        moons_shot INTEGER NOT NULL,
        moons_allowed INTEGER NOT NULL,
        PRIMARY KEY (person, match_id, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE later_hands (   -- of a match that was dealt from a file
        match_id INTEGER PRIMARY KEY,
        hands TEXT NOT NULL CHECK (json_valid(hands))  -- by deal and seat
    )""",
    """CREATE TABLE devices (       -- as store.devices.Device
        id TEXT PRIMARY KEY,
        person TEXT,
        label TEXT NOT NULL,
        added REAL NOT NULL,
        host_key TEXT,
        is_shared INTEGER NOT NULL
    ) WITHOUT ROWID""",
    "CREATE INDEX devices_by_person ON devices (person)",
    """CREATE TABLE rule_sets (
        id INTEGER PRIMARY KEY,
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        rules TEXT NOT NULL,        -- JSON, as the page's form has them
        UNIQUE (person, name)
    )""",
    split_matches,
    "DELETE FROM sqlite_sequence WHERE name = 'matches'",  # No id is used twice.
    "UPDATE sqlite_sequence SET name = 'matches' WHERE name = 'old_matches'",
    "INSERT INTO later_hands SELECT match_id, later_hands FROM setups WHERE later_hands != '[]'",
    # An alias was a seat's token in the host's own browser, which has the key as well.
    """INSERT OR IGNORE INTO people SELECT 'host', name FROM old_members
    JOIN people ON id = alias ORDER BY match_id DESC""",
    """DELETE FROM people
    WHERE id IN (SELECT alias FROM old_members) AND id NOT IN (SELECT person FROM members)""",
    "INSERT INTO devices SELECT id, id, '', 0, NULL, 1 FROM people WHERE id != 'host'",
    # A review no longer counted once its deal was undone, or its person had left.
    *(f"ALTER TABLE {it} RENAME TO old_{it}" for it in ("reviews", "mistakes")),
    """CREATE TABLE reviews (       -- the coach's, of a row of results
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        unit REAL NOT NULL,         -- these are as in store.reviews.DealReview
        dealt REAL NOT NULL,
        result REAL NOT NULL,
        PRIMARY KEY (person, match_id, number)
    ) WITHOUT ROWID""",
    """INSERT INTO reviews SELECT person, match_id, number, unit, dealt, result FROM old_reviews
    JOIN old_deals USING (match_id, number, deal) JOIN members USING (match_id, person)""",
    """CREATE TABLE mistakes (      -- as in version 2
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        person TEXT NOT NULL,
        match_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        decision INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        tried REAL NOT NULL DEFAULT 0,
        is_solved INTEGER NOT NULL DEFAULT 0
    )""",
    """INSERT INTO mistakes
    SELECT old_mistakes.* FROM old_mistakes JOIN reviews USING (person, match_id, number)""",
    *(f"DROP TABLE old_{it}" for it in ("mistakes", "reviews", "deals", "members", "matches")),
    "DROP TABLE setups",
    "CREATE INDEX mistakes_by_person ON mistakes (person, match_id, number)",
    # A daily deal that was finished after its file had been deleted lost its attempt.
    """INSERT OR IGNORE INTO attempts
    SELECT daily, person, id, CASE WHEN is_over THEN json_extract(totals, '$[0]') END
    FROM matches JOIN members ON match_id = id WHERE daily NOT NULL ORDER BY is_over DESC, id""",
)

_VERSION_4: Step = (
    "ALTER TABLE people ADD COLUMN preferences TEXT NOT NULL DEFAULT '{}'",  # JSON, the page's
    "ALTER TABLE people ADD COLUMN is_listed INTEGER NOT NULL DEFAULT 0",  # in the standings
    # A store.saved.Standing in JSON, once the member has left the match or had help in it.
    "ALTER TABLE members ADD COLUMN standing TEXT",
    "ALTER TABLE mistakes ADD COLUMN theme TEXT",
    """CREATE TABLE puzzles (       -- a person's latest answer to each
        person TEXT NOT NULL,
        id TEXT NOT NULL,
        tried REAL NOT NULL,
        is_solved INTEGER NOT NULL,
        PRIMARY KEY (person, id)
    ) WITHOUT ROWID""",
)

MIGRATIONS: list[Step] = [_VERSION_1, _VERSION_2, _VERSION_3, _VERSION_4]
"""Step `n` takes a database from version `n` to `n + 1`. Add steps; never edit a released one."""

_DEALER_IS_NOT_HOST = "UPDATE members SET person = alias, alias = NULL WHERE alias NOT NULL"
VISITORS_MIGRATIONS = [_VERSION_1, (*_VERSION_2, _DEALER_IS_NOT_HOST), *MIGRATIONS[2:]]
"""For the file in which release 1.0.0 kept the visitors' matches."""
