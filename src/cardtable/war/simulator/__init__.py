"""War compiled, and played by the million."""

from cardtable.war.simulator.run import simulate

__all__ = ["simulate"]
