"""How each match went for its people, as ratings and records against friends need it."""

import json
from collections.abc import Collection
from functools import lru_cache
from sqlite3 import Row
from typing import NamedTuple

import msgspec
from msgspec import Struct

from cardtable.hearts import record
from cardtable.hearts.match import MatchState
from cardtable.store.database import Database
from cardtable.store.reads import rules_in
from cardtable.store.saved import Standing

_MATCHES = """
    WITH RECURSIVE circle (person) AS (
        SELECT value FROM json_each(?)
        UNION SELECT other.person FROM circle JOIN members USING (person)
        JOIN members AS other USING (match_id)
    )
    SELECT updated, rules, is_over, totals, finished_deals, deal,
        CASE WHEN opponents IN ('mixed', 'people') AND finished_deals THEN (
            SELECT json_group_array(DISTINCT json(seats)) FROM deals WHERE match_id = id
        ) ELSE '[' || seats || ']' END AS seatings,
        json_group_array(json_object(
            'person', person, 'seat', seat, 'name', name, 'standing', json(standing),
            'has_left', has_left, 'is_alone', NOT (assisted OR has_left OR stand_in_deal)
        )) AS entrants
    FROM circle CROSS JOIN members USING (person) CROSS JOIN matches ON id = match_id
    WHERE NOT practice AND daily IS NULL AND opponents NOT NULL AND (NOT finished_deals OR EXISTS (
        SELECT 1 FROM results AS first WHERE first.person = members.person
        AND first.match_id = id AND number = 1 AND first.seat = members.seat
    ))
    GROUP BY id ORDER BY updated, id
"""


class Entrant(Struct, frozen=True, gc=False):
    """A person who has played a match from its first deal."""

    person: str
    seat: int
    name: str
    has_left: bool
    is_alone: bool
    """Whether they have kept their seat, and had no help."""
    standing: Standing | None
    """When that ended, unless it was from the start."""


class Outcome(NamedTuple):
    """A match that has begun, and is neither practice nor a daily deal."""

    updated: float
    is_over: bool
    standing: Standing
    teams: tuple[tuple[int, ...], ...]
    seatings: tuple[tuple[str, ...], ...]
    """Each way in which the seats have been filled."""
    entrants: list[Entrant]


class Outcomes:
    """Nothing is kept for these but the matches themselves."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def around(self, people: Collection[str]) -> list[Outcome]:
        """Those of `people`, of all whom they have played, and so on outward. Oldest first."""
        with self._database.reading() as db:
            rows = db.execute(_MATCHES, (json.dumps(list(people)),)).fetchall()
        with self._database.checking():
            return list(map(_outcome, rows))


_ENTRANTS = msgspec.json.Decoder(list[Entrant], strict=False)
_TOTALS = msgspec.json.Decoder(tuple[int, ...])


def _outcome(row: Row) -> Outcome:
    updated, rules, is_over, totals, finished, deal, seatings, entrants = row
    standing = Standing(finished, _TOTALS.decode(totals))
    if deal:
        standing = _in_play(rules, deal, standing)
    return Outcome(updated, is_over, standing, *_table(rules, seatings), _ENTRANTS.decode(entrants))


@lru_cache(4096)
def _in_play(rules: str, deal: str, before: Standing) -> Standing:
    number = before.deal + 1
    return Standing.of(
        MatchState(record.read_deal(deal, rules_in(rules), number), number, before.totals)
    )


@lru_cache
def _table(
    rules: str, seatings: str
) -> tuple[tuple[tuple[int, ...], ...], tuple[tuple[str, ...], ...]]:
    seats = msgspec.json.decode(seatings, type=tuple[tuple[str, ...], ...])
    return tuple(sorted({rules_in(rules).team(seat) for seat in range(len(seats[0]))})), seats
