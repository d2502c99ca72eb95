"""A fair test of two bots: the same cards for both, and an interval on the difference."""

from cardtable.arena.run import compare
from cardtable.arena.tally import Result

__all__ = ["Result", "compare"]
