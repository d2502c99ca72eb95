"""Everything that takes thought at a table: a bot's move, a hint, the tutor's check, a review.

A table need not know whether the search has been compiled. `Thinker` works in its caller's
process, and `pool.ThinkerPool` shares some processes among many people.
"""

from cardtable.thinker.answers import Advice, BotMove
from cardtable.thinker.local import STAND_IN, Thinker

__all__ = ["STAND_IN", "Advice", "BotMove", "Thinker"]
