"""What the kernels need for each unit of work, with nothing around them."""

from functools import partial

import numpy as np

from benchmarks.hearts_speed import ours as random_deals
from benchmarks.wide.calls import RULES, VIEWS
from cardtable.bots.batch import choose_rows, move_rows
from cardtable.bots.levels import QUICK_LEVELS, level_class
from cardtable.engine.batch import deal_all
from cardtable.engine.knowledge import from_view
from cardtable.engine.rng import new_stream
from cardtable.engine.sampler import UNIFORM, draw_deals
from cardtable.engine.state import copy_rows, empty_state, stack, to_records
from cardtable.env.observations import OBSERVERS
from cardtable.model.weights import CLASSIC
from cardtable.search.rollouts import Rollouts
from cardtable.search.root import Root
from cardtable.war.rules import Rules as WarRules
from cardtable.war.simulator.chunk import play_games

TABLES, MOVES = 500, 64


def level_deals(level, size):
    """Whole deals with a pass, among four of a level."""
    states, rows = to_records(empty_state(RULES, 4), TABLES), np.arange(TABLES)
    legals = np.zeros(TABLES, np.int64)
    for seed in range(size // TABLES):
        deal_all(states, np.array([1]), new_stream(seed), legals)
        for move in range(MOVES):
            cards = choose_rows(
                level_class(level), CLASSIC, states, rows, legals, rows + TABLES * move
            )
            move_rows(states, rows, cards, legals)


def level_moves(level, size):
    level_deals(level, size)
    return size * MOVES


def samples(size):
    for view in VIEWS:
        draw_deals(from_view(view), view.seat, size // len(VIEWS), UNIFORM, new_stream(1))


def observations(size):
    states = copy_rows(stack(map(from_view, VIEWS)), np.arange(TABLES) % len(VIEWS))
    for _ in range(size // TABLES):
        OBSERVERS[1].observe_all(states)


def searches(rollouts, size):
    """So many rollouts for each decision, in one batch."""
    for view in VIEWS[:size]:
        candidates = list((root := Root.of(view)).priors())
        Rollouts(root).play_out(candidates, rollouts // len(candidates))


def war(pickup, size):
    play_games(WarRules(pickup=pickup), 1, size)


KERNELS = {
    "deal": (random_deals, 100_000),
    **{f"{level} deal": (partial(level_deals, level), 1000) for level in QUICK_LEVELS},
    **{f"{level} move": (partial(level_moves, level), 1000) for level in QUICK_LEVELS},
    "sample": (samples, 2000 * len(VIEWS)),
    "observation": (observations, 50_000),
    "search": (partial(searches, 400), len(VIEWS)),
    "war": (partial(war, "winner-first"), 200_000),
    "shuffled war": (partial(war, "shuffled"), 50_000),
}
"""A `run`, and its size."""
