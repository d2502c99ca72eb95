"""War compiled, and played by the million."""

from cardtable.war.simulator.run import play_games, simulate

__all__ = ["play_games", "simulate"]
