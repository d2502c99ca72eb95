"""A saved match to and from the rows that hold it. What is read is checked, and never run."""

import json
from dataclasses import dataclass, fields
from sqlite3 import Row
from time import time
from typing import Annotated, Any

import msgspec

from cardtable.errors import BadInput
from cardtable.hearts import record
from cardtable.seats import HUMAN
from cardtable.store.saved import Room, SavedMatch
from cardtable.store.stats import tally

_JSON_COLUMNS = ("rules", "seats", "names", "tokens", "totals")
_YEAR_3000 = 32_503_680_000

Moment = Annotated[float, msgspec.Meta(ge=0, lt=_YEAR_3000)]
"""Seconds since 1970."""


@dataclass(frozen=True)
class Summary:
    """One line of the history."""

    id: int
    started: Moment
    updated: Moment
    seats: tuple[str, ...]
    names: tuple[str, ...]
    totals: tuple[int, ...]
    finished_deals: int
    is_over: bool
    won: bool
    """Whether the first person at the table won, alone or not."""
    assisted: bool
    practice: bool

    def __post_init__(self) -> None:
        if HUMAN not in self.seats or not len(self.seats) == len(self.names) == len(self.totals):
            raise BadInput("the seats, the names and the totals do not fit")


SUMMARY_COLUMNS = ", ".join(field.name for field in fields(Summary))


@dataclass(frozen=True)
class _Columns(Summary):
    revision: int
    rules: dict[str, Any]
    seed: int | None
    opponents: str | None
    room: str | None
    tokens: tuple[str, ...]
    in_lobby: bool


def to_row(saved: SavedMatch) -> dict[str, object]:
    """The columns of `matches`."""
    match, room = saved.match, saved.room
    row = tally(saved) | {
        "id": saved.id,
        "revision": saved.revision,
        "started": saved.started,
        "updated": time(),
        "rules": match.rules.as_dict(),
        "seats": saved.seats,
        "names": saved.names,
        "seed": match.seed,
        "opponents": saved.opponents,
        "assisted": saved.assisted,
        "practice": saved.practice,
        "room": room.code if room else None,
        "tokens": room.tokens if room else (),
        "in_lobby": room.in_lobby if room else False,
        "is_over": match.is_over,
        "totals": match.totals,
    }
    return row | {column: json.dumps(row[column]) for column in _JSON_COLUMNS}


def to_summary(row: Row) -> Summary:
    """The line of the history for a row of `matches`."""
    return msgspec.convert(_decoded(row), Summary, strict=False)


def from_rows(row: Row, deal_rows: list[Row]) -> SavedMatch:
    """The match in a row of `matches` and its rows of `deals`, replayed through the rules."""
    columns = msgspec.convert(_decoded(row), _Columns, strict=False)
    written = [json.loads(deal_row["deal"]) for deal_row in deal_rows]
    header = {"format": record.FORMAT, "version": record.VERSION, "rules": columns.rules}
    deals, _ = record.from_record(header | {"deals": written})
    saved = SavedMatch(
        match=record.replay_match(deals, columns.seed),
        seats=columns.seats,
        names=columns.names,
        opponents=columns.opponents,
        assisted=columns.assisted,
        practice=columns.practice,
        room=Room(columns.room, columns.tokens, columns.in_lobby) if columns.room else None,
        started=columns.started,
        id=columns.id,
        revision=columns.revision,
    )
    if (saved.match.totals, len(saved.finished_deals)) != (columns.totals, columns.finished_deals):
        raise BadInput("the deals do not add up to the totals")
    if saved.room and len(saved.room.tokens) != len(saved.seats):
        raise BadInput("the tokens do not fit the seats")
    return saved


def _decoded(row: Row) -> dict[str, Any]:
    columns = zip(row.keys(), row, strict=True)
    return {name: json.loads(value) if name in _JSON_COLUMNS else value for name, value in columns}
