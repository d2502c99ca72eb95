"""A queue of short jobs that is fair between people, and does each job once."""

from collections import OrderedDict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from enum import Enum, auto
from threading import Condition
from typing import Any, NamedTuple

from cardtable.errors import Failure

RESULTS_KEPT = 1000


class Kind(Enum):
    """The kinds take turns, but for the last, which gets one worker when nothing else waits."""

    HINT = auto()
    """Only these are begun before the search is ready."""
    MOVE = auto()
    REVIEW = auto()
    BACKGROUND = auto()


class Job(NamedTuple):
    """A call that can be pickled. Equal jobs have equal results."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...] = ()


class JobQueue:
    """People take turns within each kind. Cancel a future, and its job is dropped if it can be."""

    def __init__(self) -> None:
        self._lines: OrderedDict[Kind, OrderedDict[str, deque[Job]]] = OrderedDict(
            (kind, OrderedDict()) for kind in Kind
        )
        self._waiting: dict[Job, list[Future[Any]]] = {}
        self._running: dict[Job, Kind] = {}
        self._results: OrderedDict[Job, Any] = OrderedDict()
        self._is_open = False
        self._is_closed = False
        self._change = Condition()

    def put(self, person: str, kind: Kind, job: Job) -> Future[Any]:
        """The result of `job`, which may be known or under way already."""
        future: Future[Any] = Future()
        with self._change:
            if self._is_closed:
                future.set_exception(Failure("the server is stopping"))
            elif job in self._results:
                future.set_result(self._results[job])
            else:
                self._waiting.setdefault(job, []).append(future)
                self._lines[kind].setdefault(person, deque()).append(job)
                self._change.notify()
        return future

    def open(self) -> None:
        """Let every kind of job begin."""
        with self._change:
            self._is_open = True
            self._change.notify_all()

    def take(self) -> Job | None:
        """Wait for the next job that somebody wants. `None` once the queue is closed."""
        with self._change:
            job = None
            while not self._is_closed and not (job := self._next()):
                self._change.wait()
            return job

    def finish(self, job: Job, result: Any, error: Exception | None = None) -> None:
        """Answer all who wait for a job that was taken."""
        with self._change:
            if self._running.pop(job) in (Kind.REVIEW, Kind.BACKGROUND) and not error:
                self._results[job] = result
                if len(self._results) > RESULTS_KEPT:
                    self._results.popitem(last=False)
            futures = self._waiting.pop(job, [])
            self._change.notify()
        _answer(futures, result, error)

    def close(self) -> None:
        """Refuse all who wait, and all who come."""
        with self._change:
            self._is_closed, waiting, self._waiting = True, self._waiting, {}
            self._change.notify_all()
        for futures in waiting.values():
            _answer(futures, None, Failure("the server is stopping"))

    def _next(self) -> Job | None:
        for kind in sorted(self._lines, key=lambda kind: kind is Kind.BACKGROUND):
            is_held = not (self._is_open or kind is Kind.HINT)
            is_full = kind is Kind.BACKGROUND and kind in self._running.values()
            if not (is_held or is_full) and (job := self._next_in(self._lines[kind])):
                self._lines.move_to_end(kind)
                self._running[job] = kind
                return job
        return None

    def _next_in(self, people: OrderedDict[str, deque[Job]]) -> Job | None:
        while people:
            person, jobs = people.popitem(last=False)
            while jobs:
                if (job := jobs.popleft()) in self._running:
                    continue
                if all(each.cancelled() for each in self._waiting.get(job, ())):
                    self._waiting.pop(job, None)
                    continue
                if jobs:
                    people[person] = jobs
                return job
        return None


def _answer(futures: list[Future[Any]], result: Any, error: Exception | None) -> None:
    for future in futures:
        if future.set_running_or_notify_cancel():
            future.set_exception(error) if error else future.set_result(result)
