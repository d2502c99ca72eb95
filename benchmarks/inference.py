"""How much likelier than a uniform draw the search makes the true hands, in nats a position.

The positions are the choices of a card from the third trick to the eleventh, among four of a level.
"""

import argparse
from dataclasses import replace

import numpy as np

from benchmarks.deals import all_decisions, played_deals
from cardtable.engine.bits import to_mask
from cardtable.engine.sampler import UNIFORM, log_chances
from cardtable.hearts import Deal, View
from cardtable.search.posterior import Posterior
from cardtable.search.root import Root

TRICKS, PROPOSALS = range(2, 11), 256


def gains(deal: Deal, view: View) -> tuple[float, float]:
    """Of the belief, and of the weights on top of it. Too few proposals understate the second."""
    posterior, to_come = Posterior(Root.of(view)), deal.plays[len(view.plays) :]
    deals = posterior.propose(PROPOSALS)
    for seat in range(view.players):
        deals["hands"][0, seat] = to_mask(card for player, card in to_come if player == seat)
    believed, uniform = (log_chances(deals, view.seat, b)[0] for b in (posterior.belief, UNIFORM))
    logs = posterior.log_weights(deals)
    return believed - uniform, logs[0] - np.logaddexp.reduce(logs) + np.log(PROPOSALS)


def main(levels: list[str], size: int, seed: int) -> None:
    for level in levels:
        means = []
        for deal in played_deals([level] * 4, size, seed):
            views = [view for view, _ in all_decisions(deal) if len(view.tricks) in TRICKS]
            means.append(np.mean([gains(deal, replace(view, seed=seed)) for view in views], axis=0))
        noises = 1.96 * np.std(means, axis=0, ddof=1) / np.sqrt(size)
        belief, weights = map("{:.2f} ± {:.2f}".format, np.mean(means, axis=0), noises)
        print(f"{level}: the belief gains {belief}, and the weights {weights} more", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["medium", "club", "hard", "expert"])
    parser.add_argument("--deals", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    main(arguments.levels, arguments.deals, arguments.seed)
