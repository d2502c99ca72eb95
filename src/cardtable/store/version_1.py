"""What release 1.0.0 stored: a token for each seat, and the visitors' matches in a second file.

A token was a secret in a cookie, as a person's is now. So each token names a person.
"""

import json
from dataclasses import asdict
from sqlite3 import Connection, Row

from cardtable.hearts.record import FORMAT, match_from_record
from cardtable.seats import HUMAN
from cardtable.store.saved import HOST, Member, person_of
from cardtable.store.sql import insert
from cardtable.store.stats import tally

VISITORS_FOLDER = "visitors"


def seat_token_holders(db: Connection) -> None:
    """Make a member of each guest. The first person's token becomes an alias of the host."""
    for row in db.execute("SELECT * FROM matches WHERE room NOT NULL ORDER BY updated").fetchall():
        seats, names, tokens = (json.loads(row[column]) for column in ("seats", "names", "tokens"))
        for seat, token in enumerate(tokens):
            if token and seats[seat] == HUMAN:
                person = person_of(token)
                db.execute("REPLACE INTO people VALUES (?, ?)", (person, names[seat]))
                if seat == seats.index(HUMAN):
                    query = "UPDATE members SET alias = ? WHERE match_id = ? AND person = ?"
                    db.execute(query, (person, row["id"], HOST))
                else:
                    _add_guest(db, row, Member(person, seat))


def copy_visitors(visitors: Connection, db: Connection) -> None:
    """Add the matches of a migrated `visitors` database, whose "host" is whoever dealt each."""
    for match in map(dict, visitors.execute("SELECT * FROM matches")):
        if db.execute("SELECT 1 FROM matches WHERE code = :code", match).fetchone():
            continue  # An earlier copy was cut short before the old file was removed.
        own = {"match_id": insert(db, "matches", match | {"id": None})}
        for deal in visitors.execute("SELECT * FROM deals WHERE match_id = :id", match):
            insert(db, "deals", dict(deal) | own)
        for member in visitors.execute("SELECT * FROM members WHERE match_id = :id", match):
            person = member["alias"] or member["person"]
            insert(db, "members", dict(member) | own | {"person": person, "alias": None})
    people = visitors.execute("SELECT id, name FROM people")
    db.executemany("INSERT OR IGNORE INTO people (id, name) VALUES (?, ?)", people)


def _add_guest(db: Connection, row: Row, guest: Member) -> None:
    rows = db.execute("SELECT deal FROM deals WHERE match_id = ? ORDER BY number", (row["id"],))
    header = {"format": FORMAT, "version": 1, "rules": json.loads(row["rules"])}
    match, _ = match_from_record(header | {"deals": [json.loads(deal) for (deal,) in rows]})
    place = {"match_id": row["id"], "rank": guest.seat}
    insert(db, "members", place | asdict(guest) | tally(match, guest))
