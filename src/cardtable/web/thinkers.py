"""Long thoughts: those of `expert` and of the coach.

They run in worker processes. On a thread of the server they would hold Python's lock often enough
to slow every other table, and the first one would stop them all to compile.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

from cardtable.bots.levels import warm_up
from cardtable.errors import Failure
from cardtable.hearts import View
from cardtable.runtime.fanout.local import ProcessPool
from cardtable.store import SavedMatch, Store
from cardtable.table import BotMove, BotTurn, Table
from cardtable.table.bots import Bots

SLOW_LEVEL = "expert"
EXPERT_PROCESSES = 2
COACH_PROCESSES = 1
NICENESS = 10

Result = TypeVar("Result")


class Workers:
    """Some processes, which start when they are first needed and give way to the server."""

    def __init__(self, size: int) -> None:
        self._pool = ProcessPool(size, None)
        self._free = asyncio.Semaphore(size)

    async def run(self, thought: Callable[[], Result]) -> Result:
        """The result of `thought`, which is pickled. If a worker dies, they all start afresh."""
        async with self._free:  # Wait here: closing a pool would cancel what is queued in it.
            pool = self._pool
            try:
                result: Result = await asyncio.wrap_future(pool.submit(_humbly, thought))
            except Failure:
                if pool is self._pool:
                    self._pool = ProcessPool(pool.size, None)
                    await asyncio.to_thread(pool.close)
                raise
        return result

    def warm_up(self) -> None:
        """Have a worker load and compile the search, before anyone waits for it."""
        self._pool.submit(_humbly, partial(warm_up, SLOW_LEVEL))

    def close(self) -> None:
        """End the processes, even in mid-thought."""
        self._pool.close()


class Thinkers:
    """The workers of one server. A hint never waits for another table's `expert`."""

    def __init__(self) -> None:
        self.experts = Workers(EXPERT_PROCESSES)
        self.coach = Workers(COACH_PROCESSES)

    async def think(self, turn: BotTurn) -> BotMove:
        """A bot's move, chosen in a worker."""
        return await self.experts.run(partial(_think, turn.view, turn.who))

    def close(self) -> None:
        """End every worker."""
        self.experts.close()
        self.coach.close()


class _LazyBots(Bots):
    def prepare(self, seats: Iterable[str]) -> None:
        """Nothing: `expert` warms up in the workers, and outside bots never run."""


class ServedTable(Table):
    """A table that keeps the compiler out of the server's own process."""

    def __init__(self, saved: SavedMatch, store: Store | None, bots: Bots) -> None:
        super().__init__(saved, store, _LazyBots())


def _think(view: View, level: str) -> BotMove:
    return BotTurn(view, level, Bots()).think()


def _humbly(thought: Callable[[], Result]) -> Result:
    if sys.platform != "win32":
        os.nice(max(0, NICENESS - os.nice(0)))
    return thought()
