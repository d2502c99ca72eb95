"""The tables of the database, and the steps from each version of them to the next."""

APPLICATION_ID = int.from_bytes(b"CTbl")
"""What marks a SQLite file as ours."""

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

MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1]
"""Step `n` takes a database from version `n` to `n + 1`. Add steps; never edit a released one."""
