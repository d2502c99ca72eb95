"""A finished deal laid out move by move, with the coach's verdicts for one seat."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardtable.coach.decisions import view_in
from cardtable.coach.verdict import Verdict
from cardtable.hearts import Deal, View
from cardtable.hearts.match import MatchState, last_line
from cardtable.hearts.replay import positions


@dataclass(frozen=True)
class Step:
    """A position, and the verdict on what the seat chose there if it had a choice."""

    deal: Deal
    view: View
    verdict: Verdict | None
    points: float | None
    """Those that the seat could expect after its choice. At the end, its score."""


def replay(match: MatchState, seat: int, verdicts: Iterable[Verdict]) -> list[Step]:
    """The deal that has just finished, from before the pass, with the `verdicts` on `seat`."""
    judged = {(each.view.ask, each.view.plays): each for each in verdicts}
    steps = []
    for deal in positions(match.deal):
        view = view_in(match, deal, seat)
        verdict = judged.get((view.ask, view.plays))
        score = last_line(match).scores[seat] if deal.is_over else None
        steps.append(Step(deal, view, verdict, verdict.chosen.points if verdict else score))
    return steps
