"""The figures that the coach reads from the rollouts, and the chances that it states for them."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from cardtable.search.estimates import Estimate, Figure

POINTS, QUEEN, WIN, THROWN = map(attrgetter, ("points", "queen", "win", "thrown"))
MOON, MOON_AGAINST = map(attrgetter, ("moon", "moon_against"))

CALIBRATION: dict[Figure, tuple[float, float]] = {
    QUEEN: (1.05, 1.1),
    MOON: (1.0, 0.85),
    MOON_AGAINST: (1.15, 1.3),
}
"""The sampled players are less exact than real ones. So the odds of these are raised to a power and
multiplied by a factor, as `python -m benchmarks.coach chances` fits them."""


def chance(estimate: Estimate, figure: Figure) -> float:
    """How likely something is after a choice."""
    if figure is WIN:
        return min(max(estimate.mean(WIN), 0.0), 1.0)
    return calibrated(estimate.chance(figure), *CALIBRATION.get(figure, (1, 1)))


def calibrated(share: float, power: float, factor: float) -> float:
    """Platt's scaling of the `share` of deals in which something happened."""
    odds_for, odds_against = factor * share**power, (1 - share) ** power
    return cast(float, odds_for / (odds_for + odds_against))


def percent(chance: float) -> str:
    """A chance in whole percent: "4%"."""
    return f"{min(max(chance, 0), 1):.0%}"


def roughly(chance: float) -> str:
    """A chance with no more digits than a hundred deals can vouch for: "4%", "about 35%"."""
    return f"about {percent(round(20 * chance) / 20)}" if 0.1 < chance < 0.9 else percent(chance)
