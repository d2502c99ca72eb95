"""Fair tests of bots: the same cards for all, and an interval on every difference."""

from cardtable.arena.match import play_match
from cardtable.arena.round_robin.results import Pairing, Skipped, Standing, Tournament
from cardtable.arena.round_robin.run import tournament
from cardtable.arena.run import compare
from cardtable.arena.tally import Result

__all__ = [
    "Pairing",
    "Result",
    "Skipped",
    "Standing",
    "Tournament",
    "compare",
    "play_match",
    "tournament",
]
