"""Candidates raced against each other: those that clearly trail get no more samples."""

import numpy as np

from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root

PRIOR_WEIGHT = 0.02  # classic points that a unit of the policy's log-probability is worth
FIRST_SAMPLES = 32  # Stragglers drop out after these, and again whenever the count has doubled.
Z_SCORE = 2.0  # A straggler, given this many standard errors of luck,
MIN_GAIN = 0.1  # would still not beat the leader by this many classic points.


def best_choice(root: Root, samples: int) -> int:
    """The set of cards that does best for the seat to move, in at most `samples` deals."""
    priors = root.priors()
    candidates, favourite = list(priors), max(priors, key=priors.__getitem__)
    if len(candidates) == 1:
        return favourite
    rollouts, values = Rollouts(root), np.empty((len(candidates), 0))
    while len(candidates) > 1 and (drawn := values.shape[1]) < samples:
        fresh = rollouts.evaluate(candidates, min(max(drawn, FIRST_SAMPLES), samples - drawn))
        values = np.hstack([values, fresh + [[PRIOR_WEIGHT * priors[each]] for each in candidates]])
        leader = int(values.mean(axis=1).argmax())
        best, gaps = candidates[leader], values[leader] - values
        luck = Z_SCORE * gaps.std(axis=1) / np.sqrt(gaps.shape[1])
        stays = luck - gaps.mean(axis=1) > MIN_GAIN
        # Deals repeat, so a few can mislead by more than their spread says.
        stays[leader] = stays[candidates.index(favourite)] = True
        candidates, values = np.compress(stays, candidates).tolist(), values[stays]
    return best
