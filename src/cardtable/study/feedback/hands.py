"""A fair sample of each player's hands, from a log of any length."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from cardtable.coach.decisions import Decision, decisions
from cardtable.errors import saying_where
from cardtable.hearts.record import decode, match_from_record
from cardtable.store.record_file import record_texts

LINES_KEPT = 150


class _Seats(msgspec.Struct):
    seats: list[Any] = []


class Line(NamedTuple):
    """A record of a log. Its `number` counts from 1, and its `place` is for an error."""

    number: int
    place: str
    text: str


@dataclass
class Sample:
    """Some of the `lines` at which a player sat, each as likely as any other."""

    lines: list[Line] = field(default_factory=list)
    of_lines: int = 0

    def hands(self, name: str) -> Iterator[tuple[int, list[Decision]]]:
        """For each deal in each of the player's seats, the line's number and the decisions."""
        for number, place, text in sorted(self.lines):
            with saying_where(place):
                match, seats = match_from_record(decode(text.encode()))
            for seat in (seat for seat, who in enumerate(seats) if who == name):
                for deal in range(1, len(match.deals) + 1):
                    yield number, list(decisions(match.deals, seat, deal, match.starting_totals))


def sample_log(log: Path, left_out: Collection[str] = ()) -> dict[str, Sample]:
    """Each player's sample, by name. A line at which one of those `left_out` sat is passed over."""
    samples: dict[str, Sample] = defaultdict(Sample)
    rng = Random(0)
    for number, (place, text) in enumerate(record_texts(log), start=1):
        names = _names(place, text)
        for name in () if any(name in left_out for name in names) else names:
            sample = samples[name]
            sample.of_lines += 1
            if len(sample.lines) < LINES_KEPT:
                sample.lines.append(Line(number, place, text))
            elif (at := rng.randrange(sample.of_lines)) < LINES_KEPT:
                sample.lines[at] = Line(number, place, text)
    return dict(samples)


def _names(place: str, text: str) -> list[str]:
    try:
        seats = msgspec.json.decode(text, type=_Seats).seats
    except (msgspec.DecodeError, RecursionError):
        with saying_where(place):  # The whole reader says what is wrong.
            _, seats = match_from_record(decode(text.encode()))
    return list(dict.fromkeys(name for name in seats if isinstance(name, str)))
