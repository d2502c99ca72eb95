"""The levels of `quick.py` at many tables at once, in kernels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from cardtable.bots.turn import SEEDS, Turn, luck_of
from cardtable.engine.bits import Integers, count, lowest, to_cards, to_mask
from cardtable.engine.knowledge import before_plays, hide_from_mover, move, replay
from cardtable.engine.rules import legal, narrow
from cardtable.engine.state import RECORD, State, States, copy_state, stack
from cardtable.hearts import View
from cardtable.model.compiled import load_model
from cardtable.model.features.rows import Floats
from cardtable.model.weights import folder_for
from cardtable.runtime.kernels.jit import kernel
from cardtable.search.steps import score

if TYPE_CHECKING:
    from cardtable.bots.quick import Cards, QuickBot


def choose_rows(
    level: type[QuickBot],
    weights: Path,
    states: States,
    rows: Integers,
    legals: Integers,
    seeds: Integers,
) -> Integers:
    """The card that the level plays or picks next in each of these rows.

    `legals` are by state, and `seeds`, which are those of the views, go with the `rows`.
    """
    _, choose_all = _kernels(level.consider, level.choose)
    cards = np.empty(len(rows), np.int64)
    choose_all(*consider_rows(level, weights, states, rows, legals), seeds, cards)
    return cards


def consider_rows(
    level: type[QuickBot], weights: Path, states: States, rows: Integers, legals: Integers
) -> tuple[States, Integers, Floats]:
    """What the level knows in each of these rows, its options, and any logits that it reads."""
    consider_all, _ = _kernels(level.consider, level.choose)
    seen, options = np.empty(len(rows), RECORD), np.empty(len(rows), np.int64)
    consider_all(states, rows, legals, seen, options)
    if level.reads_policy:
        return seen, options, score(load_model(weights), seen, options)
    return seen, options, np.empty((len(rows), 0), np.float32)


@cache
def _kernels(
    consider: Callable[[State], int], choose: Callable[[State, Turn], int]
) -> tuple[Callable[..., None], Callable[..., None]]:
    @kernel
    def consider_all(
        states: States, rows: Integers, legals: Integers, seen: States, options: Integers
    ) -> None:
        for at, row in enumerate(rows):
            copy_state(states[row], seen[at])
            hide_from_mover(seen[at])
            options[at] = narrow(consider(seen[at]), legals[row])

    @kernel
    def choose_all(
        seen: States, options: Integers, logits: Floats, seeds: Integers, cards: Integers
    ) -> None:
        for at, state in enumerate(seen):
            turn = Turn(options[at], logits[at], luck_of(state, seeds[at]))
            cards[at] = choose(state, turn) if count(legal(state)) > 1 else lowest(legal(state))

    return consider_all, choose_all


@kernel
def move_rows(states: States, rows: Integers, cards: Integers, legals: Integers) -> None:
    """Pass or play a card in each of these rows, and note the row's next legal cards."""
    for at, row in enumerate(rows):
        move(states[row], cards[at])
        legals[row] = legal(states[row])


def choose_all(level: type[QuickBot], views: Sequence[View]) -> list[Cards]:
    """The level's pass or card for each view."""
    alike: dict[tuple[Path, int], dict[int, View]] = defaultdict(dict)
    for at, view in enumerate(views):
        picks = view.rules.pass_size if view.ask == "pass" else 0
        alike[folder_for(view.rules, view.players), picks][at] = view
    chosen: dict[int, Cards] = {}
    for kind, group in alike.items():
        chosen.update(zip(group, _choose_alike(level, *kind, [*group.values()]), strict=True))
    return [chosen[at] for at in range(len(views))]


def _choose_alike(
    level: type[QuickBot], weights: Path, picks: int, views: list[View]
) -> list[Cards]:
    (states, legals), rows = states_of(views), np.arange(len(views))
    seeds, chosen = np.array([view.seed % SEEDS for view in views]), np.zeros_like(rows)
    for _ in range(picks or 1):
        cards = choose_rows(level, weights, states, rows, legals, seeds)
        chosen |= 1 << cards
        if picks:
            move_rows(states, rows, cards, np.empty_like(rows))
    return [tuple(to_cards(cards)) for cards in chosen.tolist()]


def states_of(views: Sequence[View]) -> tuple[States, Integers]:
    """`from_view` for each, and its legal cards."""
    states = stack(map(before_plays, views))
    _replay_all(states, np.array([len(view.plays) for view in views]))
    return states, np.array([to_mask(view.legal) for view in views])


@kernel
def _replay_all(states: States, plays: Integers) -> None:
    for row, state in enumerate(states):
        replay(state, plays[row])
