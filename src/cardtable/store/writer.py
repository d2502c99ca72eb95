"""The queue of changes on their way to the disk.

A commit spends most of its time waiting, so the changes that arrive during one all share the next.
What cannot be written stays in the queue and is tried again, whatever becomes of its table.
"""

from concurrent.futures import Future
from contextlib import suppress
from random import Random
from threading import Condition, Lock, Thread
from time import sleep

from msgspec.structs import replace

from cardtable.store.database import Database
from cardtable.store.errors import Conflict, StoreFailure
from cardtable.store.saved import Change, SavedMatch
from cardtable.store.writes import Write

RETRY_SECONDS = 0.5
IDLE_SECONDS = 1


class Writer:
    """Its thread starts with the first commit, and ends when there has been none for a while."""

    def __init__(self, database: Database) -> None:
        self.failure: str | None = None
        """Why the queue cannot be written, while that lasts."""
        self.unsaved: dict[str, SavedMatch] = {}
        """The matches that have been played on meanwhile, by their addresses."""
        self._database = database
        self._queue: list[Change] = []
        self._answers: dict[int, Future[SavedMatch]] = {}
        """By the revision that each waits for."""
        self._revisions = Random()
        self._is_running = False
        self._lock, self._flushing = Condition(), Lock()

    def commit(self, change: Change) -> Future[SavedMatch]:
        """The changed match, once it is on the disk or among the `unsaved`; or a `Conflict`."""
        after = replace(change.after, revision=self._revisions.getrandbits(62))
        answer: Future[SavedMatch] = Future()
        answer.set_running_or_notify_cancel()  # It is written even if nobody waits any more.
        with self._lock:
            self._queue.append(Change(change.before, after))
            self._answers[after.revision] = answer
            if self.failure:
                self._answer_as_unsaved(after)
            if not self._is_running:
                self._is_running = True
                Thread(target=self._run, name="writer", daemon=True).start()
            self._lock.notify()
        return answer

    def flush(self) -> None:
        """Write all that is queued, or raise `StoreFailure`."""
        with self._flushing:
            if not (batch := self._queue.copy()):
                return
            try:
                outcomes = self._write(batch)
            except Exception as failure:  # Whatever it is, nobody is left waiting.
                with self._lock:
                    self.failure = str(failure)
                    for _, after in self._queue:
                        self._answer_as_unsaved(after)
                    self._queue = _merged(self._queue)
                raise StoreFailure(self.failure) from None
            with self._lock:
                del self._queue[: len(batch)]
                for (_, after), outcome in zip(batch, outcomes, strict=True):
                    self._answer(after, outcome)
                self.failure = None

    def _run(self) -> None:
        while True:
            with suppress(StoreFailure):
                self.flush()
            with self._lock:
                if not self._lock.wait_for(lambda: self._queue, IDLE_SECONDS):
                    self._is_running = False
                    return
            if self.failure:
                sleep(RETRY_SECONDS)

    def _write(self, batch: list[Change]) -> list[int | Conflict | None]:
        """A `Conflict` refuses its own change alone."""
        writes = list(map(Write, batch))
        outcomes: list[int | Conflict | None] = []
        with self._database.writing() as db:
            for write in writes:
                try:
                    outcomes.append(write.apply(db))
                except Conflict as conflict:
                    outcomes.append(conflict)
        return outcomes

    def _answer(self, saved: SavedMatch, outcome: int | Conflict | None) -> None:
        if self.unsaved.get(saved.address) is saved:
            del self.unsaved[saved.address]
        if answer := self._answers.pop(saved.revision, None):
            if isinstance(outcome, Conflict):
                answer.set_exception(outcome)
            else:
                answer.set_result(replace(saved, id=outcome))

    def _answer_as_unsaved(self, saved: SavedMatch) -> None:
        self.unsaved[saved.address] = saved
        if answer := self._answers.pop(saved.revision, None):
            answer.set_result(saved)


def _merged(changes: list[Change]) -> list[Change]:
    """Each run of changes to one match as a single change, so that the queue stays short."""
    merged: list[Change] = []
    places: dict[tuple[str, int], int] = {}
    for before, after in changes:
        at = places.pop((after.address, before.revision), None) if before else None
        if at is None:
            at = len(merged)
            merged.append(Change(before, after))
        else:
            merged[at] = Change(merged[at].before, after)
        places[after.address, after.revision] = at
    return merged
