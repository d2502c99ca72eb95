"""The `expert` level: the policy's likeliest choices, raced against each other in sampled deals."""

from math import ceil

import numpy as np

from cardtable.bots.imagination import Imagination
from cardtable.bots.instinct import any_equal, leanings
from cardtable.cards import Card
from cardtable.engine.bits import count, to_cards
from cardtable.engine.knowledge import from_view
from cardtable.engine.state import State
from cardtable.hearts import Match, Rules
from cardtable.hearts.player import Player
from cardtable.hearts.view import View

DEFAULT_SAMPLES = 512
CANDIDATES = 6
LEAST_LEANING = -16.0  # A choice whose log-probability is this far below the best is not tried.
TRUST = 0.05  # points that a unit of log-probability is worth
# In the pass and the opening tricks, rollouts are long and noisy, and seldom better the policy.
OPENING_TRICKS, OPENING_TRUST, OPENING_SHARE = 2, 0.25, 1 / 4
STAGES = (1 / 8, 1 / 4, 1 / 2, 1)  # shares of the budget after which stragglers drop out
FEWEST_SAMPLES = 16  # before anyone does
DOUBT = 1.7  # standard errors by which a straggler trails


def best_choice(state: State, samples: int, seed: int) -> int:
    """The set of cards that does best for the seat to move, in at most `samples` deals."""
    odds = leanings(state)
    floor = max(odds.values()) + LEAST_LEANING
    runners = [choice for choice, leaning in odds.items() if leaning > floor][:CANDIDATES]
    if len(runners) == 1:
        return runners[0]
    imagination = Imagination(state, seed)
    trust = TRUST
    if count(state.gone) < OPENING_TRICKS * state.players:
        trust, samples = OPENING_TRUST, ceil(OPENING_SHARE * samples)
    merits = np.empty((len(runners), 0))
    for share in STAGES:
        wanted = min(samples, max(FEWEST_SAMPLES, int(share * samples)))
        if (more := wanted - merits.shape[1]) == 0:
            continue
        priors = trust * np.array([[odds[choice]] for choice in runners])
        merits = np.hstack([merits, imagination.worths(runners, more) + priors])
        leader = int(merits.mean(axis=1).argmax())
        best, gaps = runners[leader], merits[leader] - merits
        stays = gaps.mean(axis=1) <= DOUBT * gaps.std(axis=1) / np.sqrt(gaps.shape[1])
        runners, merits = np.compress(stays, runners).tolist(), merits[stays]
        if len(runners) == 1:
            break
    return best


def warm_up() -> None:
    """Load the weights and compile the kernels, by thinking about a pass and a card."""
    for rules in Rules(), Rules(passing="none"):
        match = Match(rules, seed=0)
        state = from_view(match.view(match.waiting_on[0]))
        Imagination(state, 0).worths(list(leanings(state)), 1)


class ExpertBot(Player):
    """Searches with a budget of `samples` deals a move, so that a seed repeats."""

    name = "expert"

    def __init__(self, samples: int | None = None) -> None:
        super().__init__()
        self._samples = samples or DEFAULT_SAMPLES

    def choose_pass(self, view: View) -> list[Card]:
        return to_cards(best_choice(from_view(view), self._samples, view.seed))

    def choose_card(self, view: View) -> Card:
        if len(view.legal) == 1:
            return view.legal[0]
        state = from_view(view)
        return any_equal(state, best_choice(state, self._samples, view.seed), view.seed)
