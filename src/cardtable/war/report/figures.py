"""What a simulation found."""

from dataclasses import dataclass

from cardtable.war.rules import Rules
from cardtable.war.stats import Estimate, Spread


@dataclass(frozen=True)
class Example:
    """One game of the run. `War(seed=seed)` with the same options replays it, as `command` does."""

    seed: int
    rounds: int | None
    cycle_length: int | None
    command: str


@dataclass(frozen=True, repr=False)
class Figures:
    """The figures of a simulation.

    Means, spreads and the chances of winning are of finished games, those won or drawn. They are
    `None` where there is no such game.
    """

    games: int
    seed: int
    rules: Rules
    hands: str | None
    """Those that every game began with, as `--hands` takes them, if they were given."""
    outcomes: dict[str, int]
    outcome_shares: dict[str, Estimate | None]
    mean_rounds: float | None
    median_rounds: float | None
    mean_wars: float | None
    rounds: Spread | None
    wars: Spread | None
    wars_in_a_row: Spread | None
    """Of each game's longest run of wars."""
    win_by_aces: list[Estimate | None]
    """Player 1's chance of winning when dealt 0 to 4 aces."""
    finished_by_aces: list[int]
    win_by_strength: dict[int, Estimate | None]
    """The same by the sum of the ranks dealt to player 1, for each sum that came up."""
    finished_by_strength: dict[int, int]
    shortest: Example | None
    longest: Example | None
    endless: Example | None
    games_per_second: float
