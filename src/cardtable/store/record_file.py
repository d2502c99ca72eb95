"""Records in files: one that fills its file, or a log with one on each line."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from cardtable.errors import BadInput, quote_path, saying_where
from cardtable.hearts import Match
from cardtable.hearts.pbn import check_pbn_players, to_pbn
from cardtable.hearts.record import MAX_BYTES, decode, match_from_record, to_record
from cardtable.runtime.arguments import check_type
from cardtable.runtime.files import open_text, user_path
from cardtable.store.files import check_writable, write_file

_WHAT = "the record"


def check_record_path(path: Path, players: int) -> None:
    """Raise `BadInput` now if `write_record` could not write to `path`. Changes nothing."""
    check_writable(path, _WHAT)
    if _is_pbn(path):
        with saying_where(quote_path(path)):
            check_pbn_players(players)


def write_record(match: Match, path: str | PathLike[str], seats: Sequence[str] = ()) -> None:
    """Write the record of `match`, finished or not. `seats` says who sat where.

    A `.pbn` file gets only the hands as dealt. If writing fails, an earlier file is as it was.
    """
    check_type("match", match, Match, "a Match")
    check_record_path(file := user_path(path), match.players)
    if _is_pbn(file):
        text = to_pbn(deal.dealt for deal in match.deals)
    else:
        record = to_record(match.deals, seats, match.starting_totals)
        text = json.dumps(record, separators=(",", ":")) + "\n"
    write_file(file, text, _WHAT)


def read_records(path: str | PathLike[str]) -> Iterator[Match]:
    """The `Match` in a record, or each in a log, one at a time. Every move is checked."""
    for where, text in record_texts(user_path(path)):
        with saying_where(where):
            match, _ = match_from_record(decode(text.encode()))
        yield match


def record_texts(path: Path) -> Iterator[tuple[str, str]]:
    """Each record's place, for errors, and its text. Of one past the limit, enough to refuse it."""
    name = quote_path(path)
    with open_text(path) as file:
        lines = enumerate(iter(partial(file.readline, MAX_BYTES + 1), ""), start=1)
        filled = (
            (f"{name}, line {number}", line)
            for number, line in lines
            if line.strip() or len(line) > MAX_BYTES
        )
        where, first = next(filled, (name, ""))
        if _is_whole(first):
            yield where, first
            yield from filled
        else:
            yield name, first + file.read(MAX_BYTES + 1)


def _is_whole(line: str) -> bool:
    try:
        decode(line.encode())
    except BadInput:
        return False
    return True


def _is_pbn(path: Path) -> bool:
    return path.suffix.lower() == ".pbn"
