"""War: one game, round by round, and a simulator of millions."""

from typing import TYPE_CHECKING

from cardtable.war.game import War

__all__ = ["War", "simulate"]

if TYPE_CHECKING:
    from cardtable.war.simulator import simulate
else:

    def __getattr__(name: str) -> object:
        """The simulator loads NumPy and Numba, so it waits until it is asked for."""
        if name != "simulate":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from cardtable.war.simulator import simulate

        return simulate
