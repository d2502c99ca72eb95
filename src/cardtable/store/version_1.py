"""What release 1.0.0 stored: a token for each seat, and the visitors' matches in a second file.

A token was a secret in a cookie, so each token names a person.
"""

import json
from sqlite3 import Connection

from cardtable.seats import HUMAN
from cardtable.store.saved import HOST, digest
from cardtable.store.sql import insert

VISITORS_FOLDER = "visitors"

_TALLIES = ("deals", "won", "points", "queens", "moons_shot", "moons_allowed")
"""Columns of version 2, which version 3 works out afresh."""


def seat_token_holders(db: Connection) -> None:
    """Make a member of each guest. The first person's token becomes an alias of the host."""
    for row in db.execute("SELECT * FROM matches WHERE room NOT NULL ORDER BY updated").fetchall():
        seats, names, tokens = (json.loads(row[column]) for column in ("seats", "names", "tokens"))
        for seat, token in enumerate(tokens):
            if token and seats[seat] == HUMAN:
                person = digest(token)
                db.execute("REPLACE INTO people VALUES (?, ?)", (person, names[seat]))
                if seat == seats.index(HUMAN):
                    query = "UPDATE members SET alias = ? WHERE match_id = ? AND person = ?"
                    db.execute(query, (person, row["id"], HOST))
                else:
                    guest = {"match_id": row["id"], "person": person, "rank": seat, "seat": seat}
                    insert(db, "members", guest | dict.fromkeys(_TALLIES, 0))


def copy_visitors(visitors: Connection, db: Connection) -> None:
    """Add the matches and the people of a migrated database of `visitors`."""
    for match in map(dict, visitors.execute("SELECT * FROM matches")):
        if db.execute("SELECT 1 FROM matches WHERE address = :address", match).fetchone():
            continue  # An earlier copy was cut short before the old file was removed.
        own = {"match_id": insert(db, "matches", match | {"id": None})}
        for table in ("rooms", "members", "deals", "results"):
            for row in visitors.execute(f"SELECT * FROM {table} WHERE match_id = :id", match):
                insert(db, table, dict(row) | own)
    for table in ("people", "devices"):
        for row in visitors.execute(f"SELECT * FROM {table}"):
            insert(db, table, dict(row), "INSERT OR IGNORE")
