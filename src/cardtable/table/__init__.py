"""A match in progress: moves, seats and undo, for any face to draw."""

from cardtable.table.draft import Draft
from cardtable.table.table import Table

__all__ = ["Draft", "Table"]
