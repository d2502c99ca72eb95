"""War: one game, round by round, and a simulator of millions."""

from typing import TYPE_CHECKING

from cardtable.war.game import War

__all__ = ["War", "play_games", "simulate"]

if TYPE_CHECKING:
    from cardtable.war.simulator import play_games, simulate
else:

    def __getattr__(name: str) -> object:
        """The simulator loads NumPy and Numba, so it waits until it is asked for."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from cardtable.war import simulator

        return getattr(simulator, name)
