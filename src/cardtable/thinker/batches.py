"""The bots that need no search. They think on the event loop, in batches."""

import asyncio
from collections import defaultdict

from cardtable.bots.levels import level_class, warm_up
from cardtable.hearts import View
from cardtable.thinker.answers import BotMove


class QuickBots:
    """The turns of one level that come up at the same time are a batch."""

    def __init__(self) -> None:
        self._warm: set[str] = set()
        self._waiting: dict[str, list[tuple[View, asyncio.Future[BotMove]]]] = defaultdict(list)

    async def move(self, view: View, who: str) -> BotMove:
        """A bot's move."""
        if len(view.legal) == 1:
            return BotMove(view, view.legal)
        if who not in self._warm:
            await asyncio.to_thread(warm_up, who)
            self._warm.add(who)
        loop = asyncio.get_running_loop()
        if not self._waiting[who]:
            loop.call_soon(self._answer_all, who)
        self._waiting[who].append((view, answer := loop.create_future()))
        move: BotMove = await answer
        return move

    def _answer_all(self, who: str) -> None:
        batch = [(view, it) for view, it in self._waiting.pop(who) if not it.cancelled()]
        try:
            choices = level_class(who).choose_all([view for view, _ in batch])
        except Exception as fault:  # It is raised again at each table that waits.
            for _, answer in batch:
                answer.set_exception(fault)
        else:
            for (view, answer), cards in zip(batch, choices, strict=True):
                answer.set_result(BotMove(view, cards))
