"""War: one game, round by round, and a simulator of millions."""

from cardtable.war.game import War

__all__ = ["War"]
