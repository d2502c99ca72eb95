"""A worker process: it answers pickled tasks until its input closes, even in mid-task."""

import os
import pickle
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO

from cardtable.runtime.children import claim_pipes


def serve() -> None:
    """Read where modules are and how to tidy up, and then the tasks."""
    requests, answers = claim_pipes()
    tasks: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_work_through, args=(tasks, answers), daemon=True).start()
    tidy = None
    with suppress(EOFError, pickle.UnpicklingError):
        sys.path[:] = pickle.load(requests)
        tidy = pickle.load(requests)
        while True:
            tasks.put(pickle.load(requests))
    if tidy:
        tidy()
    os._exit(0)  # An orderly exit would pull the interpreter from under a running kernel.


def _work_through(tasks: SimpleQueue[bytes], answers: IO[bytes]) -> None:
    with suppress(OSError), answers:  # The parent has gone.
        while True:
            answers.write(_answer(tasks.get()))
            answers.flush()


def _answer(task: bytes) -> bytes:
    try:
        work, chunk = pickle.loads(task)
        return pickle.dumps((work(chunk), None))
    except Exception as error:
        error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


if __name__ == "__main__":
    serve()
