"""The moments at which a seat had a choice, as the seat saw them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.errors import check_range
from cardtable.hearts import Deal, View
from cardtable.hearts.replay import choices, score_sheet


class Decision(NamedTuple):
    """What a seat could see, and the card or the pass that it chose."""

    view: View
    chosen: tuple[Card, ...]


def decisions(deals: Sequence[Deal], seat: int, only: int | None = None) -> Iterator[Decision]:
    """The pass and each unforced card of `seat`, in `deals` or in deal number `only`."""
    if only is not None:
        check_range("the deal", only, 1, len(deals))
    totals: tuple[int, ...] = ()
    lines = score_sheet(deals)
    for number, deal in enumerate(deals, start=1):
        check_range("the seat", seat, 0, deal.players - 1)
        if only in (None, number):
            for before, cards in choices(deal, seat):
                yield Decision(before.view(seat, totals=totals, deal_number=number), cards)
        if deal.is_over:
            totals = next(lines).totals
