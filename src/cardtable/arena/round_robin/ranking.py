"""From the margins of the pairings to a ranking, with its uncertainty."""

from collections.abc import Iterator, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from cardtable.arena.round_robin.results import Pairing, Standing

DIGITS = 9
"""Figures are rounded to these, so that equal entries tie whatever the rounding in between."""


def rank(names: Sequence[str], pairings: Sequence[Pairing]) -> list[Standing]:
    """The standings of these entries: the best first, and those that have yet to play last."""
    if len(names) == 1:
        return [Standing(name=names[0], rank=1)]
    have_played = {name for pairing in pairings for name in (pairing.first, pairing.second)}
    ranked = _fit([name for name in names if name in have_played], pairings) if pairings else ()
    return [*ranked, *(Standing(name=name) for name in names if name not in have_played)]


def _fit(names: Sequence[str], pairings: Sequence[Pairing]) -> Iterator[Standing]:
    """Margins that fit the pairings by least squares, with the pairings taken as independent.

    Once all have met, that is each entry's mean margin. Until then, it allows for the opponents.
    """
    met = _laplacian(names, pairings, [1.0] * len(pairings))
    fit = np.linalg.pinv(met, 1e-9, hermitian=True) * len(names) / (len(names) - 1)
    sums = dict.fromkeys(names, 0.0)
    for pairing in pairings:
        sums[pairing.first] += pairing.margin
        sums[pairing.second] -= pairing.margin
    margins = (fit @ list(sums.values())).round(DIGITS) + 0.0  # The sum turns -0.0 into 0.0.
    # The margins' covariance, in squared half-widths.
    spread = fit @ _laplacian(names, pairings, [(each.ci95 or 0) ** 2 for each in pairings]) @ fit
    has_intervals = all(pairing.ci95 is not None for pairing in pairings)

    def half_width(square: float) -> float:
        return round(sqrt(max(square, 0)), DIGITS)

    def is_clear(one: int, other: int) -> bool:
        doubt = half_width(spread[one, one] + spread[other, other] - 2 * spread[one, other])
        return has_intervals and bool(margins[one] - margins[other] > doubt)

    order = np.argsort(-margins, kind="stable").tolist()
    for index, following in zip(order, [*order[1:], None], strict=True):
        yield Standing(
            name=names[index],
            rank=1 + int((margins > margins[index]).sum()),
            margin=float(margins[index]),
            ci95=half_width(spread[index, index]) if has_intervals else None,
            clear_of_next=None if following is None else is_clear(index, following),
        )


def _laplacian(
    names: Sequence[str], pairings: Sequence[Pairing], weights: Sequence[float]
) -> NDArray[np.float64]:
    """The Laplacian matrix of the graph whose edges are the pairings."""
    index = {name: at for at, name in enumerate(names)}
    edges = np.zeros((len(names), len(names)))
    rows = [index[pairing.first] for pairing in pairings]
    edges[rows, [index[pairing.second] for pairing in pairings]] = weights
    edges += edges.T
    np.fill_diagonal(edges, -edges.sum(axis=1))
    return -edges
