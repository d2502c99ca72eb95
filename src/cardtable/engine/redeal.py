"""From a seat's view to a whole deal that it might be a view of."""

from random import Random

from cardtable.engine.bits import to_cards, to_mask
from cardtable.engine.knowledge import from_view
from cardtable.engine.rng import new_stream
from cardtable.engine.rules import giver
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import NOBODY
from cardtable.hearts.deal import Deal, after_plays
from cardtable.hearts.view import View


def sample_deal(view: View, rng: Random | None = None) -> Deal:
    """A `Deal` in the position of `view`, drawn uniformly from all that fit what the seat knows.

    Passes that the seat did not see are drawn too. While the pass is going on, the other seats
    have yet to make theirs.
    """
    rng = rng or Random()
    known, seats = from_view(view), range(view.players)
    drawn = draw_deals(known, view.seat, 1, UNIFORM, new_stream(rng.getrandbits(64)))
    hands = [int(drawn["hands"][0, seat]) | known.played[seat] for seat in seats]
    passes = known.passed
    if view.received:
        for seat in seats:
            source = giver(known, seat)
            if not passes[source]:
                passes[source] = to_mask(rng.sample(to_cards(hands[seat]), known.pass_size))
            hands[seat] &= ~passes[source]
    dealt = [to_cards(hands[seat] | passes[seat]) for seat in seats]
    deal = Deal(
        dealt, view.rules, view.pass_offset, None if known.opener == NOBODY else known.opener
    )
    for seat in seats:
        if passes[seat]:
            deal.pass_cards(seat, to_cards(passes[seat]))
    return after_plays(deal, view.plays)
