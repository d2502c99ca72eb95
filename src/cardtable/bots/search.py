"""The search as the coach sees it: the expected points of every choice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cardtable.bots.imagination import Imagination
from cardtable.bots.instinct import pass_leanings
from cardtable.bots.maxims import sound_cards
from cardtable.bots.network import Floats
from cardtable.cards import PACK, Card, display_order
from cardtable.engine.bits import lowest, to_cards, to_mask, to_numbers
from cardtable.engine.knowledge import choices, equals, from_view
from cardtable.hearts.rules import DEFAULT_TARGET
from cardtable.hearts.view import View


@dataclass(frozen=True)
class Estimate:
    """A card to play or three to pass, and what the deal then costs in each sampled deal.

    A cost is the seat's points. A moon is priced against the rest of the table: at four seats,
    -13 for shooting one and 13 for allowing one.
    """

    cards: tuple[Card, ...]
    costs: Floats

    @property
    def points(self) -> float:
        """The mean cost."""
        return float(self.costs.mean())


def estimate_choices(
    view: View, samples: int, also: Iterable[Sequence[Card]] = ()
) -> list[Estimate]:
    """Every legal card, or the likeliest passes and those in `also`, best first.

    All are tried in the same deals, drawn independently from `view.seed`. Only this deal's
    points count, whatever the state of the match. A card that breaks a maxim comes last.
    """
    state = from_view(view)
    state = replace(state, totals=[0] * len(state.totals), target=DEFAULT_TARGET, deals_left=0)
    if state.is_passing:
        tried = list(dict.fromkeys([*pass_leanings(state), *map(to_mask, also)]))
    else:
        tried = [1 << card for card in to_numbers(choices(state))]
    average = sum(map(view.rules.points, PACK)) / view.players
    costs = average - Imagination(state, view.plays, view.seed).worths(tried, samples)
    estimates = []
    for choice, row in zip(tried, costs, strict=True):
        if state.is_passing:
            estimates.append(Estimate(tuple(sorted(to_cards(choice), key=display_order)), row))
        else:
            estimates += [
                Estimate((card,), row) for card in to_cards(equals(state, lowest(choice)))
            ]
    unsound = ~sound_cards(state)
    return sorted(estimates, key=lambda each: (to_mask(each.cards) & unsound != 0, each.points))
