"""`hard` at many tables at once, through the search's kernels. It chooses as `HardBot` does."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

import numpy as np

from cardtable.cards import Card
from cardtable.engine.bits import count, lowest, nth, to_cards
from cardtable.engine.knowledge import move
from cardtable.engine.state import stack
from cardtable.hearts import Match, View
from cardtable.model.compiled import load_compiled
from cardtable.search.root import Root
from cardtable.search.steps import score

CLOSE_CALL = 0.01
"""Kernels and NumPy round differently, by far less than this. NumPy decides between closer logits,
so that a seeded match repeats whichever of them plays it."""


def warm_up() -> None:
    """Load the usual weights and the kernels."""
    choose_all([Match(seed=0).view(0)])


def choose_all(views: Sequence[View]) -> list[tuple[Card, ...]]:
    """The pass or the card for each view. No view has a part in another's choice."""
    alike: dict[object, dict[int, Root]] = defaultdict(dict)
    for at, view in enumerate(views):
        root = Root.of(view)
        alike[root.weights, view.ask, view.rules.pass_size][at] = root
    chosen: dict[int, tuple[Card, ...]] = {}
    for roots in alike.values():
        chosen.update(zip(roots, _choose_alike(list(roots.values())), strict=True))
    return [chosen[at] for at in range(len(views))]


def _choose_alike(roots: Sequence[Root]) -> list[tuple[Card, ...]]:
    if not roots[0].state.is_passing:
        firsts = zip(roots, _first_choices(roots), strict=True)
        return [(root.any_equal(choice),) for root, choice in firsts]
    givers = [(root.state, root.state.turn) for root in roots]
    for _ in range(roots[0].state.pass_size):
        for root, choice in zip(roots, _first_choices(roots), strict=True):
            move(root.state, lowest(choice))
    return [tuple(to_cards(state.passed[seat])) for state, seat in givers]


def _first_choices(roots: Sequence[Root]) -> list[int]:
    options = [root.options() for root in roots]
    states = stack(root.state for root in roots)
    networks, rows = load_compiled(roots[0].weights), np.arange(len(roots))
    logits = iter(score(networks, states, rows, np.array(options, np.int64)).logits.tolist())
    return [
        _first_choice(root, cards, list(islice(logits, count(cards))))
        for root, cards in zip(roots, options, strict=True)
    ]


def _first_choice(root: Root, options: int, logits: list[float]) -> int:
    best = max(logits)
    if sum(logit > best - CLOSE_CALL for logit in logits) > 1:
        return next(iter(root.card_priors()))
    return 1 << nth(options, logits.index(best))
