"""`cardtable review`: the decisions that cost the most."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from cardtable.errors import BadInput, check_range, quote_path, saying_where
from cardtable.hearts import Deal
from cardtable.hearts.record import MAX_BYTES, parse_record
from cardtable.seats import HUMAN
from cardtable.store import Store
from cardtable.store.record_file import record_texts

EXAMPLES = """\
Examples:

  cardtable review                       the match you played last
  cardtable review 3 --deal 2            the second deal of match 3
  cardtable review match.json --seat 2   HAND 2 in a record file
  cardtable review log.jsonl --line 40   one deal of an arena's log"""

_MATCH_ID = re.compile(r"\s*\d{1,40}\s*")


def review(
    source: Annotated[
        str | None,
        Argument(metavar="ID|FILE", help="A saved match or a record (the last match)."),
    ] = None,
    deal: Annotated[int | None, Option(metavar="N", help="Only this deal, from 1.")] = None,
    seat: Annotated[
        int | None, Option(metavar="N", help="Review HAND N (each person's, or HAND 1).")
    ] = None,
    top: Annotated[int, Option(metavar="N", min=1, help="How many mistakes to show.")] = 5,
    line: Annotated[
        int | None, Option(metavar="N", min=1, help="Which line of an arena's log (1).")
    ] = None,
) -> None:
    """Show the decisions that cost the most, and what was better."""
    from cardtable.terminal.review import show_review

    if source is None or _MATCH_ID.fullmatch(source):
        if line is not None:
            raise BadInput("--line is for an arena's log, not for a saved match")
        deals, seats = _from_store(source, seat, deal)
    else:
        deals, seats = _from_file(Path(source), line)
    for turn, each in enumerate(_seats_to_review(seats, seat)):
        if turn:
            print()
        show_review(deals, each, deal, top)


def _seats_to_review(seats: Sequence[str], hand: int | None) -> list[int]:
    if hand is None:
        return [seat for seat, who in enumerate(seats) if who == HUMAN] or [0]
    check_range("the seat", hand, 1, len(seats))
    return [hand - 1]


def _from_store(
    match_id: str | None, hand: int | None, number: int | None
) -> tuple[list[Deal], Sequence[str]]:
    """A saved match. Its deal in play is open only to a lone player, for their own seat."""
    store = Store()
    saved = store.load(store.latest() if match_id is None else int(match_id))
    if len(saved.people) == 1 and _seats_to_review(saved.seats, hand) == list(saved.people):
        return saved.match.deals, saved.seats
    deals = saved.finished_deals
    if not saved.match.deal.is_over and (not deals or number == len(deals) + 1):
        raise BadInput(f"deal {len(deals) + 1} is still in play; review it once it is over")
    return deals, saved.seats


def _from_file(path: Path, line: int | None) -> tuple[list[Deal], Sequence[str]]:
    """A record, or one of a log's, in which blank lines do not count."""
    records = record_texts(path)
    for number, (where, text) in enumerate(records, start=1):
        if number == (line or 1) or len(text) > MAX_BYTES:
            with saying_where(where):
                found = parse_record(text.encode())
            if line is None and next(records, None):
                print("This is a log: reviewing line 1. For another, add --line N", file=sys.stderr)
            return found
    raise BadInput(f"there is no line {line}: {quote_path(path)} has {number:,}")
