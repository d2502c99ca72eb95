"""A finished deal laid out move by move, with the coach's verdicts for one seat."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardtable.coach.decisions import decisions
from cardtable.coach.mistakes import Progress, verdicts
from cardtable.coach.verdict import Verdict
from cardtable.hearts import Deal, View
from cardtable.hearts.replay import positions, score_sheet


@dataclass(frozen=True)
class Step:
    """A position, and the verdict on what the seat chose there if it had a choice."""

    deal: Deal
    view: View
    verdict: Verdict | None
    points: float | None
    """Those that the seat could expect after its choice. At the end, its score."""


def replay(
    deals: Sequence[Deal],
    seat: int,
    number: int,
    totals: Sequence[int] = (),
    progress: Progress | None = None,
) -> list[Step]:
    """Deal `number` of a match that began with `totals`, from before the pass to its end."""
    asked = list(decisions(deals, seat, number, totals))
    judged = {(each.view.ask, each.view.plays): each for each in verdicts(asked, progress)}
    lines = list(score_sheet(deals[:number], totals))
    before = lines[number - 2].totals if number > 1 else totals
    steps = []
    for deal in positions(deals[number - 1]):
        view = deal.view(seat, totals=before, deal_number=number)
        verdict = judged.get((view.ask, view.plays))
        score = lines[-1].scores[seat] if deal.is_over else None
        steps.append(Step(deal, view, verdict, verdict.chosen.points if verdict else score))
    return steps
