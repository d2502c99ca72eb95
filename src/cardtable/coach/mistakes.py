"""A look back at one seat's decisions, each judged on what the seat knew at the time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from cardtable.cards import Card
from cardtable.coach.reasons import explain
from cardtable.hearts import Deal, View

Cards = tuple[Card, ...]
SAMPLES = 200


@dataclass(frozen=True)
class Mistake:
    """In the position `view`, `chosen` was expected to cost `loss` more points than `better`."""

    view: View
    chosen: Cards
    better: Cards
    loss: float
    reason: str


def review(
    deals: Sequence[Deal],
    seat: int,
    *,
    only: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Mistake]:
    """The mistakes of `seat` in a match's `deals`, or in deal number `only`, costliest first.

    `progress` is told how many decisions have been judged, and how many there are. A mistake
    shows the seat's hand, so leave out a deal that others are still playing.
    """
    from cardtable.bots.search import estimate_choices

    asked = [
        decision
        for number, deal in enumerate(deals, start=1)
        if only in (None, number)
        for decision in _decisions(deal, seat, number)
    ]
    mistakes = []
    for done, (view, chosen) in enumerate(asked, start=1):
        estimates = estimate_choices(view, SAMPLES, also=[chosen] if view.ask == "pass" else [])
        best, played = estimates[0], next(e for e in estimates if set(e.cards) == set(chosen))
        gaps = played.costs - best.costs
        if gaps.mean() > 3 * gaps.std() / SAMPLES**0.5:
            reason = explain(view, best.cards)
            mistakes.append(Mistake(view, chosen, best.cards, float(gaps.mean()), reason))
        if progress:
            progress(done, len(asked))
    return sorted(mistakes, key=lambda mistake: -mistake.loss)


def _decisions(deal: Deal, seat: int, number: int) -> Iterator[tuple[View, Cards]]:
    replay = Deal(deal.dealt, deal.rules, deal.pass_offset)
    if deal.passes[seat]:
        yield replay.view(seat, deal_number=number), deal.passes[seat]
    for giver, cards in enumerate(deal.passes):
        if cards:
            replay.pass_cards(giver, cards)
    for player, card in deal.plays:
        if player == seat and len(replay.legal(seat)) > 1:
            yield replay.view(seat, deal_number=number), (card,)
        replay.play(player, card)
