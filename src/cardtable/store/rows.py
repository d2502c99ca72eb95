"""A saved match to and from the rows that hold it. What is read is checked, and never run."""

import json
from dataclasses import dataclass
from sqlite3 import Connection, Row
from time import time
from typing import Annotated, Any

import msgspec

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.hearts import record
from cardtable.hearts.match import Match
from cardtable.seats import HUMAN
from cardtable.store.saved import Latecomer, Member, SavedMatch
from cardtable.store.sql import insert, update
from cardtable.store.stats import tally

_JSON_COLUMNS = {
    "rules",
    "seats",
    "names",
    "latecomers",
    "totals",
    "later_hands",
    "starting_totals",
}
_YEAR_3000 = 32_503_680_000

Moment = Annotated[float, msgspec.Meta(ge=0, lt=_YEAR_3000)]
"""Seconds since 1970."""

SUMMARIES = """
    SELECT id, code, started, updated, seats, names, totals, finished_deals, is_over, in_lobby,
        practice, daily, seat, won, assisted OR had_stand_in AS assisted,
        CASE WHEN json_extract(rules, '$.partners') THEN (seat + 2) % 4 END AS partner,
        (SELECT count(*) FROM members WHERE match_id = id) AS members
    FROM matches JOIN members ON match_id = id
"""


@dataclass(frozen=True)
class _Outline:
    id: int
    code: str
    started: Moment
    updated: Moment
    seats: tuple[str, ...]
    names: tuple[str, ...]
    totals: tuple[int, ...]
    finished_deals: int
    is_over: bool
    in_lobby: bool
    assisted: bool
    practice: bool
    daily: str | None

    def __post_init__(self) -> None:
        if not len(self.seats) == len(self.names) == len(self.totals):
            raise BadInput("the seats, the names and the totals do not fit")

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < len(self.seats) or self.seats[seat] != HUMAN:
            raise BadInput("a person has no seat")


