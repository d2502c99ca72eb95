"""What a worker does: it plays a chunk of rounds, and reports."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from cardtable.arena.contest import Contest, Seating
from cardtable.arena.replay import replay_command
from cardtable.arena.roster import Dismissed, Entrant, Roster, roster_for
from cardtable.arena.tally import Side, Tally
from cardtable.errors import BadInput
from cardtable.hearts import Deal, Match
from cardtable.hearts.record import to_record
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
        reports = []
        for contest, numbers in chunk.stretches:
            reports.append(_play_stretch(contest, numbers, roster, job.logged))
            if reports[-1].fault and job.is_tournament:
                # The other bot goes too, for it was left in the middle of a deal.
                roster.keep_only(chunk.kept - {bot.key for bot in contest.bots})
        return reports
    return []


def _play_stretch(contest: Contest, numbers: range, roster: Roster, logged: bool) -> Report:
    report, began = Report(contest.names), perf_counter()
    for number in numbers:
        played = _Round(contest, number)
        try:
            report.tally.add(played.play(roster))
        except (BotFailure, BadInput) as error:
            report.fault = Fault(played.acting, error, replay_command(contest, number))
            break
        if logged:
            report.log += played.log()
    report.seconds = perf_counter() - began
    return report


class _Round:
    """One deal or one match, in each of its seatings."""

    def __init__(self, contest: Contest, number: int) -> None:
        self.acting = 0
        """The side whose bot was the last to be started or asked."""
        self._contest = contest
        self._number = number
        self._entrants: list[list[Entrant]] = []
        self._sides = Side(), Side()
        self._played: list[tuple[Deal, Seating, tuple[int, ...]]] = []

    def play(self, roster: Roster) -> Tally:
        for side, bot in enumerate(self._contest.bots):
            self.acting = side
            self._entrants.append(roster.entrants(bot, self._contest))
        start = self._contest.start(self._number)
        for seating in self._contest.seatings(self._number):
            match = start.copy()
            self._play_deal(match, seating)
            if self._contest.whole_matches:
                self._finish_match(match, seating)
        return Tally.of_round(self._contest, *self._sides)

    def log(self) -> list[str]:
        """A line for each play of a deal."""
        names = self._contest.names
        return [
            json.dumps(to_record([deal], [names[side] for side in seating], totals)) + "\n"
            for deal, seating, totals in self._played
        ]

    def _finish_match(self, match: Match, seating: Seating) -> None:
        while not match.is_over:
            match.next_deal()
            self._play_deal(match, seating)
        for seat in match.winners:
            # Playing solo with a partner, the first bot has the whole of its team's win.
            side = min(seating[member] for member in match.rules.team(seat))
            self._sides[side].wins += Fraction(1, len(match.winners))

    def _play_deal(self, match: Match, seating: Seating) -> None:
        deal = match.deal
        while waiting := deal.waiting_on:
            self._move(match, waiting[0], seating[waiting[0]])
        shooters = deal.shooters
        for seat, score in enumerate(match.sheet[-1].scores):
            side = self._sides[seating[seat]]
            side.hands += 1
            side.points += score
            side.moons += seat in shooters
        needs_totals = match.rules.moon == "best"
        totals = match.totals_before(len(match.deals)) if needs_totals else ()
        self._played.append((deal, seating, totals))

    def _move(self, match: Match, seat: int, side: int) -> None:
        self.acting = side
        entrant, view = self._entrants[side][seat], match.view(seat)
        try:
            if view.ask == "pass":
                match.pass_cards(seat, entrant.choose_pass(view, self._sides[side]))
            else:
                match.play(seat, entrant.choose_card(view, self._sides[side]))
        except BotFailure as failure:
            raise BotFailure(f"in {self._place(match)}, seat {seat}, {failure}") from None

    def _place(self, match: Match) -> str:
        place = f"{self._contest.unit} {self._number}"
        if self._contest.whole_matches:
            place += f", deal {len(match.deals)}"
        moment = "the pass" if match.deal.is_passing else f"trick {len(match.deal.tricks) + 1}"
        return f"{place}, {moment}"
