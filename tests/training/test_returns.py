"""The arithmetic that turns self-play into targets. It needs no PyTorch."""

from types import SimpleNamespace

import numpy as np
import pytest

from training.returns import lambda_returns, priority_sample

LAMBDA = 0.8


def moves(values, ends_at):
    """Moves at one table of one seat. One of them may end its deal, which is worth 10."""
    return [
        SimpleNamespace(
            values=np.array([[value]]), ended=np.array([at == ends_at]), utilities=np.array([[10]])
        )
        for at, value in enumerate(values)
    ]


@pytest.mark.parametrize(
    ("ends_at", "expected"),
    [(0, 10), (1, 2 + LAMBDA * (10 - 2)), (None, 2 + LAMBDA * (3 + LAMBDA * (99 - 3) - 2))],
)
def test_returns_blend_later_values_and_stop_where_the_deal_ends(ends_at, expected):
    assert lambda_returns(moves([1, 2, 3, 99], ends_at), LAMBDA).item() == pytest.approx(expected)


def test_priority_sampling_keeps_the_mean_with_less_noise_than_a_uniform_sample():
    rng = np.random.default_rng(1)
    sizes = rng.exponential(size=100) ** 2
    terms = sizes * rng.uniform(0.5, 1.5, size=100)
    draws = (priority_sample(sizes, 1 / 5, rng) for _ in range(2000))
    estimates = np.array([terms[rows] @ weights for rows, weights in draws])
    assert abs(estimates.mean() - terms.mean()) < 4 * estimates.std() / len(estimates) ** 0.5
    assert estimates.std() < terms.std() / 20**0.5 / 2


def test_a_row_of_no_size_gets_no_weight():
    rows, weights = priority_sample(np.array([0, 0, 3.0, 0]), 1 / 2, np.random.default_rng(1))
    assert np.bincount(rows, weights, 4).tolist() == [0, 0, 1 / 4, 0]
