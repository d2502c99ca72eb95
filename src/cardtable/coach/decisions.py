"""The moments at which a seat had a choice, as the seat saw them."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from cardtable.cards import Card
from cardtable.errors import check_range
from cardtable.hearts import Deal, View
from cardtable.hearts.replay import choices, score_sheet

Kind = Literal["pass", "lead", "follow", "discard"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Decision(NamedTuple):
    """What a seat could see, and the card or the pass that it chose."""

    view: View
    chosen: tuple[Card, ...]


def kind_of(view: View) -> Kind:
    """What kind of decision a view asks for."""
    if view.ask == "pass":
        return "pass"
    if not view.trick:
        return "lead"
    return "follow" if view.legal[0].suit == view.trick[0].card.suit else "discard"


def decisions(
    deals: Sequence[Deal], seat: int, only: int | None = None, totals: Sequence[int] = ()
) -> Iterator[Decision]:
    """The pass and each unforced card of `seat`, in `deals` or in deal number `only`.

    `totals` are those that the match began with.
    """
    if only is not None:
        check_range("the deal", only, 1, len(deals))
    lines = score_sheet(deals, totals)
    for number, deal in enumerate(deals[:only], start=1):
        check_range("the seat", seat, 0, deal.players - 1)
        if only in (None, number):
            for before, cards in choices(deal, seat):
                yield Decision(before.view(seat, totals=totals, deal_number=number), cards)
        if deal.is_over:
            totals = next(lines).totals
