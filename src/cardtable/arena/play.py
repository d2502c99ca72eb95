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
from cardtable.arena.sheet import Sheet
from cardtable.arena.tally import Tally
from cardtable.bots.levels import QUICK
from cardtable.errors import BadInput
from cardtable.hearts import View
from cardtable.runtime.text import printable
from cardtable.seats import BotFailure

BLOCK_DEALS = 50
"""So many deals may be played at once. Or, by a bot that remembers, in turn by one copy of it."""


@dataclass(frozen=True)
class Job:
    """What every chunk of one run has in common."""

    run: str
    """A name that no other run has, under which workers keep its bots."""
    folder: Path
    logged: bool
    is_tournament: bool
    """If so, what the bots print is thrown away, and programs start anew for each stretch."""
    is_long: bool
    """Whether the quick levels have so much to do that their kernels are worth loading."""


class Stretch(NamedTuple):
    """The rounds of a contest that have these numbers. Bots come to it with no memory."""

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

    @property
    def view(self) -> View | None:
        """What the bot had been asked."""
        return self.error.view if isinstance(self.error, BotFailure) else None

    @property
    def traceback(self) -> str | None:
        """That of a bot that raised an exception."""
        text = self.error.traceback if isinstance(self.error, BotFailure) else None
        return text and "\n".join(map(printable, text.splitlines()))


@dataclass
class Report:
    """The rounds of a stretch, up to the one in which a bot failed if one did."""

    names: tuple[str, str]
    tally: Tally = field(default_factory=Tally)
    log: list[str] = field(default_factory=list)
    seconds: float = 0.0
    fault: Fault | None = None
    remembers: bool = False
    """Whether a Python bot may have carried something from one move to the next."""


def play_chunk(job: Job, chunk: Chunk) -> list[Report]:
    """A report of each stretch."""
    with suppress(Dismissed):
        roster = roster_for(job.run, job.folder, quiet=job.is_tournament)
        roster.keep_only(chunk.kept)
        if job.is_long:
            QUICK.load_now()
        return [_play_stretch(stretch, roster, job) for stretch in chunk.stretches]
    return []


def _play_stretch(stretch: Stretch, roster: Roster, job: Job) -> Report:
    contest, numbers, at_once = stretch
    programs = [bot for bot in contest.bots if job.is_tournament and bot.is_program]
    roster.end(programs)  # Nothing tells what they remember.
    roster.forget(contest.bots)
    report, began = Report(contest.names), perf_counter()
    while numbers and not report.fault:
        tables = _Tables(contest, job.logged)
        try:
            sheets = tables.play(roster, numbers, at_once)
        except _Remembers:
            roster.forget(contest.bots)
            at_once = False
            continue
        except (BotFailure, BadInput) as error:
            if len(tables.rounds) <= 1:
                is_alone = not (programs or report.remembers)
                first = numbers.start if is_alone else stretch.numbers.start
                replay = replay_command(contest, range(first, numbers.start + 1))
                report.fault = Fault(tables.acting, error, replay)
            if job.is_tournament or len(tables.rounds) > 1:
                roster.end(contest.bots)  # The other too, for it is in the middle of a deal.
            at_once = False  # Playing them again, one by one, finds the first fault and its place.
            continue
        report.remembers = any(entrant.remembers for entrant in roster.running(contest.bots))
        for sheet in sheets:
            report.tally.add(sheet.tally())
            report.log += sheet.log()
        numbers = numbers[len(sheets) :]
    report.seconds = perf_counter() - began
    return report


class _Remembers(Exception):
    """A bot at many tables has changed, so one deal may have had a part in another."""


class _Tables:
    """Rounds of one contest that are played at the same time."""

    def __init__(self, contest: Contest, is_logged: bool) -> None:
        self.rounds: dict[int, Round] = {}
        """By number."""
        self.acting = FIRST
        """The side whose bot was the last to be started or asked."""
        self._contest, self._is_logged = contest, is_logged
        self._entrants: list[list[Entrant]] = []
        self._waiting: dict[tuple[int, int], dict[int, View]] = defaultdict(dict)
        """By side and seat, and then by number."""

    def play(self, roster: Roster, numbers: range, at_once: bool) -> list[Sheet]:
        """Play the first of these rounds, or as many of them as can be played together."""
        if self._contest.quick_sides == 2 and QUICK.is_loaded:
            from cardtable.arena.batch import play_rounds  # It loads Numba.

            return play_rounds(self._contest, numbers, self._is_logged)
        for side, bot in enumerate(self._contest.bots):
            self.acting = side
            self._entrants.append(roster.entrants(bot, self._contest))
        for number in numbers[: BLOCK_DEALS if at_once and self._all_can() else 1]:
            self.rounds[number] = Round(self._contest, number, self._is_logged)
            self._queue(number)
        while self._waiting:
            self._ask(*max(self._waiting, key=lambda key: len(self._waiting[key])))
        return [each.sheet for each in self.rounds.values()]

    def _all_can(self) -> bool:
        for side, seated in enumerate(self._entrants):
            self.acting = side
            if not all(entrant.can_play_many() for entrant in seated):
                return False
        return True

    def _queue(self, number: int) -> None:
        if asked := self.rounds[number].asks():
            side, view = asked
            self._waiting[side, view.seat][number] = view

    def _ask(self, side: int, seat: int) -> None:
        self.acting, views = side, self._waiting.pop((side, seat))
        entrant, first = self._entrants[side][seat], self.rounds[next(iter(views))]
        try:
            choices = entrant.choose([*views.values()], first.sheet.sides[side])
        except BotFailure as failure:
            failure.args = (f"in {first.place()}, {failure}",)
            raise
        if entrant.remembers and len(self.rounds) > 1:
            raise _Remembers
        for (number, view), cards in zip(views.items(), choices, strict=True):
            self.rounds[number].move(view, cards)
            self._queue(number)
