"""`cardtable review`: the decisions that cost the most."""

import json
import re
import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option

from cardtable.errors import BadInput, check_range, quote, quote_path, saying_where
from cardtable.hearts.match import MatchState, states
from cardtable.hearts.record import MAX_BYTES, decode, match_from_record
from cardtable.runtime.version import this_version
from cardtable.seats import HUMAN
from cardtable.store import Store
from cardtable.store.record_file import record_texts

EXAMPLES = """\
Examples:

  cardtable review                       the match you played last
  cardtable review 3 --deal 2            the second deal of match 3
  cardtable review match.json --seat 2   HAND 2 in a record file
  cardtable review log.jsonl --line 40   one deal of an arena's log
  cardtable review log.jsonl --player A  the seats of entry A in a whole log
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
    player: Annotated[
        str | None, Option(metavar="NAME", help="Review the seats of this entry or level alone.")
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
    if player is not None and seat is not None:
        raise BadInput("give --player or --seat, not both")
    if source is None or _MATCH_ID.fullmatch(source):
        if line is not None:
            raise BadInput("--line is for an arena's log, not for a saved match")
        matches = iter([_from_store(source, seat, deal, is_finished=step or player is not None)])
    elif player is not None and line is None and deal is None and not (as_json or step):
        _review_throughout(Path(source), player, top)
        return
    else:
        matches = _from_file(Path(source), line, is_whole=as_json or player is not None)
    chosen = _Seats(seat, player)
    if player is not None:
        matches = _with_player(matches, player)
    if as_json:
        _print_json(matches, chosen, deal)
    elif step:
        _step_through(next(matches), chosen, deal)
    else:
        from cardtable.terminal.review import show_review

        played = next(matches)
        for turn, each in enumerate(chosen.among(played.seats) or [0]):
            if turn:
                print()
            show_review(played.deals_of(each, deal, is_named=chosen.are_named), each, top)


class _Seats(NamedTuple):
    """Those that were asked for: one `hand`, those of one `player`, or else the people's."""

    hand: int | None
    player: str | None = None

    @property
    def are_named(self) -> bool:
        return self.hand is not None or self.player is not None

    def among(self, seats: Sequence[str]) -> list[int]:
        if self.hand is None:
            name = _spelled(HUMAN if self.player is None else self.player, seats)
            return [seat for seat, who in enumerate(seats) if who == name]
        check_range("the seat", self.hand, 1, len(seats))
        return [self.hand - 1]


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


def _spelled(name: str, names: Collection[str]) -> str | None:
    """The one of `names` that was meant, though its case be another."""
    alike = (each for each in names if each.casefold() == name.strip().casefold())
    return name if name in names else next(alike, None)


def _absent(player: str, names: Collection[str]) -> BadInput:
    return BadInput(
        f"no seat there is {quote(player)}; the players are {quote(sorted(names), 400)}"
    )


def _with_player(matches: Iterator[_Played], player: str) -> Iterator[_Played]:
    names: set[str] = set()
    for played in matches:
        names.update(played.seats)
        if _spelled(player, played.seats) is not None:
            yield played
    if _spelled(player, names) is None:
        raise _absent(player, names)


def _review_throughout(log: Path, player: str, top: int) -> None:
    from cardtable.study.feedback.hands import sample_log
    from cardtable.terminal.player_review import show_player_review

    samples = sample_log(log)
    if (name := _spelled(player, samples)) is None:
        raise _absent(player, samples)
    show_player_review(name, samples[name], top)


def _step_through(played: _Played, chosen: _Seats, number: int | None) -> None:
    from cardtable.terminal.sitting import step_through

    seat = next(iter(chosen.among(played.seats)), 0)
    finished = [each for each in played.deals if each.deal.is_over]
    if not finished:
        raise BadInput("no deal has been finished yet")
    check_range("the finished deal", number := 1 if number is None else number, 1, len(finished))
    step_through(finished, played.seats, seat, number)


def _print_json(matches: Iterator[_Played], chosen: _Seats, number: int | None) -> None:
    """One object, with a line for each decision as it is judged, so that memory stays flat."""
    from cardtable.coach.decisions import decisions_in
    from cardtable.coach.mistakes import verdicts

    first = next(matches)
    made_by = {"rules": first.deals[0].rules.as_dict(), "version": this_version()}
    opening = separator = json.dumps(made_by)[:-1] + ', "decisions": ['
    for played in chain([first], matches):
        for seat in chosen.among(played.seats) or range(len(played.seats)):
            deals = played.deals_of(seat, number, is_named=chosen.are_named)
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
    is_own = len(saved.people) == 1 and _Seats(hand).among(saved.seats) == list(saved.people)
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
