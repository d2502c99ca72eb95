"""What is kept of each person: their name, and which matches are theirs."""

from sqlite3 import Connection

from msgspec import Struct

from cardtable.bots.levels import DEFAULT_LEVEL
from cardtable.store.database import Database
from cardtable.store.preferences import move_preferences
from cardtable.store.rule_sets import move_rule_sets
from cardtable.store.saved import HOST
from cardtable.store.writer import Writer

_BY_MATCH = ("mistakes", "reviews", "results", "members")
_WITH_NAMES = ("people", "members", "requests", "rule_sets")

_GUESTS = f"""
    SELECT people.id, people.name, count(match_id), max(updated)
    FROM people JOIN members ON person = people.id JOIN matches ON matches.id = match_id
    WHERE people.id != '{HOST}' GROUP BY people.id ORDER BY 4 DESC LIMIT ?
"""
_FREE_SEAT = f"""
    UPDATE matches SET revision = random(), seats = coalesce((
        SELECT json_set(seats, '$[' || seat || ']', '{DEFAULT_LEVEL}') FROM members
        WHERE match_id = id AND person = :person AND NOT has_left AND NOT is_over
    ), seats) WHERE id IN forgotten
"""
_ABANDONED = "IN (SELECT * FROM forgotten AS f WHERE f.id NOT IN (SELECT match_id FROM members))"
_FORGET_MATCHES = (
    _FREE_SEAT,
    *(f"DELETE FROM {it} WHERE person = :person AND match_id IN forgotten" for it in _BY_MATCH),
    f"DELETE FROM requests WHERE code IN (SELECT code FROM rooms WHERE match_id {_ABANDONED})",
    *(f"DELETE FROM {it} WHERE match_id {_ABANDONED}" for it in ("rooms", "later_hands", "deals")),
    f"DELETE FROM matches WHERE id {_ABANDONED}",
    "DROP TABLE forgotten",
)
_TOUCH_ROOMS = """
    UPDATE matches SET revision = random() WHERE id IN (
        SELECT match_id FROM members WHERE person = :person
        UNION SELECT match_id FROM rooms JOIN requests USING (code) WHERE person = :person
    )
"""
_KEEP_ONE_ATTEMPT = """
    DELETE FROM attempts WHERE person IN (:person, :new) AND match_id != (
        SELECT match_id FROM attempts AS rival
        WHERE rival.day = attempts.day AND rival.person IN (:person, :new)
        ORDER BY score IS NULL, match_id LIMIT 1
    )
"""
_MERGE = (
    _TOUCH_ROOMS,
    _KEEP_ONE_ATTEMPT,
    "UPDATE mistakes SET person = :new WHERE person = :person"
    " AND (match_id, number) NOT IN (SELECT match_id, number FROM results WHERE person = :new)",
    "UPDATE reviews SET person = :new WHERE person = :person"
    " AND (match_id, number) NOT IN (SELECT match_id, number FROM results WHERE person = :new)",
    # Where both sat at one table, a seat that is still held goes before one that was given up.
    "DELETE FROM members WHERE person = :new AND has_left"
    " AND match_id IN (SELECT match_id FROM members WHERE person = :person)",
    *(
        f"UPDATE OR IGNORE {table} SET person = :new WHERE person = :person"
        for table in ("results", "members", "requests", "attempts", "puzzles")
    ),
    f"UPDATE devices SET person = nullif(:new, '{HOST}') WHERE person = :person",
    "INSERT INTO people (id, name) SELECT :new, name FROM people WHERE id = :person"
    " ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE name = ''",
)
_FORGET = (
    _TOUCH_ROOMS,
    *(
        f"DELETE FROM {it} WHERE person = :person"
        for it in ("requests", "attempts", "rule_sets", "puzzles")
    ),
    f"UPDATE devices SET person = NULL, label = '' WHERE person = :person AND person != '{HOST}'",
    "DELETE FROM people WHERE id = :person",
)


class Guest(Struct):
    """Someone who has played on this server."""

    id: str
    name: str
    matches: int
    last_played: float


class People:
    """A person needs no row in order to play: an unknown one has no name and no matches.

    Before anything is moved or deleted the writer's queue is written, so that no copy is missed.
    """

    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer

    def name(self, person: str) -> str | None:
        """What `person` is called, which may be "". `None` for one who was never stored."""
        with self._database.reading() as db:
            row = db.execute("SELECT name FROM people WHERE id = ?", (person,)).fetchone()
            return str(row["name"]) if row else None

    def guests(self, limit: int) -> list[Guest]:
        """Those who have a match, the host aside, by when they last played."""
        with self._database.reading() as db:
            return [Guest(*row) for row in db.execute(_GUESTS, (limit,))]

    def remember(self, person: str, name: str) -> None:
        """Store a person, under this name."""
        query = (
            "INSERT INTO people (id, name) VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET name = ?"
        )
        with self._database.writing() as db:
            db.execute(query, (person, name, name))

    def listed(self) -> dict[str, str]:
        """The name of each person who has chosen to be in the standings."""
        with self._database.reading() as db:
            return dict(db.execute("SELECT id, name FROM people WHERE is_listed").fetchall())

    def set_listed(self, person: str, is_listed: bool) -> None:
        """Put a person who is stored into the standings, or take them out."""
        with self._database.writing() as db:
            db.execute("UPDATE people SET is_listed = ? WHERE id = ?", (is_listed, person))

    def merge(self, old: str, new: str) -> None:
        """Give `new` all that `old` has, but one seat at a table and one attempt at a daily deal.

        The devices of `old` go along, except that none becomes the host's: it is signed out.
        """
        if old != new:
            self._writer.flush()
            with self._database.writing() as db:
                for statement in _MERGE:
                    db.execute(statement, {"person": old, "new": new})
                move_rule_sets(db, old, new)
                move_preferences(db, old, new)
                _forget(db, old)

    def forget_match(self, person: str, match_id: int) -> None:
        """Take a match out of a person's history."""
        self._writer.flush()
        with self._database.writing(erasing=True) as db:
            _forget_matches(db, person, match_id)

    def forget(self, person: str) -> None:
        """Delete all that is kept of a person, and sign out a guest's devices."""
        self._writer.flush()
        with self._database.writing(erasing=True) as db:
            if _forget(db, person):
                for table in _WITH_NAMES:
                    _rewrite(db, table)


def _forget(db: Connection, person: str) -> bool:
    """Whether anything was kept of them."""
    changes = db.total_changes
    for statement in _FORGET:
        db.execute(statement, {"person": person})
    _forget_matches(db, person, None)
    return db.total_changes > changes


def _forget_matches(db: Connection, person: str, match_id: int | None) -> None:
    """Others keep a match that they share. The last member takes it with them."""
    values = {"person": person, "id": match_id}
    db.execute(
        "CREATE TEMP TABLE forgotten AS SELECT match_id AS id FROM members"
        " WHERE person = :person AND match_id = coalesce(:id, match_id)",
        values,
    )
    for statement in _FORGET_MATCHES:
        db.execute(statement, values)


def _rewrite(db: Connection, table: str) -> None:
    """Fill a table's pages afresh. SQLite erases a deleted row, but not copies that it moved."""
    db.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
    db.execute(f"DELETE FROM {table}")
    db.execute(f"INSERT INTO {table} SELECT * FROM kept")
    db.execute("DROP TABLE kept")
