"""What the networks make of a view: the policy's chance of each card, and where the cards lie."""

from collections import defaultdict
from collections.abc import Iterable
from math import exp
from pathlib import Path

import numpy as np

from cardtable.bots import batch
from cardtable.bots.expert import second_lead
from cardtable.bots.levels import level_class
from cardtable.bots.lookahead import PLAYERS, check_asked, draw, rollouts, sample_deals
from cardtable.cards import Card
from cardtable.engine.bits import NUMBERS, Integers, count, lowest, nth, to_bits
from cardtable.engine.knowledge import equals
from cardtable.engine.sampler import Weights
from cardtable.engine.state import States
from cardtable.hearts import View
from cardtable.model.features.rows import Floats
from cardtable.model.weights import folder_for
from cardtable.runtime.arguments import check_list, check_type
from cardtable.runtime.kernels.jit import kernel

WEIGHTED_DEALS, UNIFORM_DEALS = 950, 50
"""A belief counts the holders in these. The uniform ones leave a chance for what is unlikely."""


def warm_up() -> None:
    """Compile every kernel of this module and of `lookahead`."""
    policy([view := second_lead()])
    sample_deals(view, 1, weighted=True)
    for player in PLAYERS:
        rollouts(view, 1, player=player)


def policy(views: Iterable[View]) -> list[dict[Card, float]]:
    """For each view, the policy's chance of each legal card, or of the first card of a pass.

    Cards that play alike, such as a 7 and an 8, share their chance. `hard` plays one of the
    likeliest such group. A card that its guards bar has no chance.
    """
    check_list("views", views)
    views = list(views)
    alike: dict[Path, list[int]] = defaultdict(list)
    for at, view in enumerate(views):
        check_asked(view)
        alike[folder_for(view.rules, view.players)].append(at)
    chances = np.zeros((len(views), 52))
    for weights, places in alike.items():
        states, legals = batch.states_of([views[at] for at in places])
        rows = np.arange(len(places))
        seen = batch.consider_rows(level_class("hard"), weights, states, rows, legals)
        _share_out(*seen, own := np.zeros((len(places), 52)))
        chances[places] = own / own.sum(axis=1, keepdims=True)
    return [
        {card: row[NUMBERS[card]] for card in view.legal}
        for view, row in zip(views, chances.tolist(), strict=True)
    ]


def belief(view: View) -> dict[Card, tuple[float, ...]]:
    """For each unseen card, each seat's chance of holding it, as `expert` sees things."""
    check_type("view", view, View, "a View")
    parts = (WEIGHTED_DEALS, True), (UNIFORM_DEALS, False)
    hands = np.vstack([draw(view, size, view.seed, weighted=it)["hands"] for size, it in parts])
    chances = to_bits(hands[:, : view.players]).mean(axis=0).T
    if not view.received:  # Cards that are on their way count as their receiver's.
        receiver = (view.seat + view.pass_offset) % view.players
        chances[[NUMBERS[card] for card in view.passed], receiver] = 1
    return {card: tuple(chances[NUMBERS[card]].tolist()) for card in view.unseen}


@kernel
def _share_out(states: States, options: Integers, logits: Floats, odds: Weights) -> None:
    for row, state in enumerate(states):
        best = logits[row, 0]
        for option in range(count(options[row])):
            best = max(best, logits[row, option])
        for option in range(count(options[row])):
            cards = equals(state, nth(options[row], option))
            share = exp(logits[row, option] - best) / count(cards)
            while cards:
                odds[row, lowest(cards)] = share
                cards &= cards - 1
