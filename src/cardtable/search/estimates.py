"""The search as the coach sees it: the expected points of every choice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cardtable.cards import Card, display_order
from cardtable.engine.bits import lowest, to_cards, to_mask, to_numbers
from cardtable.engine.knowledge import choices, equals
from cardtable.engine.scoring import sides, value
from cardtable.hearts.view import View
from cardtable.model.features.rows import Floats
from cardtable.model.match import ignore_match
from cardtable.model.points import unit
from cardtable.search.guards import sound_cards
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root


@dataclass(frozen=True)
class Estimate:
    """A card to play or a pass, and what the deal then costs in each sampled deal.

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
    points count, whatever the state of the match. A card that a guard bars comes last.
    """
    root = Root.of(view)
    state = root.state
    ignore_match(state)
    if state.is_passing:
        tried = list(dict.fromkeys([*root.priors(), *map(to_mask, also)]))
    else:
        tried = [1 << card for card in to_numbers(choices(state))]
    average = value(state, state.pack) / sides(state)
    costs = average - unit(state) * Rollouts(root).evaluate(tried, samples)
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
