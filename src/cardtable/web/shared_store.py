"""A store for many tables at once. Moves that arrive during one commit all share the next.

A commit spends most of its time waiting for the disk, so a slow disk would otherwise cap the
server at a few dozen moves a second. Each move is still on the disk before `save` returns.
"""

import asyncio
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection
from weakref import WeakValueDictionary

from cardtable.store import Conflict, SavedMatch, Store
from cardtable.store.rows import write_move


class SharedStore(Store):
    """A `Conflict` refuses its own match alone. Any other failure fails the whole commit."""

    def __init__(self, folder: Path | None = None) -> None:
        super().__init__(folder)
        self._waiting: deque[tuple[SavedMatch, Future[SavedMatch]]] = deque()
        self._writer = ThreadPoolExecutor(1, "save")
        self._written: WeakValueDictionary[int | None, SavedMatch] = WeakValueDictionary()
        """What was last committed of each match that is in use. Most moves change little of it."""

    def save(self, saved: SavedMatch) -> SavedMatch:
        return self._enqueue(saved).result()

    async def commit(self, saved: SavedMatch) -> SavedMatch:
        """`save`, for an event loop."""
        return await asyncio.wrap_future(self._enqueue(saved))

    def _enqueue(self, saved: SavedMatch) -> Future[SavedMatch]:
        answer: Future[SavedMatch] = Future()
        answer.set_running_or_notify_cancel()  # The match is saved even if nobody waits any more.
        self._waiting.append((saved, answer))
        self._writer.submit(self._commit_all_waiting)
        return answer

    def _commit_all_waiting(self) -> None:
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        if not batch:
            return
        outcomes: list[SavedMatch | Exception]
        try:
            with self._database.writing() as db:
                outcomes = [self._write(db, saved) for saved, _ in batch]
        except Exception as failure:  # It is raised again for each that waits.
            outcomes = [failure] * len(batch)
        for (_, answer), outcome in zip(batch, outcomes, strict=True):
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                self._written[outcome.id] = outcome
                answer.set_result(outcome)

    def _write(self, db: Connection, saved: SavedMatch) -> SavedMatch | Conflict:
        if (before := self._written.get(saved.id)) and write_move(db, before, saved):
            return replace(saved, revision=saved.revision + 1)
        try:
            return super().save(saved)
        except Conflict as conflict:
            return conflict
