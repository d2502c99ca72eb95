"""How a person has done, summed over the finished deals that they played."""

from msgspec import Struct

from cardtable.bots.levels import LEVELS
from cardtable.seats import HUMAN
from cardtable.store.saved import SavedMatch

OPPONENTS = (*LEVELS, "outside", "mixed", "people")
"""The rows of the statistics, in order."""

SUMS = """
    SELECT opponents, assisted OR stand_in_deal AS assisted, stake,
        sum(is_over AND daily IS NULL AND NOT has_left) AS matches,
        sum(won AND daily IS NULL) AS won, sum(deals) AS deals, sum(points) AS points,
        1.0 * sum(points) / sum(deals) AS points_a_deal,
        sum(queens) AS queens, sum(moons_shot) AS moons_shot, sum(moons_allowed) AS moons_allowed
    FROM (
        SELECT person, match_id, count(*) AS deals, sum(points) AS points, sum(queens) AS queens,
            sum(moons_shot) AS moons_shot, sum(moons_allowed) AS moons_allowed
        FROM results WHERE person = ? GROUP BY match_id
    ) JOIN members USING (person, match_id) JOIN matches ON id = match_id
    WHERE NOT practice GROUP BY 1, 2, 3
"""


class Stats(Struct, frozen=True):
    """A person's results against one kind of opponent, with help or without, at one stake."""

    opponents: str
    assisted: bool
    stake: int
    """The sum of the penalty cards, which is 26 in the classic game."""
    matches: int
    """Finished matches. A daily deal counts as a deal, and not as a match."""
    won: int
    deals: int
    """Finished deals, those of unfinished matches too. The figures below are over these."""
    points: int
    points_a_deal: float
    queens: int
    moons_shot: int
    moons_allowed: int


def opponents_now(saved: SavedMatch) -> str:
    """The row for a match in which its present seats have just moved."""
    if saved.seats.count(HUMAN) > 1 or saved.opponents == "people":
        return "people"
    kinds = {who if who in LEVELS else "outside" for who in saved.seats if who != HUMAN}
    if saved.opponents:
        kinds.add(saved.opponents)
    return kinds.pop() if len(kinds) == 1 else "mixed"
