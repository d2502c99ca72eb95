"""Thinking for many people at once, in worker processes."""

import asyncio
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from threading import Lock, Thread
from typing import Any, TypeVar

from cardtable.bots.levels import QUICK, SEARCH
from cardtable.cards import Card
from cardtable.coach.decisions import Decision
from cardtable.coach.verdict import Verdict
from cardtable.errors import Failure
from cardtable.hearts import View
from cardtable.thinker.answers import Advice, BotMove, warning
from cardtable.thinker.batches import QuickBots
from cardtable.thinker.local import STAND_IN, Thinker, needs_search
from cardtable.thinker.queue import Job, JobQueue, Kind
from cardtable.thinker.workers import Worker

WORKERS = max(2, min(4, os.cpu_count() or 1))
MAX_QUESTIONS = 4
"""How many different answers one person may be waiting for."""

Result = TypeVar("Result")

_THINKER = Thinker()
"""A worker's own."""


class Busy(Failure):
    """A person is waiting for too many answers."""


class ThinkerPool:
    """`Thinker`'s calls, for an event loop. Cancelling one drops what nobody else waits for.

    A review is a job for each decision, so no job holds a worker for long.
    """

    def __init__(self, workers: int = WORKERS) -> None:
        self._queue = JobQueue()
        self._size = workers
        self._workers: list[Worker] = []
        self._starting = Lock()
        self._has_looked: Future[bool] = Future()
        self._is_ready = False
        self._quick_bots = QuickBots()
        self._questions: dict[str, Counter[Hashable]] = defaultdict(Counter)

    def start(self, *, with_batches: bool = False) -> None:
        """Load or compile the search, unless that has begun. The first job does so too."""
        with self._starting:
            if not self._workers:
                self._workers = [Worker(self._queue) for _ in range(self._size)]
                self._has_looked = self._queue.put("", Kind.HINT, Job(_is_ready))
                Thread(target=self._get_ready, args=[with_batches], daemon=True).start()

    def close(self) -> None:
        """Refuse all who wait, and end the workers."""
        self._queue.close()
        for worker in self._workers:
            worker.close()

    async def delay(self) -> str | None:
        """Why a search would take long to begin, if it would."""
        self.start()
        was_ready = self._is_ready or await asyncio.shield(asyncio.wrap_future(self._has_looked))
        return None if was_ready else SEARCH.notice

    async def move(self, person: str, view: View, who: str) -> BotMove:
        """The choice of a level, at a table that is `person`'s."""
        if not needs_search(view, who):
            return await self._quick_bots.move(view, who)
        move: BotMove = await asyncio.wrap_future(self._put(person, Kind.MOVE, _move, view, who))
        return move

    async def hint(self, person: str, view: View, instead: Sequence[Card] = ()) -> Advice:
        """The best hint that needs no wait for the compiler. `instead` asks why not that choice."""
        advice: Advice = (await self._ask(person, Kind.HINT, _hint, [(view, tuple(instead))]))[0]
        return advice

    async def check(self, person: str, decision: Decision) -> str | None:
        """The tutor's warning against a choice, if it has one."""
        if len(decision.view.legal) == 1:
            return None
        return warning(*await self._ask(person, Kind.MOVE, _judge, [(decision,)]))

    async def review(self, person: str, decisions: Sequence[Decision]) -> list[Verdict]:
        """The verdict on each decision."""
        return await self._ask(person, Kind.REVIEW, _judge, [(each,) for each in decisions])

    def review_in_background(self, person: str, decisions: Sequence[Decision]) -> list[Verdict]:
        """As `review`, for a thread that can wait until the workers have nothing else to do."""
        futures = [self._put(person, Kind.BACKGROUND, _judge, each) for each in decisions]
        return [future.result() for future in futures]

    async def search(self, person: str, call: Callable[..., Result], *given: Hashable) -> Result:
        """The result of any other call that searches."""
        result: Result = (await self._ask(person, Kind.REVIEW, call, [given]))[0]
        return result

    def _put(self, person: str, kind: Kind, call: Callable[..., Any], *given: Any) -> Future[Any]:
        self.start()
        return self._queue.put(person, kind, Job(call, given))

    async def _ask(
        self, person: str, kind: Kind, call: Callable[..., Any], each: list[tuple[Hashable, ...]]
    ) -> list[Any]:
        """The results of a `call` with `each` set of arguments, which count as one question."""
        asked, question = self._questions[person], (call, *each)
        if question not in asked and len(asked) >= MAX_QUESTIONS:
            raise Busy(f"the coach takes {MAX_QUESTIONS} questions at a time from one person")
        asked[question] += 1
        futures = [asyncio.wrap_future(self._put(person, kind, call, *given)) for given in each]
        try:
            return await asyncio.gather(*futures)
        finally:
            asked -= Counter([question])
            if not asked:
                del self._questions[person]

    def _get_ready(self, with_batches: bool) -> None:
        """One worker waits for the compiler, and leaves the others free for quick hints."""
        self._has_looked.exception()
        self._queue.put("", Kind.HINT, Job(_wait)).exception()  # A real job reports any fault.
        self._is_ready = True
        self._queue.open()
        if with_batches:
            QUICK.load()


def _is_ready() -> bool:
    _THINKER.prepare([STAND_IN])
    return _THINKER.is_ready()


def _wait() -> None:
    _THINKER.wait()


def _move(view: View, who: str) -> BotMove:
    return _THINKER.move(view, who)


def _hint(view: View, instead: Sequence[Card]) -> Advice:
    return _THINKER.hint(view, instead)


def _judge(decision: Decision) -> Verdict:
    return _THINKER.review([decision])[0]
