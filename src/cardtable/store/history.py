"""A person's matches, a line for each."""

import json
from collections.abc import Mapping
from functools import lru_cache
from sqlite3 import Row
from typing import Annotated

from msgspec import Meta, Struct

from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.hearts.describe import rules_name
from cardtable.store.reads import convert, rules_in

_YEAR_3000 = 32_503_680_000

SUMMARIES = """
    SELECT id, address, CASE WHEN NOT has_left THEN code END AS code, updated, rules, seats, totals,
        finished_deals, is_over, practice, daily, seat, won, has_left,
        assisted OR stand_in_deal AS assisted,
        coalesce(json_extract(state, '$.in_lobby'), 0) AS in_lobby,
        (
            SELECT json_group_object(CAST(seat AS TEXT), name) FROM members
            WHERE match_id = id AND NOT has_left
        ) AS names
    FROM members JOIN matches ON id = members.match_id LEFT JOIN rooms ON rooms.match_id = id
"""


class Summary(Struct, frozen=True):
    """One line of a person's history."""

    id: int
    address: str
    code: str | None
    """Of its room, unless that has gone on to another match or the person has left."""
    updated: Annotated[float, Meta(ge=0, lt=_YEAR_3000)]
    """Seconds since 1970."""
    rules: str
    """Their name."""
    seats: tuple[str, ...]
    names: tuple[str, ...]
    members: int
    """How many people have a seat in it."""
    totals: tuple[int, ...]
    finished_deals: int
    is_over: bool
    in_lobby: bool
    assisted: bool
    practice: bool
    daily: str | None
    seat: int
    partner: int | None
    won: bool
    """Whether they won, alone or not."""
    has_left: bool


def to_summary(row: Row, own_names: Mapping[Rules, str]) -> Summary:
    """The line for a row of `SUMMARIES`, for a person who has their own names for some rules."""
    seats, names, totals = (json.loads(row[column]) for column in ("seats", "names", "totals"))
    if not 0 <= (seat := row["seat"]) < len(seats) == len(totals):
        raise BadInput("the seats and the totals do not fit")
    rules = rules_in(row["rules"])
    parts = {
        "rules": (own_names and own_names.get(rules)) or _name_of(row["rules"]),
        "seats": seats,
        "names": [names.get(str(at), "") for at in range(len(seats))],
        "members": len(names),
        "totals": totals,
        "partner": next((at for at in rules.team(seat) if at != seat), None),
    }
    return convert(dict(row) | parts, Summary)


@lru_cache
def _name_of(rules: str) -> str:
    return rules_name(rules_in(rules))
