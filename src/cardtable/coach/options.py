"""The figures that the coach states for a choice."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardtable.cards import Card
from cardtable.coach.chances import MOON, MOON_AGAINST, POINTS, QUEEN, WIN, chance
from cardtable.hearts.record import codes

if TYPE_CHECKING:
    from cardtable.search.estimates import Estimate

Cards = tuple[Card, ...]

Z_95 = 1.96


@dataclass(frozen=True)
class Option:
    """A card to play or a pass, and what is expected of it. Partners count as one."""

    cards: Cards
    points: float
    """The points of the whole deal, those already taken included. A moon is priced against the
    rest of the table: at four seats, -13 for shooting one and 13 for allowing one."""
    ci95: float = 0.0
    """The half-width of a 95% interval around `points`."""
    queen: float = 0.0
    """The chance of ending the deal with the queen of spades."""
    moon: float = 0.0
    """The chance of shooting the moon."""
    moon_against: float = 0.0
    """The chance that another seat does."""
    win: float = 0.0
    """The chance of winning the match."""

    def as_dict(self) -> dict[str, Any]:
        """The option as `--json` prints it."""
        figures = {name: round(each, 4) for name, each in vars(self).items() if name != "cards"}
        return {"cards": codes(self.cards)} | figures


def to_option(estimate: Estimate) -> Option:
    """What is said of a choice that the search has tried."""
    chances = (chance(estimate, figure) for figure in (QUEEN, MOON, MOON_AGAINST, WIN))
    return Option(estimate.cards, estimate.mean(POINTS), Z_95 * estimate.error(POINTS), *chances)