@dataclass(frozen=True)
class Summary(_Outline):
    """One line of a person's history."""

    seat: int
    partner: int | None
    won: bool
    """Whether they won, alone or not."""
    members: int
    """How many people have the match in their history."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self.check_seat(self.seat)


@dataclass(frozen=True)
class _Columns(_Outline):
    revision: int
    rules: dict[str, Any]
    seed: int | None
    opponents: str | None
    clock: int
    latecomers: tuple[Latecomer, ...]
    later_hands: tuple[list[list[str]], ...] = ()
    starting_totals: tuple[int, ...] = ()


def to_summary(row: Row) -> Summary:
    """The line of the history for a row of `SUMMARIES`."""
    return msgspec.convert(_decoded(row), Summary, strict=False)


def read_match(db: Connection, match_id: int) -> SavedMatch:
    """A match that is known to be there, replayed through the rules."""

    def rows(table: str, order: str) -> list[Row]:
        query = f"SELECT * FROM {table} WHERE match_id = ? ORDER BY {order}"
        return db.execute(query, (match_id,)).fetchall()

    query = "SELECT * FROM matches LEFT JOIN setups ON match_id = id WHERE id = ?"
    row = db.execute(query, (match_id,)).fetchone()
    columns = msgspec.convert(_decoded(row), _Columns, strict=False)
    members = [msgspec.convert(dict(row), Member, strict=False) for row in rows("members", "rank")]
    if not members:
        raise BadInput("a match belongs to nobody")
    for member in members:
        columns.check_seat(member.seat)
    return SavedMatch(
        match=_replayed(columns, [json.loads(row["deal"]) for row in rows("deals", "number")]),
        seats=columns.seats,
        names=columns.names,
        members=tuple(members),
        opponents=columns.opponents,
        assisted=columns.assisted,
        practice=columns.practice,
        daily=columns.daily,
        code=columns.code,
        in_lobby=columns.in_lobby,
        clock=columns.clock,
        latecomers=columns.latecomers,
        started=columns.started,
        id=columns.id,
        revision=columns.revision,
    )


def write_match(db: Connection, saved: SavedMatch) -> int | None:
    """Write what may have changed in a match, or all of one that has no id. Return its id."""
    if match_id := saved.id:
        update(db, "matches", match_id, _match_row(saved))
    else:
        match_id = insert(db, "matches", _match_row(saved))
        _write_setup(db, match_id, saved.match)
    _write_members(db, match_id, saved)
    _write_deals(db, match_id, saved.match)
    return match_id


def write_move(db: Connection, before: SavedMatch, saved: SavedMatch) -> bool:
    """Write the next revision, if the rows hold `before` and only its unfinished deal has changed.

    Return whether that was so.
    """
    old, new = before.match, saved.match
    is_same_deal = old.deal.dealt is new.deal.dealt and not (old.deal.is_over or new.deal.is_over)
    if not is_same_deal or vars(before) | {"match": new} != vars(saved):
        return False
    query = (
        "UPDATE matches SET revision = revision + 1, updated = ?"
        " WHERE id = ? AND revision = ? AND started = ?"
    )
    if not db.execute(query, (time(), saved.id, saved.revision, saved.started)).rowcount:
        return False
    _write_deal(db, saved.id, len(new.deals), record.deal_record(new.deal, None))
    return True


def _replayed(columns: _Columns, deals: list[object]) -> Match:
    content = {
        "format": record.FORMAT,
        "version": record.VERSION,
        "rules": columns.rules,
        "starting_totals": columns.starting_totals,
        "deals": deals,
    }
    later = [[map(Card.parse, hand) for hand in hands] for hands in columns.later_hands]
    match, _ = record.match_from_record(content, seed=columns.seed, later_hands=later)
    if (match.totals, len(match.sheet)) != (columns.totals, columns.finished_deals):
        raise BadInput("the deals do not add up to the totals")
    return match


def _match_row(saved: SavedMatch) -> dict[str, object]:
    match = saved.match
    return _encoded(
        revision=saved.revision,
        started=saved.started,
        updated=time(),
        rules=match.rules.as_dict(),
        seats=saved.seats,
        names=saved.names,
        seed=match.seed,
        opponents=saved.opponents,
        assisted=saved.assisted,
        practice=saved.practice,
        daily=saved.daily,
        code=saved.code,
        in_lobby=saved.in_lobby,
        clock=saved.clock,
        latecomers=list(map(vars, saved.latecomers)),
        is_over=match.is_over,
        totals=match.totals,
        finished_deals=len(match.sheet),
    )


def _write_setup(db: Connection, match_id: int | None, match: Match) -> None:
    if match.later_hands or any(match.starting_totals):
        later = [list(map(record.codes, hands)) for hands in match.later_hands]
        row = _encoded(match_id=match_id, later_hands=later, starting_totals=match.starting_totals)
        insert(db, "setups", row)


def _write_members(db: Connection, match_id: int | None, saved: SavedMatch) -> None:
    """Most moves change none of these rows, and a page that is not written needs no sync."""
    rows = [
        {"match_id": match_id, "rank": rank} | vars(member) | tally(saved.match, member)
        for rank, member in enumerate(saved.members)
    ]
    stored = db.execute("SELECT * FROM members WHERE match_id = ? ORDER BY rank", (match_id,))
    if rows != list(map(dict, stored)):
        db.execute("DELETE FROM members WHERE match_id = ?", (match_id,))
        for row in rows:
            insert(db, "members", row)


def _write_deals(db: Connection, match_id: int | None, match: Match) -> None:
    """Write the last deal that is stored, and any after it. Earlier ones never change."""
    query = "SELECT coalesce(max(number), 1) FROM deals WHERE match_id = ?"
    first, sheet = db.execute(query, (match_id,)).fetchone()[0], match.sheet
    for number, deal in enumerate(match.deals[first - 1 :], start=first):
        scores = sheet[number - 1].scores if deal.is_over else None
        _write_deal(db, match_id, number, record.deal_record(deal, scores))


def _write_deal(db: Connection, match_id: int | None, number: int, deal: object) -> None:
    """In place, where a `REPLACE` would move the row and write two more pages."""
    query = (
        "INSERT INTO deals VALUES (?, ?, ?)"
        " ON CONFLICT (match_id, number) DO UPDATE SET deal = excluded.deal"
    )
    db.execute(query, (match_id, number, msgspec.json.encode(deal).decode()))


def _encoded(**row: object) -> dict[str, object]:
    return row | {column: json.dumps(row[column]) for column in _JSON_COLUMNS & row.keys()}


def _decoded(row: Row) -> dict[str, Any]:
    columns = dict(row)
    return columns | {
        name: json.loads(columns[name] or "[]") for name in _JSON_COLUMNS & columns.keys()
    }
