"""The daily deal's secret, and each person's one attempt at each day's deal."""

import secrets
from typing import NamedTuple

from cardtable.store.database import Database

SECRET_BYTES = 32

_ATTEMPTS = """
    SELECT day, person, coalesce(people.name, ''), matches.id, address, code, score
    FROM attempts LEFT JOIN people ON people.id = person
    LEFT JOIN matches ON matches.id = attempts.match_id LEFT JOIN rooms USING (match_id)
"""


class Attempt(NamedTuple):
    """A person's go at one day's deal. It outlasts its match, so deleting that gives no other."""

    day: str
    person: str
    name: str
    match_id: int | None
    """This and the next two are `None` once the match has been deleted."""
    address: str | None
    code: str | None
    score: int | None
    """`None` until the deal is over."""


class Dailies:
    """A day is written as 2031-12-25. An attempt is written with its match."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def secret(self) -> bytes:
        """What every day's cards come from. It is made at the first call, and never shown."""
        with self._database.writing() as db:
            fresh = secrets.token_bytes(SECRET_BYTES)
            db.execute("INSERT OR IGNORE INTO secrets VALUES ('daily', ?)", (fresh,))
            return bytes(db.execute("SELECT value FROM secrets WHERE name = 'daily'").fetchone()[0])

    def attempt(self, day: str, person: str) -> Attempt | None:
        """A person's attempt, if they have begun one."""
        with self._database.reading() as db:
            row = db.execute(f"{_ATTEMPTS} WHERE day = ? AND person = ?", (day, person)).fetchone()
            return Attempt(*row) if row else None

    def finished(self, day: str) -> list[Attempt]:
        """Everyone's finished attempts: the lowest score first, and among equals the earliest."""
        query = f"{_ATTEMPTS} WHERE day = ? AND score NOT NULL ORDER BY score, match_id"
        with self._database.reading() as db:
            return [Attempt(*row) for row in db.execute(query, (day,))]

    def days_finished(self, person: str) -> set[str]:
        """The days whose deals a person has played to the end."""
        query = "SELECT day FROM attempts WHERE person = ? AND score NOT NULL"
        with self._database.reading() as db:
            return {day for (day,) in db.execute(query, (person,))}

    def expert_score(self, day: str) -> int | None:
        """What `expert` scored with that day's cards, if it has played them."""
        with self._database.reading() as db:
            row = db.execute("SELECT score FROM expert_scores WHERE day = ?", (day,)).fetchone()
            return int(row["score"]) if row else None

    def keep_expert_score(self, day: str, score: int) -> int:
        """Store it, unless another process was quicker. Return the one that stands."""
        with self._database.writing() as db:
            db.execute("INSERT OR IGNORE INTO expert_scores VALUES (?, ?)", (day, score))
            query = "SELECT score FROM expert_scores WHERE day = ?"
            return int(db.execute(query, (day,)).fetchone()["score"])
