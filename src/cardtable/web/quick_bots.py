"""The bots that need no search. They think on the event loop, where `hard` does so in batches."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic, sleep

from cardtable.bots.levels import warm_up
from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.runtime.precompile import MOST_SECONDS
from cardtable.table import BotMove, BotTurn
from cardtable.web.rounds import Rounds

BATCHED = "hard"
POLL_SECONDS = 1

ChooseAll = Callable[[Sequence[View]], list[tuple[Card, ...]]]


class QuickBots:
    """Until `load_kernels` has found them, `hard` makes the same moves one by one, in NumPy."""

    def __init__(self) -> None:
        self.rounds = Rounds()
        """Tables that start in the same round have their bots' turns together."""
        self._warm: set[str] = set()
        self._choose_all: ChooseAll | None = None
        self._waiting: list[tuple[View, asyncio.Future[BotMove]]] = []

    def load_kernels(self) -> None:
        """On a thread: take the kernels from the cache, once another process has put them there."""
        from cardtable.bots import hard_batch  # These load NumPy and Numba.
        from cardtable.runtime.kernel_cache import NotCached, cached_only

        deadline = monotonic() + MOST_SECONDS
        while monotonic() < deadline:
            with suppress(NotCached), cached_only():
                hard_batch.warm_up()
                self._choose_all = hard_batch.choose_all
                return
            sleep(POLL_SECONDS)

    async def think(self, turn: BotTurn) -> BotMove:
        """A bot's move. The turns of `hard` that come up at the same time are a batch."""
        if len(turn.view.legal) == 1:
            return turn.think()
        if turn.who == BATCHED and self._choose_all:
            loop = asyncio.get_running_loop()
            if not self._waiting:
                loop.call_soon(self._answer_all, self._choose_all)
            self._waiting.append((turn.view, answer := loop.create_future()))
            move: BotMove = await answer
            return move
        if turn.who not in self._warm:
            await asyncio.to_thread(warm_up, turn.who)
            self._warm.add(turn.who)
        return turn.think()

    def _answer_all(self, choose_all: ChooseAll) -> None:
        batch = [(view, answer) for view, answer in self._waiting if not answer.cancelled()]
        self._waiting = []
        try:
            choices = choose_all([view for view, _ in batch])
        except Exception as fault:  # It is raised again at each table that waits.
            for _, answer in batch:
                answer.set_exception(fault)
        else:
            for (view, answer), cards in zip(batch, choices, strict=True):
                answer.set_result(BotMove(view, cards))
