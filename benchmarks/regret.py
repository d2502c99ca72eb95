"""How often a bot's card is one that a long search finds much worse than another.

The positions are from deals among four `hard`s, from the fourth trick on. Every seat named is asked
in the same positions, and judged by the same rollouts.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np

from benchmarks.deals import all_decisions, played_deals
from cardtable.cards import Card
from cardtable.engine.bits import NUMBERS, count, to_numbers
from cardtable.engine.knowledge import choice_index, choices, from_view
from cardtable.hearts import View
from cardtable.model.features.rows import Floats
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root
from cardtable.seats import close_player, make_player

ASKED = 0.25  # the share of a deal's decisions that are used, since neighbours are alike
FIRST_SAMPLES, SAMPLES = 48, 512
SUSPECT, BLUNDER = 1.0, 3.0  # A card that trails by the first gets the long search.


def positions(size: int, seed: int) -> Iterator[View]:
    """So many real choices of a card."""
    rng, deals = Random(seed), played_deals(["hard"] * 4, size, seed)
    views = (view for deal in deals for view, _ in all_decisions(deal) if len(view.tricks) >= 3)
    asked = (view for view in views if count(choices(from_view(view))) > 1 and rng.random() < ASKED)
    return (replace(view, seed=rng.getrandbits(32)) for view in islice(asked, size))


def regrets(view: View, cards: list[Card]) -> Floats:
    """What each of these cards loses against the best."""
    root = Root.of(view)
    options = choices(root.state)
    candidates = [1 << option for option in to_numbers(options)]
    chosen = [choice_index(options, NUMBERS[card]) for card in cards]
    rollouts = Rollouts(root)
    for samples in FIRST_SAMPLES, SAMPLES:
        values = rollouts.evaluate(candidates, samples).mean(axis=1)
        losses = values.max() - values[chosen]
        if losses.max() < SUSPECT:
            break
    return losses


def main(seats: list[str], size: int, seed: int) -> None:
    players = [make_player(seat) for seat in seats]
    losses = [
        regrets(view, [player.choose_card(view) for player in players])
        for view in positions(size, seed)
    ]
    for seat, player, lost in zip(seats, players, np.transpose(losses), strict=True):
        close_player(player)
        share = (lost >= BLUNDER).mean()
        noise = 1.96 * np.sqrt(share * (1 - share) / size)
        print(f"{seat}: {share:.2%} ± {noise:.2%} of {size} cards lose {BLUNDER:g} points or more")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seats", nargs="*", default=["hard"])
    parser.add_argument("--positions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    main(arguments.seats, arguments.positions, arguments.seed)
