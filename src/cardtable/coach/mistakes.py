"""A look back at one seat's decisions, each judged on what the seat knew at the time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from cardtable.bots.levels import SEARCH
from cardtable.coach.decisions import Decision, decisions
from cardtable.coach.options import Cards
from cardtable.coach.verdict import Verdict
from cardtable.hearts import Deal, View
from cardtable.runtime.fanout import fan_out

Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Mistake:
    """In the position `view`, `chosen` was expected to cost `loss` more points than `better`.

    Late in a match, the loss counts the chance of winning that was given up, priced in points.
    """

    view: View
    chosen: Cards
    better: Cards
    loss: float
    reason: str
    themes: tuple[str, ...] = ()


def review(
    deals: Sequence[Deal],
    seat: int,
    *,
    only: int | None = None,
    progress: Progress | None = None,
    totals: Sequence[int] = (),
) -> list[Mistake]:
    """The mistakes of `seat` in a match's `deals`, or in deal number `only`, costliest first.

    `progress` is told how many decisions have been judged, and how many there are. `totals` are
    those that the match began with. A mistake shows the seat's hand, so leave out a deal that
    others are still playing.
    """
    return mistakes_among(verdicts(list(decisions(deals, seat, only, totals)), progress))


def mistakes_among(judged: Iterable[Verdict]) -> list[Mistake]:
    """The clear mistakes, costliest first."""
    mistakes = [
        Mistake(each.view, each.chosen.cards, each.best.cards, each.loss, each.reason, each.themes)
        for each in judged
        if each.loss
    ]
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def verdicts(
    asked: Sequence[Decision], progress: Progress | None = None, jobs: int | None = None
) -> Iterator[Verdict]:
    """A verdict on each decision in turn, reached on `jobs` threads or on all cores."""
    if asked:
        SEARCH.wait()
    with closing(fan_out(judge, asked, jobs=jobs, threads=True)) as judged:
        for done, verdict in enumerate(judged, start=1):
            yield verdict
            if progress:
                progress(done, len(asked))


def judge(decision: Decision) -> Verdict:
    """The verdict on one decision. It is always the same."""
    from cardtable.coach.judging import reach_verdict  # It loads NumPy and Numba.

    return reach_verdict(decision)
