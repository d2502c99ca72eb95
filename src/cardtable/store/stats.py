"""How the player has done: what a match adds to the statistics, and their sums."""

from dataclasses import dataclass

from cardtable.bots.levels import LEVELS
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.store.saved import SavedMatch

OPPONENTS = (*LEVELS, "outside", "mixed", "people")
"""The rows of the statistics, in order."""

SUMS = """
    SELECT opponents, assisted, sum(is_over) AS matches, sum(won) AS won,
        sum(finished_deals) AS deals, sum(points) AS points, sum(queens) AS queens,
        sum(moons_shot) AS moons_shot, sum(moons_allowed) AS moons_allowed
    FROM matches WHERE finished_deals > 0 AND NOT practice GROUP BY opponents, assisted
"""


@dataclass(frozen=True)
class Stats:
    """The player's results against one kind of opponent, with help or without."""

    opponents: str
    assisted: bool
    matches: int
    """Finished matches."""
    won: int
    deals: int
    """Finished deals, those of unfinished matches too. The figures below are over these."""
    points: int
    queens: int
    moons_shot: int
    moons_allowed: int

    @property
    def points_a_deal(self) -> float:
        """The mean score."""
        return self.points / self.deals


def opponents_now(saved: SavedMatch) -> str:
    """The row for a match in which its present seats have just moved."""
    if len(saved.people) > 1 or saved.opponents == "people":
        return "people"
    bots = (who for seat, who in enumerate(saved.seats) if seat not in saved.people)
    kinds = {who if who in LEVELS else "outside" for who in bots}
    if saved.opponents:
        kinds.add(saved.opponents)
    return kinds.pop() if len(kinds) == 1 else "mixed"


def tally(saved: SavedMatch) -> dict[str, int]:
    """What a match adds to the sums. The player is the first person at the table."""
    seat, deals = saved.people[0], saved.finished_deals
    shooters = [deal.shooter for deal in deals if deal.shooter is not None]
    return {
        "finished_deals": len(deals),
        "won": seat in saved.match.winners,
        "points": saved.match.totals[seat],
        "queens": sum(QUEEN_OF_SPADES in deal.taken[seat] for deal in deals),
        "moons_shot": shooters.count(seat),
        "moons_allowed": len(shooters) - shooters.count(seat),
    }
