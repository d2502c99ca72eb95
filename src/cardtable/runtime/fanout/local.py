"""Workers on this machine."""

import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Any

from cardtable.errors import Failure, trying_to
from cardtable.runtime.children import Child, python_command

TIDY_SECONDS = 10
WAKE_SECONDS = 0.2
"""On Windows, Ctrl-C does not interrupt a wait for a thread."""


class ThreadPool:
    """Threads, for work that releases the GIL. Closing waits for the chunks that have begun."""

    def __init__(self, size: int, tidy: Callable[[], None] | None) -> None:
        self.size = size
        self._tidy = tidy
        self._threads = ThreadPoolExecutor(size)

    def submit(self, work: Callable[[Any], Any], chunk: object) -> Future[Any]:
        return self._threads.submit(work, chunk)

    def collect(self, future: Future[Any]) -> Any:
        while not future.done():
            wait([future], WAKE_SECONDS)
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        if self._tidy:
            self._tidy()


class ProcessPool(ThreadPool):
    """Threads that hand their chunks to worker processes.

    Unlike those of `ProcessPoolExecutor`, these workers stop in the middle of a chunk, tidy up
    even when their parent is killed, and never run the caller's script a second time.
    """

    def __init__(self, size: int, tidy: Callable[[], None] | None) -> None:
        super().__init__(size, tidy)
        self._workers: list[Child] = []
        self._idle: SimpleQueue[Child] = SimpleQueue()

    def submit(self, work: Callable[[Any], Any], chunk: object) -> Future[Any]:
        if len(self._workers) < self.size:
            self._start_worker()
        return super().submit(self._delegate, pickle.dumps((work, chunk)))

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.hang_up()
        for worker in self._workers:
            worker.await_exit(TIDY_SECONDS)  # After a second Ctrl-C, they finish unwatched.
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.output.close()

    def _start_worker(self) -> None:
        with trying_to("start a worker process", Failure):
            worker = Child(python_command("cardtable.runtime.fanout.worker"))
        self._workers.append(worker)
        worker.send(pickle.dumps(sys.path) + pickle.dumps(self._tidy))
        self._idle.put(worker)

    def _delegate(self, task: bytes) -> Any:
        worker = self._idle.get()
        try:
            worker.send(pickle.dumps(task))
            result, error = pickle.load(worker.output)
        except (EOFError, pickle.UnpicklingError):
            raise Failure("a worker process died; if memory ran out, use fewer jobs") from None
        finally:
            self._idle.put(worker)
        if error:
            raise error
        return result
