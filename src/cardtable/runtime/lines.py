"""Lines from a pipe whose writer may stall or flood."""

import os
import select
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO

CAN_POLL = hasattr(select, "poll")
"""Windows cannot poll a pipe."""
PIECE_BYTES = 16 * 1024


class LineReader:
    """It reads only when asked, so that a flood stays in the pipe. Any thread may close it."""

    def __init__(self, pipe: IO[bytes], limit: int) -> None:
        self._pipe = _PolledPipe(pipe) if CAN_POLL else _RelayedPipe(pipe)
        self._limit = limit
        self._unread = b""
        self._has_ended = False
        self._lock = Lock()

    def read(self, seconds: float) -> bytes | None:
        """The next line, cut at the limit; `b""` at the end; `None` if none comes in time."""
        deadline = time.monotonic() + seconds
        with self._lock:
            while not (
                b"\n" in self._unread or len(self._unread) >= self._limit or self._has_ended
            ):
                if (piece := self._pipe.read(max(deadline - time.monotonic(), 0))) is None:
                    return None
                self._unread += piece
                self._has_ended = not piece
            end = self._unread.find(b"\n", 0, self._limit) + 1 or self._limit
            line, self._unread = self._unread[:end], self._unread[end:]
            return line

    def close(self) -> None:
        with self._lock:
            self._has_ended = True
            self._pipe.close()


class _PolledPipe:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._poller = select.poll()
        self._poller.register(pipe, select.POLLIN)

    def read(self, seconds: float) -> bytes | None:
        is_ready = self._poller.poll(1000 * seconds)
        return os.read(self._pipe.fileno(), PIECE_BYTES) if is_ready else None

    def close(self) -> None:
        self._pipe.close()


class _RelayedPipe:
    """A thread waits for the pipe, and we wait for the thread. That is several times as slow."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._wanted: SimpleQueue[bool] = SimpleQueue()
        self._pieces: SimpleQueue[bytes] = SimpleQueue()
        self._has_asked = False
        Thread(target=self._relay, args=(pipe,), daemon=True).start()

    def read(self, seconds: float) -> bytes | None:
        if not self._has_asked:
            self._wanted.put(True)
        piece = None
        with suppress(Empty):
            piece = self._pieces.get(timeout=seconds)
        self._has_asked = piece is None
        return piece

    def close(self) -> None:
        self._wanted.put(False)

    def _relay(self, pipe: IO[bytes]) -> None:
        with pipe:
            while self._wanted.get():
                self._pieces.put(os.read(pipe.fileno(), PIECE_BYTES))
