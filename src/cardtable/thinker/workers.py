"""The processes that work through a `JobQueue`, giving way to the game.

On a thread of a server, a search would hold Python's lock often enough to slow every table.
"""

from contextlib import suppress
from functools import partial
from threading import Lock, Thread
from typing import Any

from cardtable.errors import Failure
from cardtable.runtime.fanout.local import ProcessPool
from cardtable.runtime.priority import at_niceness
from cardtable.thinker.queue import Job, JobQueue

NICENESS = 19


class Worker:
    """One process, which starts with its first job, and again if it dies."""

    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._process = ProcessPool(1, None)
        self._is_closed = False
        self._lock = Lock()
        Thread(target=self._work, name="worker", daemon=True).start()

    def close(self) -> None:
        """End the process, even in the middle of a job."""
        with self._lock:
            self._is_closed = True
            self._process.close()

    def _work(self) -> None:
        while job := self._queue.take():
            try:
                result = self._run(job)
            except Exception as error:  # It is raised again for each who waits.
                self._queue.finish(job, None, error)
            else:
                self._queue.finish(job, result)

    def _run(self, job: Job) -> Any:
        """A process may have been killed while it was idle, so a job has two tries."""
        for _ in range(2):
            with suppress(Failure):
                with self._lock:
                    if self._is_closed:
                        break
                    call = partial(job.function, *job.arguments)
                    future = self._process.submit(partial(at_niceness, NICENESS), call)
                return future.result()
            with self._lock:
                self._process.close()
                self._process = ProcessPool(1, None)
        raise Failure("the coach's process has stopped; try again")
