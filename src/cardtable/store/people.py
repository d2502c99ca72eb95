"""What is kept of each person: their name, and which matches are theirs."""

import json
from sqlite3 import Connection, Row

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.store.database import Database
from cardtable.store.sql import update

_REVIEWS = ("reviews", "mistakes")
_OWN_MATCHES = """
    SELECT id, revision, seats, names, is_over, seat,
        (SELECT count(*) FROM members WHERE match_id = id) AS members
    FROM matches JOIN members ON match_id = id
    WHERE person = :person AND id = coalesce(:id, id)
"""
_KEEP_FIRST_ATTEMPTS = """
    DELETE FROM attempts WHERE person IN (:old, :new) AND match_id > (
        SELECT min(match_id) FROM attempts AS rival
        WHERE rival.day = attempts.day AND rival.person IN (:old, :new)
    )
"""
_BREAK_PROMISES = """
    UPDATE matches SET revision = revision + 1, latecomers = (
        SELECT json_group_array(json(value)) FROM json_each(latecomers)
        WHERE json_extract(value, '$.person') != :person
    ) WHERE instr(latecomers, json_quote(:person))
"""


class People:
    """A person needs no row in order to play: an unknown one has no name and no matches."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def name(self, person: str) -> str | None:
        """What `person` is called, which may be "". `None` for one who was never stored."""
        with self._database.reading() as db:
            row = db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone()
            return str(row["name"]) if row else None

    def remember(self, person: str, name: str) -> None:
        """Store a person, under this name."""
        with self._database.writing() as db:
            db.execute("REPLACE INTO people (id, name) VALUES (?, ?)", (person, name))

    def merge(self, old: str, new: str) -> None:
        """Give `new` the matches of `old`, except any in which both sit, and a name if needed."""
        if old == new or self.name(old) is None:
            return
        both = {"old": old, "new": new}
        with self._database.writing() as db:
            for statement in (
                "UPDATE matches SET revision = revision + 1"
                " WHERE id IN (SELECT match_id FROM members WHERE person = :old)",
                *(
                    f"UPDATE {table} SET person = :new WHERE person = :old AND match_id NOT IN"
                    " (SELECT match_id FROM members WHERE person = :new)"
                    for table in _REVIEWS
                ),
                *(f"DELETE FROM {table} WHERE person = :old" for table in _REVIEWS),
                "UPDATE OR IGNORE members SET person = :new WHERE person = :old",
                _KEEP_FIRST_ATTEMPTS,
                "UPDATE attempts SET person = :new WHERE person = :old",
                "REPLACE INTO people (id, name) SELECT :new, name FROM people WHERE id = :old"
                " AND NOT EXISTS (SELECT 1 FROM people WHERE id = :new AND name != '')",
                "DELETE FROM people WHERE id = :old",
            ):
                db.execute(statement, both)

    def forget_match(self, person: str, match_id: int) -> bool:
        """Take a match out of a person's history. Whether it was in it."""
        with self._database.writing() as db:
            return _forget_matches(db, person, match_id) > 0

    def forget(self, person: str) -> None:
        """Delete all that is kept of a person."""
        with self._database.writing() as db:
            _forget_matches(db, person, None)
            db.execute(_BREAK_PROMISES, {"person": person})
            db.execute("DELETE FROM attempts WHERE person = ?", (person,))
            db.execute("DELETE FROM people WHERE id = ?", (person,))


def _forget_matches(db: Connection, person: str, match_id: int | None) -> int:
    """Others keep a match that they share. The last member takes it with them."""
    db.execute("PRAGMA secure_delete = ON")
    rows = db.execute(_OWN_MATCHES, {"person": person, "id": match_id}).fetchall()
    for table in _REVIEWS:
        query = f"DELETE FROM {table} WHERE person = ? AND match_id = coalesce(?, match_id)"
        db.execute(query, (person, match_id))
    for row in rows:
        db.execute("DELETE FROM members WHERE match_id = ? AND person = ?", (row["id"], person))
        if row["members"] > 1:
            _empty_seat(db, row)
        else:
            for table in _REVIEWS:  # Of anyone who gave up their seat.
                db.execute(f"DELETE FROM {table} WHERE match_id = ?", (row["id"],))
            for rows_of_it in ("deals WHERE match_id", "setups WHERE match_id", "matches WHERE id"):
                db.execute(f"DELETE FROM {rows_of_it} = ?", (row["id"],))
    return len(rows)


def _empty_seat(db: Connection, row: Row) -> None:
    seats, names = json.loads(row["seats"]), json.loads(row["names"])
    names[row["seat"]] = ""
    if not row["is_over"]:
        seats[row["seat"]] = DEFAULT_LEVEL
    changes = {"seats": json.dumps(seats), "names": json.dumps(names)}
    update(db, "matches", row["id"], changes | {"revision": row["revision"] + 1})
