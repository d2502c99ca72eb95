"""`cardtable review`: the decisions that cost the most."""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from cardtable.errors import BadInput, check_range, quote_path, saying_where
from cardtable.hearts.match import MatchState, states
from cardtable.hearts.record import MAX_BYTES, decode, match_from_record
from cardtable.seats import HUMAN
from cardtable.store import Store
from cardtable.store.record_file import record_texts

EXAMPLES = """\
Examples:

  cardtable review                       the match you played last
  cardtable review 3 --deal 2            the second deal of match 3
  cardtable review match.json --seat 2   HAND 2 in a record file
  cardtable review log.jsonl --line 40   one deal of an arena's log
  cardtable review --step --deal 2       card by card, with a graph
  cardtable review log.jsonl --json      every decision of a log, as data"""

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
    step: Annotated[bool, Option("--step", help="Step through a deal, card by card.")] = False,
    as_json: Annotated[
        bool, Option("--json", help="Print the figures of every decision, of a whole log too.")
    ] = False,
) -> None:
    """Show the decisions that cost the most, and what was better."""
    if step and as_json:
        raise BadInput("give --step or --json, not both")
    if source is None or _MATCH_ID.fullmatch(source):
        if line is not None:
            raise BadInput("--line is for an arena's log, not for a saved match")
        matches = iter([_from_store(source, seat, deal, is_finished=step)])
    else:
        matches = _from_file(Path(source), line, is_whole=as_json)
    if as_json:
        _print_json(matches, seat, deal)
    elif step:
        _step_through(next(matches), seat, deal)
    else:
        from cardtable.terminal.review import show_review

        played = next(matches)
        for turn, each in enumerate(_seats_to_review(played.seats, seat) or [0]):
            if turn:
                print()
            show_review(played.deals_of(each, deal, is_named=seat is not None), each, top)


class _Played(NamedTuple):
    """The deals of a match that may be reviewed, and who sat where."""

    deals: Sequence[MatchState]
    seats: Sequence[str]
    seats_by_deal: Mapping[int, Sequence[str]] = {}
    """Where that is known. A latecomer's seat was a bot's before."""
    line: int = 1

    def deals_of(self, seat: int, only: int | None, *, is_named: bool) -> list[MatchState]:
        """Deal `only`, or all. Unless the seat `is_named`, a person is not blamed for a bot."""
        if only is not None:
            check_range("the deal", only, 1, len(self.deals))
        deals = [each for each in self.deals if only in (None, each.deal_number)]
        if is_named or self.seats[seat] != HUMAN:
            return deals
        return [
            it for it in deals if self.seats_by_deal.get(it.deal_number, self.seats)[seat] == HUMAN
        ]


def _seats_to_review(seats: Sequence[str], hand: int | None) -> list[int]:
    if hand is None:
        return [seat for seat, who in enumerate(seats) if who == HUMAN]
    check_range("the seat", hand, 1, len(seats))
    return [hand - 1]


def _step_through(played: _Played, hand: int | None, number: int | None) -> None:
    from cardtable.terminal.sitting import step_through

    seat = next(iter(_seats_to_review(played.seats, hand)), 0)
    finished = [each for each in played.deals if each.deal.is_over]
    if not finished:
        raise BadInput("no deal has been finished yet")
    check_range("the finished deal", number := 1 if number is None else number, 1, len(finished))
    step_through(finished, played.seats, seat, number)


def _print_json(matches: Iterator[_Played], hand: int | None, number: int | None) -> None:
    """One object, with a line for each decision as it is judged, so that memory stays flat."""
    from cardtable.coach.decisions import decisions_in
    from cardtable.coach.mistakes import verdicts

    opening = separator = '{"decisions": ['
    for played in matches:
        for seat in _seats_to_review(played.seats, hand) or range(len(played.seats)):
            deals = played.deals_of(seat, number, is_named=hand is not None)
            for verdict in verdicts([each for deal in deals for each in decisions_in(deal, seat)]):
                row = {"line": played.line, "player": played.seats[seat]} | verdict.as_dict()
                print(separator, json.dumps(row), sep="\n", end="")
                separator = ","
    print(opening if separator == opening else "", "]}", sep="\n")


def _from_store(
    match_id: str | None, hand: int | None, number: int | None, *, is_finished: bool
) -> _Played:
    """A saved match. Its deal in play is open to a lone player's own seat, unless it is daily."""
    store = Store()
    saved = store.load(store.latest() if match_id is None else int(match_id))
    is_own = len(saved.people) == 1 and _seats_to_review(saved.seats, hand) == list(saved.people)
    is_open = is_own and not is_finished and not saved.daily
    match = store.deals.whole(saved)
    deals = list(
        states(match.deals[: None if is_open else saved.finished_count], match.starting_totals)
    )
    if len(deals) < len(match.deals) and (not deals or number == len(deals) + 1):
        raise BadInput(f"deal {len(deals) + 1} is still in play; review it once it is over")
    return _Played(
        deals, saved.seats, {it.result.number: it.seats for it in store.deals.all(saved)}
    )


def _from_file(path: Path, line: int | None, *, is_whole: bool) -> Iterator[_Played]:
    """A record; or one of a log's, in which blank lines do not count, or the whole log."""
    records, is_every = record_texts(path), is_whole and line is None
    for number, (where, text) in enumerate(records, start=1):
        if is_every or number == (line or 1) or len(text) > MAX_BYTES:
            with saying_where(where):
                match, seats = match_from_record(decode(text.encode()))
            if not is_whole and line is None and next(records, None):
                print("This is a log: reviewing line 1. For another, add --line N", file=sys.stderr)
            yield _Played(list(states(match.deals, match.starting_totals)), seats, line=number)
            if not is_every:
                return
    if not is_every:
        raise BadInput(f"there is no line {line}: {quote_path(path)} has {number:,}")
