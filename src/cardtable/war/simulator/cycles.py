"""Brent's test for the games of a table: it finds the cycles that have no war in them.

A table is followed by its mark, a copy of each game as it was when its `AGE` last doubled.
"""

from cardtable.runtime.kernels.jit import jitable
from cardtable.runtime.kernels.vector import Rows, bits, load, store, where
from cardtable.war.simulator.step import AGE, TABLE_ROWS

MARK = TABLE_ROWS
ROWS_TO_GLANCE_AT = 4
"""Fewer would match in some lane too often to branch on."""


@jitable
def move_marks(table: Rows) -> None:
    """Mark each game whose age is a power of two."""
    age = load(table, AGE)
    for row in range(TABLE_ROWS):
        now, marked = load(table, row), load(table, MARK + row)
        store(table, MARK + row, where(age & age - 1 == 0, now, marked))


@jitable
def back_at_mark(table: Rows) -> int:
    """A bit for each game that differs from its mark in nothing but its age."""
    lanes = -1
    for row in range(AGE):
        lanes &= bits(load(table, row) == load(table, MARK + row))
        if row >= ROWS_TO_GLANCE_AT - 1 and not lanes:
            break
    return lanes
