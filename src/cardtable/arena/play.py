"""What a worker does: it plays a chunk of rounds, and reports."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from cardtable.arena.contest import FIRST, Contest
from cardtable.arena.replay import replay_command
from cardtable.arena.roster import Dismissed, Entrant, Roster, roster_for
from cardtable.arena.round import Round
from cardtable.arena.tally import Tally
from cardtable.errors import BadInput
from cardtable.hearts import View
from cardtable.seats import BotFailure


@dataclass(frozen=True)
class Job:
    """What every chunk of one run has in common."""

    run: str
    """A name that no other run has, under which workers keep its bots."""
    folder: Path
    logged: bool
    is_tournament: bool
    """If so, what the bots print is thrown away, and play goes on after a fault."""


class Stretch(NamedTuple):
    """The rounds of a contest that have these numbers."""

    contest: Contest
    numbers: range
    at_once: bool = False
    """Whether to play each at a table of its own, all at once, if both bots can.

    Waking a bot's process takes twice as long as a simple move, and this wakes it once for many.
    """


class Chunk(NamedTuple):
    """What a worker is given at a time."""

    stretches: list[Stretch]
    kept: set[str]
    """The keys of the bots that are worth keeping. The worker ends any others that it has."""


class Fault(NamedTuple):
    """What the bot on one side did wrong. One that cannot be found is bad input."""

    side: int
    error: BotFailure | BadInput
    replay: str

    def __str__(self) -> str:
        return f"{self.error}. To replay it: {self.replay}"


@dataclass
class Report:
    """The rounds of a stretch, up to the one in which a bot failed if one did."""

    names: tuple[str, str]
    tally: Tally = field(default_factory=Tally)
    log: list[str] = field(default_factory=list)
    seconds: float = 0.0
    fault: Fault | None = None


def play_chunk(job: Job, chunk: Chunk) -> list[Report]:
    """A report of each stretch."""
    with suppress(Dismissed):
        roster = roster_for(job.run, job.folder, quiet=job.is_tournament)
        roster.keep_only(chunk.kept)
        return [_play_stretch(stretch, roster, job) for stretch in chunk.stretches]
    return []


def _play_stretch(stretch: Stretch, roster: Roster, job: Job) -> Report:
    contest, numbers, at_once = stretch
    report, began = Report(contest.names), perf_counter()
    while numbers and not report.fault:
        tables = _Tables(contest)
        try:
            tables.play(roster, numbers if at_once else numbers[:1])
        except (BotFailure, BadInput) as error:
            if job.is_tournament:
                roster.end(contest.bots)  # The other too, for it is in the middle of a deal.
            if len(tables.rounds) <= 1:
                report.fault = Fault(tables.acting, error, replay_command(contest, numbers[:1]))
            at_once = False  # Playing them again, one by one, finds the first fault and its place.
            continue
        for played in tables.rounds:
            report.tally.add(played.tally())
            report.log += played.log() if job.logged else ()
        numbers = numbers[len(tables.rounds) :]
    report.seconds = perf_counter() - began
    return report


class _Tables:
    """Rounds of one contest that are played at the same time."""

    def __init__(self, contest: Contest) -> None:
        self.rounds: list[Round] = []
        self.acting = FIRST
        """The side whose bot was the last to be started or asked."""
        self._contest = contest
        self._entrants: list[list[Entrant]] = []
        self._waiting: dict[tuple[int, int], dict[int, View]] = defaultdict(dict)
        """By side and seat, and then by table."""

    def play(self, roster: Roster, numbers: range) -> None:
        """Play these rounds, or only the first if a bot cannot be at many tables."""
        for side, bot in enumerate(self._contest.bots):
            self.acting = side
            self._entrants.append(roster.entrants(bot, self._contest))
        for table, number in enumerate(numbers if numbers[1:] and self._all_can() else numbers[:1]):
            self.rounds.append(Round(self._contest, number))
            self._queue(table)
        while self._waiting:
            self._ask(*max(self._waiting, key=lambda key: len(self._waiting[key])))

    def _all_can(self) -> bool:
        for side, seated in enumerate(self._entrants):
            self.acting = side
            if not all(entrant.can_play_many() for entrant in seated):
                return False
        return True

    def _queue(self, table: int) -> None:
        if asked := self.rounds[table].asks():
            side, view = asked
            self._waiting[side, view.seat][table] = view

    def _ask(self, side: int, seat: int) -> None:
        self.acting, views = side, self._waiting.pop((side, seat))
        first = self.rounds[next(iter(views))]
        try:
            choices = self._entrants[side][seat].choose(views, first.sides[side])
        except BotFailure as failure:
            raise BotFailure(f"in {first.place()}, {failure}") from None
        for (table, view), cards in zip(views.items(), choices, strict=True):
            self.rounds[table].move(view, cards)
            self._queue(table)
