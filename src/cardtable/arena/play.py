"""What a worker does: it plays a chunk of rounds, and reports."""

import json
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from time import perf_counter

from cardtable.arena.contest import Contest, Seating
from cardtable.arena.replay import replay_command
from cardtable.arena.roster import Roster, roster_for
from cardtable.arena.tally import Side, Tally
from cardtable.hearts import Deal, Match
from cardtable.hearts.record import to_record
from cardtable.seats import BotFailure


@dataclass(frozen=True)
class Job:
    """What every chunk of one run has in common."""

    contest: Contest
    run: str
    """A name that no other run has, under which workers keep its bots."""
    folder: Path
    logged: bool


@dataclass
class Report:
    """The rounds of a chunk, up to the one in which a bot failed if one did."""

    tally: Tally = field(default_factory=Tally)
    log: list[str] = field(default_factory=list)
    seconds: float = 0.0
    failure: BotFailure | None = None


def play_chunk(job: Job, numbers: range) -> Report:
    """Play the rounds with these numbers."""
    report = Report()
    if (roster := roster_for(job.run, job.contest, job.folder)) is None:
        return report
    began = perf_counter()
    for number in numbers:
        played = _Round(job.contest, number, roster)
        try:
            report.tally.add(played.play())
        except BotFailure as failure:
            report.failure = failure
            break
        if job.logged:
            report.log += played.log()
    report.seconds = perf_counter() - began
    return report


class _Round:
    """One deal or one match, in each of its seatings."""

    def __init__(self, contest: Contest, number: int, roster: Roster) -> None:
        self._contest = contest
        self._number = number
        self._roster = roster
        self._sides = Side(), Side()
        self._played: list[tuple[Deal, Seating]] = []

    def play(self) -> Tally:
        for seating in self._contest.seatings(self._number):
            match = self._contest.start(self._number)
            self._play_deal(match, seating)
            if self._contest.whole_matches:
                self._finish_match(match, seating)
        return Tally.of_round(self._contest, *self._sides)

    def log(self) -> list[str]:
        """A line for each play of a deal."""
        return [
            json.dumps(to_record([deal], [self._contest.bots[side] for side in seating])) + "\n"
            for deal, seating in self._played
        ]

    def _finish_match(self, match: Match, seating: Seating) -> None:
        while not match.is_over:
            match.next_deal()
            self._play_deal(match, seating)
        for seat in match.winners:
            self._sides[seating[seat]].wins += Fraction(1, len(match.winners))

    def _play_deal(self, match: Match, seating: Seating) -> None:
        deal = match.deal
        while (scores := deal.scores) is None:
            seat = deal.waiting_on[0]
            self._move(match, seat, seating[seat])
        shooter = deal.shooter
        for seat, score in enumerate(scores):
            side = self._sides[seating[seat]]
            side.hands += 1
            side.points += score
            side.moons += seat == shooter
        self._played.append((deal, seating))

    def _move(self, match: Match, seat: int, side: int) -> None:
        entrant, view = self._roster[side, seat], match.view(seat)
        try:
            if view.ask == "pass":
                match.pass_cards(seat, entrant.choose_pass(view, self._sides[side]))
            else:
                match.play(seat, entrant.choose_card(view, self._sides[side]))
        except BotFailure as failure:
            raise BotFailure(
                f"in {self._place(match)}, seat {seat}, {failure}."
                f" To replay it: {replay_command(self._contest, self._number)}"
            ) from None

    def _place(self, match: Match) -> str:
        place = f"{self._contest.unit} {self._number}"
        if self._contest.whole_matches:
            place += f", deal {len(match.deals)}"
        moment = "the pass" if match.deal.is_passing else f"trick {len(match.deal.tricks) + 1}"
        return f"{place}, {moment}"
