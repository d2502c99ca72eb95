"""The worker processes in which `expert` and the coach think.

On a thread of the server they would hold Python's lock often enough
to slow every other table, and the first one would stop them all to compile.
"""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TypeVar

from cardtable.bots.levels import SEARCH, warm_up
from cardtable.errors import Failure
from cardtable.hearts import View
from cardtable.runtime.fanout.local import ProcessPool
from cardtable.runtime.priority import at_niceness
from cardtable.table import BotMove, BotTurn
from cardtable.table.bots import Bots
from cardtable.web.quick_bots import QuickBots

EXPERT_PROCESSES = 2
COACH_PROCESSES = 1
NICENESS = 10
POLL_SECONDS = 0.5

Result = TypeVar("Result")


class Pool:
    """Some processes, which start when they are first needed and give way to the server."""

    def __init__(self, size: int) -> None:
        self._pool = ProcessPool(size, None)
        self._free = asyncio.Semaphore(size)

    async def run(self, job: Callable[[], Result]) -> Result:
        """The result of `job`, which is pickled. If a worker dies, they all start afresh."""
        async with self._free:  # Wait here: closing a pool would cancel what is queued in it.
            pool = self._pool
            try:
                return await asyncio.wrap_future(self._submit(job))
            except Failure:
                if pool is self._pool:
                    self._pool = ProcessPool(pool.size, None)
                    await asyncio.to_thread(pool.close)
                raise

    def warm_up(self) -> None:
        """Have a worker load the policy and the search, before anyone waits for them."""
        self._submit(_warm_up)

    def close(self) -> None:
        """End the processes, even in the middle of a job."""
        self._pool.close()

    def _submit(self, job: Callable[[], Result]) -> Future[Result]:
        return self._pool.submit(partial(at_niceness, NICENESS), job)


class Workers:
    """The workers of one server. A hint never waits for another table's `expert`."""

    def __init__(self) -> None:
        self.quick_bots = QuickBots()
        self.experts = Pool(EXPERT_PROCESSES)
        self.coach = Pool(COACH_PROCESSES)
        self._is_search_ready = False

    def warm_up(self) -> None:
        """Load, in the background, what the first move and the first hint will need."""
        SEARCH.start()
        self.coach.warm_up()
        Thread(target=self.quick_bots.load_kernels, name="load kernels", daemon=True).start()

    async def is_search_ready(self) -> bool:
        """Whether the search has been compiled."""
        self._is_search_ready = self._is_search_ready or await self.coach.run(_is_search_ready)
        return self._is_search_ready

    async def wait_for_search(self) -> None:
        """Wait here, so that the workers stay free for quick hints."""
        while not await self.is_search_ready():
            await asyncio.sleep(POLL_SECONDS)

    async def think(self, turn: BotTurn) -> BotMove:
        """A bot's move, chosen in a worker."""
        return await self.experts.run(partial(_think, turn.view, turn.who))

    def close(self) -> None:
        """End every worker."""
        self.experts.close()
        self.coach.close()


class ServedBots(Bots):
    """Bots that keep the compiler out of the server's own process."""

    def prepare(self, seats: Iterable[str]) -> None:
        """Nothing: `expert` warms up in the workers, and outside bots never run."""


def _warm_up() -> None:
    warm_up("hard")
    SEARCH.load()


def _is_search_ready() -> bool:
    return SEARCH.is_ready()


def _think(view: View, level: str) -> BotMove:
    return BotTurn(view, level, Bots()).think()
