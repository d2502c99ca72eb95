"""How a person has done: what a match adds to the statistics, and their sums."""

from dataclasses import dataclass

from cardtable.bots.levels import LEVELS
from cardtable.hearts.match import Match
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.store.saved import Member, SavedMatch

OPPONENTS = (*LEVELS, "outside", "mixed", "people")
"""The rows of the statistics, in order."""

SUMS = """
    SELECT opponents, assisted OR had_stand_in AS assisted,
        sum(is_over AND daily IS NULL) AS matches, sum(won AND daily IS NULL) AS won,
        sum(deals) AS deals, sum(points) AS points, sum(queens) AS queens,
        sum(moons_shot) AS moons_shot, sum(moons_allowed) AS moons_allowed
    FROM matches JOIN members ON match_id = id
    WHERE person = ? AND deals > 0 AND NOT practice GROUP BY 1, 2
"""


@dataclass(frozen=True)
class Stats:
    """A person's results against one kind of opponent, with help or without."""

    opponents: str
    assisted: bool
    matches: int
    """Finished matches. A daily deal counts as a deal, and not as a match."""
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


def tally(match: Match, member: Member) -> dict[str, int]:
    """What a match adds to a person's sums. Partners share all of it."""
    seat, lines = member.seat, match.sheet[member.first_deal - 1 :]
    deals = match.deals[member.first_deal - 1 :][: len(lines)]
    team = match.rules.team(seat)
    moons = [seat in shooters for deal in deals if (shooters := deal.shooters)]
    return {
        "deals": len(deals),
        "won": seat in match.winners,
        "points": sum(line.scores[seat] for line in lines),
        "queens": sum(QUEEN_OF_SPADES in deal.taken[each] for deal in deals for each in team),
        "moons_shot": moons.count(True),
        "moons_allowed": moons.count(False),
    }
