"""Train a small policy against `easy`, and seat it in the arena: python learner.py [UPDATES]"""

import sys
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from cardtable import Player
from cardtable.arena import compare
from cardtable.env import ACTIONS, BatchEnv, observe

WEIGHTS = Path(__file__).with_suffix(".npz")
TABLES, UPDATES, HIDDEN, RATE = 512, 250, 48, 0.01

SUITS, RANKS = np.divmod(np.arange(52), 13)
ABOVE = np.float32((SUITS[:, None] == SUITS) & (RANKS[:, None] > RANKS))
CARDS = np.float32([[RANKS[n] / 12, *(SUITS[n] == range(4)), n == 49, n > 49] for n in range(52)])


def describe(observation, mask):
    """For each legal card of each table: the table, the card, and what the policy reads of it."""
    tables, cards = mask.nonzero()
    planes = observation[:, :832].reshape(-1, 16, 52)
    hand, unseen, top = planes[:, 0], planes[:, 1], planes[:, 3]
    counts = [
        hand @ ABOVE.T / 4,
        unseen @ ABOVE.T / 4,
        unseen @ ABOVE / 4,
        top @ ABOVE.T,
        top @ ABOVE,
    ]
    parts = [
        CARDS[cards],
        np.stack([count[tables, cards] for count in counts], axis=1),
        observation[:, 922:962].reshape(-1, 4, 10)[tables, SUITS[cards]],
        observation[tables, 962:981],
    ]
    return tables, cards, np.hstack(parts)


def run(weights, features):
    """The hidden layer, and a score for each card."""
    hidden = np.maximum(features @ weights["first"] + weights["bias"], 0)
    return hidden, hidden @ weights["second"]


def play_deal(env, step, weights, rng):
    """Play one deal at every table. Return the last step, and the gradient of its reward."""
    moves = []
    while not (moves and step.done.all()):
        tables, cards, features = describe(step.observation, step.action_mask)
        hidden, scores = run(weights, features)
        logits = np.full((TABLES, 52), -np.inf, np.float32)
        logits[tables, cards] = scores
        odds = np.exp(logits - logits.max(axis=1, keepdims=True)).cumsum(axis=1)
        actions = (odds > rng.random((TABLES, 1)) * odds[:, -1:]).argmax(axis=1)
        chances = np.diff(odds, prepend=np.float32(0))[tables, cards] / odds[tables, -1]
        moves.append((tables, features, hidden, (cards == actions[tables]) - chances))
        step = env.step(actions)
    tables, features, hidden, surprises = map(np.concatenate, zip(*moves, strict=True))
    # Three of `easy` never stop a moon, so the policy would learn nothing else. In the arena it has
    # two seats, and its moon costs one of them 26. So here its moon counts as a loss.
    rewards = np.where(step.rewards[:, 0] > 26 / 4, -step.rewards[:, 0], step.rewards[:, 0])
    by_score = surprises * (rewards - rewards.mean())[tables]  # REINFORCE
    by_hidden = np.outer(by_score, weights["second"]) * (hidden > 0)
    gradient = {
        "first": features.T @ by_hidden,
        "bias": by_hidden.sum(0),
        "second": by_score @ hidden,
    }
    return step, gradient


def train(updates):
    threadpool_limits(1)  # These matrices are too small to share among cores.
    env, rng = BatchEnv(TABLES, opponents="easy"), np.random.default_rng(1)
    step = env.reset(seed=1)
    inputs = describe(step.observation, step.action_mask)[2].shape[1]
    shapes = {"first": (inputs, HIDDEN), "bias": HIDDEN, "second": HIDDEN}
    weights = {name: 0.2 * rng.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    means, squares = dict.fromkeys(shapes, 0), dict.fromkeys(shapes, 0)
    for update in range(updates):
        step, gradient = play_deal(env, step, weights, rng)
        for name, slope in gradient.items():  # Adam, with a rate that falls to zero
            means[name] = 0.9 * means[name] + 0.1 * slope
            squares[name] = 0.99 * squares[name] + 0.01 * slope**2
            weights[name] += (
                RATE * (1 - update / updates) * means[name] / (squares[name] ** 0.5 + 1e-8)
            )
        if update % 50 == 0:
            print(f"update {update}: mean reward {step.rewards[:, 0].mean():+.2f}")
    np.savez(WEIGHTS, **weights)


class Learner(Player):
    def __init__(self):
        super().__init__()
        self.weights = dict(np.load(WEIGHTS))

    def choose_pass(self, view):
        picked = []
        for _ in range(view.rules.pass_size):
            picked.append(self.choose_card(view, picked))
        return picked

    def choose_card(self, view, picked=()):
        observation, mask = observe(view, picked)
        _, cards, features = describe(observation[None], mask[None])
        return ACTIONS[cards[run(self.weights, features)[1].argmax()]]


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else UPDATES)
    result = compare(__file__, "easy", deals=500, seed=2)
    print(f"Margin over easy: {result.margin:+.2f} ± {result.ci95:.2f} points a deal")
