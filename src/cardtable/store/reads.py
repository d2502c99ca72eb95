"""A match from its rows. They are fetched in a transaction, and checked and replayed after it."""

import json
from collections.abc import Iterable
from functools import lru_cache
from sqlite3 import Connection, Row
from typing import Any, NamedTuple, Self, TypeVar

import msgspec

from cardtable.cards import Card
from cardtable.errors import BadInput, check_seed
from cardtable.hearts import Rules, record
from cardtable.hearts.match import MatchState
from cardtable.hearts.scoring import check_totals
from cardtable.seats import HUMAN
from cardtable.store.saved import NO_ROOM, FinishedDeal, Practice, Room, SavedMatch

LATEST_DEALS = 30
"""How many finished deals come with a match. Most matches have fewer."""

Kind = TypeVar("Kind")

_MATCH = """
    SELECT *, (SELECT hands FROM later_hands WHERE match_id = id) AS later_hands
    FROM matches LEFT JOIN rooms ON match_id = id
"""
_DEALS = """
    SELECT json_group_array(json_object(
        'result', json(result), 'moves', deal, 'seats', json(seats), 'people', json((
            SELECT json_group_array(
                json_object('person', person, 'seat', results.seat, 'had_stand_in', had_stand_in)
            ) FROM members CROSS JOIN results USING (person, match_id)
            WHERE match_id = run.match_id AND number = run.number
        ))
    )) FROM (
        SELECT * FROM deals WHERE match_id = ? AND number BETWEEN ? AND ? ORDER BY number
    ) AS run
"""


def fetch_deals(db: Connection, match_id: int | None, first: int, last: int) -> str:
    """Finished deals `first` to `last` of a match, for `finished_deals`."""
    return str(db.execute(_DEALS, (match_id, first, last)).fetchone()[0])


def finished_deals(fetched: str) -> tuple[FinishedDeal, ...]:
    """The deals, none of them replayed."""
    return msgspec.json.decode(fetched, type=tuple[FinishedDeal, ...], strict=False)


class MatchRows(NamedTuple):
    """A match with its room and its latest deals."""

    match: Row
    members: list[Row]
    requests: list[Row]
    deals: str

    @classmethod
    def fetch(cls, db: Connection, condition: str, *values: object) -> Self | None:
        """The match that meets a `condition`, if one does."""
        if not (match := db.execute(f"{_MATCH} WHERE {condition}", values).fetchone()):
            return None
        match_id, last = match["id"], match["finished_deals"]
        members = db.execute("SELECT * FROM members WHERE match_id = ? ORDER BY rank", (match_id,))
        asked = db.execute("SELECT * FROM requests WHERE code = ? ORDER BY rank", (match["code"],))
        deals = fetch_deals(db, match_id, last - LATEST_DEALS + 1, last)
        return cls(match, members.fetchall(), asked.fetchall(), deals)

    def saved(self) -> SavedMatch:
        """The match. Only its latest deal is replayed."""
        row, finished = dict(self.match), finished_deals(self.deals)
        if len(finished) != min(row["finished_deals"], LATEST_DEALS):
            raise BadInput("a deal is missing")
        parts = {
            "match": _state(row, finished),
            "seats": json.loads(row["seats"]),
            "members": list(map(dict, self.members)),
            "finished": finished,
            "room": self._room(),
        }
        saved = convert(row | parts, SavedMatch)
        if len(saved.seats) != saved.match.players or not saved.members:
            raise BadInput("the seats do not fit the match")
        if any(saved.seats[each.seat] != HUMAN for each in saved.seated):
            raise BadInput("a person has no seat")
        return saved

    def _room(self) -> Room:
        if not (code := self.match["code"]):
            return NO_ROOM
        requests = list(map(dict, self.requests))
        return convert(json.loads(self.match["state"]) | {"code": code, "requests": requests}, Room)


def convert(values: object, kind: type[Kind]) -> Kind:
    """Stored values as a `kind`, whose types they must fit."""
    return msgspec.convert(values, kind, strict=False)


@lru_cache
def rules_in(text: str) -> Rules:
    """The rules in a column of JSON."""
    return Rules.from_dict(msgspec.json.decode(text, type=dict[str, Any]))


def _state(row: dict[str, Any], finished: tuple[FinishedDeal, ...]) -> MatchState:
    rules, totals = rules_in(row["rules"]), tuple(json.loads(row["totals"]))
    if row["deal"] is None:
        state = finished[-1].replayed(rules)
    else:
        number = row["finished_deals"] + 1
        state = MatchState(record.read_deal(row["deal"], rules, number), number, totals)
    check_seed(row["seed"])
    check_totals(rules, state.players, totals)
    if state.totals != totals or (finished and finished[-1].result.totals != totals):
        raise BadInput("the deals do not add up to the totals")
    later = map(_hands, json.loads(row["later_hands"] or "[]"))
    kind = Practice if row["practice"] else MatchState
    return kind(state.deal, state.deal_number, state.earlier_totals, row["seed"], later)


def _hands(written: list[list[str]]) -> list[Iterable[Card]]:
    return [map(Card.parse, hand) for hand in written]
