"""What the coach found in a person's finished deals, and their answers to drills and puzzles."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import time
from typing import NamedTuple

from cardtable.store.database import Database
from cardtable.store.sql import insert

RECENT_DEALS = 200
"""Only so many of a person's latest deals are reviewed unasked."""
LEAST_DRILL = 1.0
"""A smaller loss, in classic points, is not worth practising."""

_WAITING = f"""
    SELECT match_id, number FROM (
        SELECT match_id, number, person FROM results JOIN matches ON id = match_id
        WHERE person = ? AND NOT practice AND NOT had_stand_in
        ORDER BY updated DESC, number DESC LIMIT {RECENT_DEALS}
    ) LEFT JOIN reviews USING (match_id, number, person) WHERE unit IS NULL
"""
_DRILLS = f"""
    SELECT id, match_id, number, decision, count(*) OVER () AS drills
    FROM reviews JOIN mistakes USING (match_id, number, person)
    WHERE person = :person AND NOT is_solved AND loss >= {LEAST_DRILL} * unit
        AND id = coalesce(:id, id) AND (:theme IS NULL OR theme = :theme)
    ORDER BY tried, loss / unit DESC LIMIT 1
"""


class Loss(NamedTuple):
    """A mistake: which of the seat's decisions in its deal, from 0, and what it cost."""

    decision: int
    kind: str
    loss: float
    theme: str | None = None


@dataclass(frozen=True)
class DealReview:
    """The figures of one seat's deal, in points above the table's average."""

    match_id: int
    number: int
    unit: float
    """How many of this deal's points make one point of the classic game."""
    dealt: float
    """What the cards promised, with the best play."""
    result: float
    mistakes: Sequence[Loss] = ()


class Drill(NamedTuple):
    """A mistake that has yet to be put right, and how many are `left`, this one included."""

    id: int
    match_id: int
    number: int
    decision: int
    left: int


class Reviews:
    """A person's rows go when the match leaves their history."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def waiting(self, person: str) -> list[tuple[int, int]]:
        """The match and the number of each recent deal that has no review, latest first."""
        with self._database.reading() as db:
            return [(row["match_id"], row["number"]) for row in db.execute(_WAITING, (person,))]

    def add(self, person: str, review: DealReview) -> None:
        """Keep a review, unless its deal has one or has been deleted meanwhile."""
        key = {"match_id": review.match_id, "number": review.number, "person": person}
        is_wanted = """
            SELECT 1 FROM results LEFT JOIN reviews USING (person, match_id, number)
            WHERE person = :person AND match_id = :match_id AND number = :number AND unit IS NULL
        """
        figures = {"unit": review.unit, "dealt": review.dealt, "result": review.result}
        with self._database.writing() as db:
            if db.execute(is_wanted, key).fetchone():
                insert(db, "reviews", key | figures)
                for mistake in review.mistakes:
                    insert(db, "mistakes", key | mistake._asdict())

    def all(self, person: str) -> list[DealReview]:
        """A person's reviews, oldest first."""
        deals = """
            SELECT match_id, number, unit, dealt, result FROM reviews
            WHERE person = ? ORDER BY match_id, number
        """
        mistakes = """
            SELECT match_id, number, decision, kind, loss, theme FROM mistakes WHERE person = ?
        """
        with self._database.reading() as db:
            losses: dict[tuple[int, int], list[Loss]] = {}
            for row in db.execute(mistakes, (person,)):
                losses.setdefault(row[:2], []).append(Loss(*row[2:]))
            rows = db.execute(deals, (person,))
            return [DealReview(**row, mistakes=losses.get(row[:2], ())) for row in rows]

    def drill(
        self, person: str, drill_id: int | None = None, theme: str | None = None
    ) -> Drill | None:
        """The drill with this id, or the next: the costliest new one, else the longest untried."""
        with self._database.reading() as db:
            row = db.execute(_DRILLS, {"person": person, "id": drill_id, "theme": theme}).fetchone()
            return Drill(*row) if row else None

    def mark(self, drill_id: int, *, is_solved: bool) -> None:
        """Note an answer. A wrong one sends the drill to the back of the queue."""
        with self._database.writing() as db:
            query = "UPDATE mistakes SET is_solved = ?, tried = ? WHERE id = ?"
            db.execute(query, (is_solved, time(), drill_id))

    def puzzles(self, person: str) -> dict[str, float | None]:
        """When a person last got each puzzle wrong, by its id. `None` if they have solved it."""
        query = "SELECT id, iif(is_solved, NULL, tried) FROM puzzles WHERE person = ?"
        with self._database.reading() as db:
            return dict(map(tuple, db.execute(query, (person,))))

    def mark_puzzle(self, person: str, puzzle: str, *, is_solved: bool) -> None:
        """Note an answer to a puzzle."""
        row = {"person": person, "id": puzzle, "tried": time(), "is_solved": is_solved}
        with self._database.writing() as db:
            insert(db, "puzzles", row, "REPLACE")
