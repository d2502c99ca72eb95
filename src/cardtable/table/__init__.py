"""A match in progress: bots' turns, saving, undo and hints, for any face to draw."""

from cardtable.store import Conflict
from cardtable.table.bots import BotMove, BotTurn
from cardtable.table.table import Table

__all__ = ["BotMove", "BotTurn", "Conflict", "Table"]
