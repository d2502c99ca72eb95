"""From a seat's view to whole deals that it might be a view of."""

from collections.abc import Iterable
from functools import cache
from random import Random

import numpy as np

from cardtable.cards import generator
from cardtable.engine.bits import CLUBS, DIAMONDS, HEARTS, SPADES, Integers, count, to_cards
from cardtable.engine.knowledge import from_view
from cardtable.engine.rng import Stream, any_card, new_stream
from cardtable.engine.rules import giver
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import NOBODY, States
from cardtable.hearts.deal import BySeat, Cards, Deal, after_plays, redealt
from cardtable.hearts.view import View
from cardtable.runtime.kernels.jit import kernel


def sample_deal(view: View, rng: Random | None = None) -> Deal:
    """A `Deal` in the position of `view`, drawn uniformly from all that fit what the seat knows.

    Passes that the seat did not see are drawn too. While the pass is going on, the other seats
    have yet to make theirs.
    """
    drawn = draw_deals(from_view(view), view.seat, 1, UNIFORM, new_stream(seed := seed_from(rng)))
    return to_deals(view, drawn, seed)[0]


def seed_from(rng: Random | None) -> int:
    """A seed from this generator, which may also be one of NumPy's."""
    return int(generator(rng).random() * 2**53)


def to_deals(view: View, states: States, seed: int) -> list[Deal]:
    """A deal for each state in the position of `view`. The `seed` draws the unseen passes."""
    hands = states["hands"][:, : view.players].copy()
    dealt, passes = np.empty_like(hands), np.empty_like(hands)
    _undo_passes(states, new_stream(seed + 1), dealt, passes)
    parts = [map(_by_seat, each.tolist()) for each in (dealt, passes, hands)]
    first, *others = zip(*parts, strict=True)
    deal = _refereed(view, first[0], first[1], int(states["opener"][0]))
    return [deal, *(redealt(deal, *each) for each in others)]


@kernel
def _undo_passes(states: States, stream: Stream, dealt: Integers, passes: Integers) -> None:
    for row, state in enumerate(states):
        for seat in range(state.players):
            source, kept = giver(state, seat), state.hands[seat] | state.played[seat]
            cards = state.passed[source]
            while state.pass_offset and not state.is_passing and count(cards) < state.pass_size:
                cards |= 1 << any_card(stream, kept & ~cards)
            dealt[row, seat], passes[row, source] = kept & ~cards, cards
        for seat in range(state.players):
            dealt[row, seat] |= passes[row, seat]


def _refereed(view: View, dealt: BySeat, passes: BySeat, opener: int) -> Deal:
    deal = Deal(dealt, view.rules, view.pass_offset, None if opener == NOBODY else opener)
    for seat, cards in enumerate(passes):
        if cards:
            deal.pass_cards(seat, cards)
    return after_plays(deal, view.plays)


def _by_seat(sets: Iterable[int]) -> BySeat:
    """Sets of cards, each in display order."""
    return tuple(
        _suit(it & SPADES) + _suit(it & HEARTS) + _suit(it & DIAMONDS) + _suit(it & CLUBS)
        for it in sets
    )


@cache
def _suit(cards: int) -> Cards:
    return tuple(reversed(to_cards(cards)))
