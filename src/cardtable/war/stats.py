"""Estimates from counts, each with its 95% confidence interval."""

from __future__ import annotations

from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]

PERCENTILES = (1, 10, 25, 50, 75, 90, 99)
FEWEST_GAMES = 30
"""With fewer games than this, a mean is too far from normal to be given an interval."""
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A figure and its 95% interval. An end is `None` where the games are too few to give it."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Spread:
    """How a count varies from one finished game to another."""

    mean: Estimate
    sd: float | None
    percentiles: dict[int, Estimate]
    most: int

    @classmethod
    def of(cls, counts: Counts) -> Spread | None:
        """The spread of games of which `counts[n]` had the count `n`, if there are any."""
        games, values = int(counts.sum()), np.arange(len(counts))
        if not games:
            return None
        mean = int(counts @ values) / games
        sd = sqrt(float((counts * (values - mean) ** 2).sum()) / (games - 1)) if games > 1 else None
        margin = None if sd is None or games < FEWEST_GAMES else _Z * sd / sqrt(games)
        low, high = (None, None) if margin is None else (mean - margin, mean + margin)
        percentiles = {percent: _percentile(counts, percent) for percent in PERCENTILES}
        return cls(Estimate(mean, low, high), sd, percentiles, len(counts) - 1)


def share(count: int, total: int) -> Estimate | None:
    """`count` out of `total`, with Wilson's interval, which holds for shares near 0 and 1."""
    if not total:
        return None
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    low, high = centre - margin if count else 0.0, centre + margin if count < total else 1.0
    return Estimate(count / total, low, high)


def _percentile(counts: Counts, percent: int) -> Estimate:
    """The interval runs between the games whose places in order bound the true percentile."""
    at_most = counts.cumsum()
    games = int(at_most[-1])

    def in_place(place: int) -> int:
        return int(at_most.searchsorted(place))

    place = games * percent / 100
    margin = _Z * sqrt(place * (1 - percent / 100))
    low, high = round(place - margin), round(place + margin) + 1
    return Estimate(
        (in_place(ceil(place)) + in_place(floor(place) + 1)) / 2,
        in_place(low) if low >= 1 else None,
        in_place(high) if high <= games else None,
    )
