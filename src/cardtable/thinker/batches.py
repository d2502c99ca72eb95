"""The bots that need no search. They think on the event loop, where `hard` does so in batches."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from cardtable.bots.levels import warm_up
from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.thinker.answers import BotMove
from cardtable.thinker.local import Thinker

BATCHED = "hard"

ChooseAll = Callable[[Sequence[View]], list[tuple[Card, ...]]]


class QuickBots:
    """Until `load_kernels` has found them, `hard` makes the same moves one by one, in NumPy."""

    def __init__(self) -> None:
        self._thinker = Thinker()
        self._warm: set[str] = set()
        self._choose_all: ChooseAll | None = None
        self._waiting: list[tuple[View, asyncio.Future[BotMove]]] = []

    def load_kernels(self) -> None:
        """On a thread: take the kernels from the cache, if another process has put them there."""
        from cardtable.bots import hard_batch  # These load NumPy and Numba.
        from cardtable.runtime.kernels.cache import NotCached, cached_only

        with suppress(NotCached), cached_only():
            hard_batch.warm_up()
            self._choose_all = hard_batch.choose_all

    async def move(self, view: View, who: str) -> BotMove:
        """A bot's move. The turns of `hard` that come up at the same time are a batch."""
        if len(view.legal) == 1:
            return BotMove(view, view.legal)
        if who == BATCHED and self._choose_all:
            loop = asyncio.get_running_loop()
            if not self._waiting:
                loop.call_soon(self._answer_all, self._choose_all)
            self._waiting.append((view, answer := loop.create_future()))
            move: BotMove = await answer
            return move
        if who not in self._warm:
            await asyncio.to_thread(warm_up, who)
            self._warm.add(who)
        return self._thinker.move(view, who)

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
