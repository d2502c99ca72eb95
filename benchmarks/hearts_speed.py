"""Complete random deals a second, dealing included: our engine beside OpenSpiel's C++ Hearts."""

import time
from collections.abc import Callable
from random import Random

import numpy as np
import pyspiel

from cardtable.engine.rng import Stream, any_card, new_stream
from cardtable.engine.rules import deal_cards, is_over, legal, pick, play
from cardtable.engine.scoring import score_deal
from cardtable.engine.state import States, empty_state, to_records
from cardtable.hearts import Rules
from cardtable.runtime.kernels.jit import kernel

ROUNDS = 7
TABLES = 4  # played in step, so that the processor can overlap their moves
GAME = pyspiel.load_game("hearts")


@kernel
def random_deals(states: States, deals: int, stream: Stream) -> int:
    """Deal, pass, play all 52 cards and score, under the rotating pass. Return all the points."""
    points = 0
    for batch in range(deals // TABLES):
        for state in states:
            state.pass_offset = batch % state.players
            deal_cards(state, stream)
        while states[0].is_passing:
            for table in range(TABLES):
                pick(states[table], any_card(stream, legal(states[table])))
        while not is_over(states[0]):
            for table in range(TABLES):
                play(states[table], any_card(stream, legal(states[table])))
        for state in states:
            score_deal(state)
            for seat in range(state.players):
                points += state.scores[seat]
    return points


def ours(deals: int) -> None:
    states = to_records(empty_state(Rules.preset("standard"), 4), TABLES)
    assert 26 <= random_deals(states, deals, new_stream(1)) / deals < 28  # A moon makes it 78.


def open_spiel_whole(deals: int) -> None:
    """One call for each deal, which C++ bots play from the shuffle to the score."""
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for seed in range(deals):
        pyspiel.evaluate_bots(GAME.new_initial_state(), bots, seed)


def open_spiel_rollouts(deals: int) -> None:
    """Its tightest loop, all in C++. That can start only once the cards are dealt."""
    for direction in range(4):
        state = GAME.new_initial_state()
        state.apply_action(direction)
        while state.is_chance_node():
            state.apply_action(Random(direction).choice(state.legal_actions()))
        rollouts = pyspiel.RandomRolloutEvaluator(deals // 4, 1)
        pyspiel.MCTSBot(GAME, rollouts, 2.0, 1, 1000, False, 1, False).mcts_search(state)


def speed(run: Callable[[int], None], deals: int) -> float:
    began = time.process_time()
    run(deals)
    return deals / (time.process_time() - began)


def main() -> None:
    ours(1000)
    sides = {
        "cardtable, whole deals": (ours, 1_000_000),
        "OpenSpiel, whole deals": (open_spiel_whole, 10_000),
        "OpenSpiel, spared the dealing": (open_spiel_rollouts, 20_000),
    }
    speeds = np.median([[speed(*side) for side in sides.values()] for _ in range(ROUNDS)], axis=0)
    for name, each in zip(sides, speeds, strict=True):
        print(f"{name:30} {each:10,.0f} deals a second   cardtable is {speeds[0] / each:5.1f} ×")


if __name__ == "__main__":
    main()
