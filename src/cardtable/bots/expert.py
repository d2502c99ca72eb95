"""The `expert` level: a seat's choices, raced against each other in sampled deals."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from cardtable.bots.imagination import Imagination
from cardtable.bots.instinct import any_equal, leanings
from cardtable.cards import Card
from cardtable.engine.bits import to_cards
from cardtable.engine.knowledge import from_view
from cardtable.engine.state import State
from cardtable.hearts import Match, Rules
from cardtable.hearts.player import Player
from cardtable.hearts.trick import Play
from cardtable.hearts.view import View

DEFAULT_SAMPLES = 512
TRUST = 0.02  # points that a unit of the policy's log-probability is worth
# In the pass and the opening tricks, rollouts are long and noisy, and seldom better the policy.
OPENING_TRICKS, OPENING_SHARE = 2, 1 / 3
FIRST_SAMPLES = 32  # Stragglers drop out after these, and again whenever the count has doubled.
DOUBT = 1.5  # A straggler, given this many standard errors of luck,
TRIFLE = 0.1  # would still not beat the leader by this many points.


def best_choice(state: State, plays: Sequence[Play], samples: int, seed: int) -> int:
    """The set of cards that does best for the seat to move, in at most `samples` deals."""
    odds = leanings(state)
    runners = list(odds)
    if len(runners) == 1:
        return runners[0]
    if len(plays) < OPENING_TRICKS * state.players:
        samples = ceil(OPENING_SHARE * samples)
    imagination = Imagination(state, plays, seed)
    merits = np.empty((len(runners), 0))
    while len(runners) > 1 and (drawn := merits.shape[1]) < samples:
        worths = imagination.worths(runners, min(max(drawn, FIRST_SAMPLES), samples - drawn))
        merits = np.hstack([merits, worths + [[TRUST * odds[choice]] for choice in runners]])
        leader = int(merits.mean(axis=1).argmax())
        best, gaps = runners[leader], merits[leader] - merits
        luck = DOUBT * gaps.std(axis=1) / np.sqrt(gaps.shape[1])
        stays = luck - gaps.mean(axis=1) > TRIFLE
        stays[leader] = True
        runners, merits = np.compress(stays, runners).tolist(), merits[stays]
    return best


def warm_up() -> None:
    """Load the weights and compile the kernels, by thinking about a pass and a card."""
    for rules in Rules(), Rules(passing="none"):
        deal = Match(rules, seed=0).deal
        state = from_view(deal.view(deal.waiting_on[0]))
        Imagination(state, deal.plays, 0).worths(list(leanings(state)), 1)


class ExpertBot(Player):
    """Searches with a budget of `samples` deals a move, so that a seed repeats."""

    name = "expert"

    def __init__(self, samples: int | None = None) -> None:
        super().__init__()
        self._samples = samples or DEFAULT_SAMPLES

    def choose_pass(self, view: View) -> list[Card]:
        return to_cards(best_choice(from_view(view), view.plays, self._samples, view.seed))

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        state = from_view(view)
        return any_equal(state, best_choice(state, view.plays, self._samples, view.seed), view.seed)
