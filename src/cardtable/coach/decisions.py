"""The moments at which a seat had a choice, as the seat saw them."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from typing import NamedTuple

from cardtable.cards import Card, display_order
from cardtable.errors import check_range
from cardtable.hearts import Deal, View


class Decision(NamedTuple):
    """What a seat could see, and the card or the pass that it chose."""

    view: View
    chosen: tuple[Card, ...]


def decisions(deals: Sequence[Deal], seat: int, only: int | None = None) -> Iterator[Decision]:
    """The pass and each unforced card of `seat`, in `deals` or in deal number `only`."""
    if only is not None:
        check_range("the deal", only, 1, len(deals))
    totals: tuple[int, ...] = ()
    for number, deal in enumerate(deals, start=1):
        check_range("the seat", seat, 0, deal.players - 1)
        if only in (None, number):
            yield from _replay(deal, seat, number, totals)
        totals = tuple(map(sum, zip_longest(totals, deal.scores or (), fillvalue=0)))


def _replay(deal: Deal, seat: int, number: int, totals: tuple[int, ...]) -> Iterator[Decision]:
    replay = Deal(deal.dealt, deal.rules, deal.pass_offset)
    look = partial(replay.view, seat, totals=totals, deal_number=number)
    if deal.passes[seat]:
        yield Decision(look(), tuple(sorted(deal.passes[seat], key=display_order)))
    for giver, cards in enumerate(deal.passes):
        if cards:
            replay.pass_cards(giver, cards)
    for player, card in deal.plays:
        if player == seat and len(replay.legal(seat)) > 1:
            yield Decision(look(), (card,))
        replay.play(player, card)
