"""One browser's socket, with the limits on what it may send and leave unread."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import IntEnum
from math import ceil
from time import monotonic
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardtable.web.settings import MAX_MESSAGES_A_SECOND, MAX_QUEUED_MESSAGES
from cardtable.web.wire.messages import PONG
from cardtable.web.wire.table import Ping, ServerMessage, TableState, Update

PING_SECONDS = 2.0
SILENCE_SECONDS = 6.0
"""How long a browser may leave the heartbeat unanswered."""

_CLOSE_SECONDS = 2


class Goodbye(IntEnum):
    """Why a socket is closed. A browser reconnects by itself after a code below 4000."""

    SILENT = 1001
    OVER_A_LIMIT = 1008
    RESTARTING = 1012
    FULL = 1013
    REFUSED = 4000
    IDLE = 4001


class Connection:
    """Sending never waits, so a browser that has stopped reading holds up nobody else."""

    def __init__(self, socket: WebSocket, person: str) -> None:
        self.person = person
        self.silent_for = 0.0
        """How long the browser had been gone when that was noticed."""
        self._heard_at: float | None = monotonic()
        """`None` while a message is being handled, and the next cannot be read."""
        self._beat_at = monotonic()
        """When the last ping went, or a message came whose answer serves as one."""
        self._table: TableState | None = None
        self._owed_pongs = 0
        self._socket = socket
        self._outbox: asyncio.Queue[str] = asyncio.Queue(MAX_QUEUED_MESSAGES)
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self._goodbye: asyncio.Future[tuple[Goodbye, str]] = asyncio.Future()

    def send(self, message: ServerMessage) -> None:
        """Queue a message, or drop the browser if too many are waiting for it."""
        try:
            self._outbox.put_nowait(msgspec.json.encode(message).decode())
        except asyncio.QueueFull:
            self.drop(Goodbye.OVER_A_LIMIT, f"the limit is {MAX_QUEUED_MESSAGES} unread messages")

    def show(self, update: Update) -> None:
        """Send an update, less what the browser has already."""
        if update.table == self._table:
            update.table = None
        self._table = update.table or self._table
        self.send(update)

    def drop(self, code: Goodbye, reason: str) -> None:
        """End the connection, and tell the browser why."""
        if not self._goodbye.done():
            self._goodbye.set_result((code, reason))

    async def run(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        """Carry messages both ways, until the browser leaves or is dropped."""
        tasks = list(map(asyncio.create_task, (self._read(handle), self._write(), self._ping())))
        endings: list[asyncio.Future[Any]] = [*tasks, self._goodbye]
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for finished in done:
            finished.result()

    async def close(self) -> None:
        """Say why the browser was dropped, if it was, without waiting long for it to listen."""
        if self._goodbye.done():
            with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
                await asyncio.wait_for(self._socket.close(*self._goodbye.result()), _CLOSE_SECONDS)

    async def _read(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            if self._goodbye.done():
                return None
            if (data := event.get("text") or event.get("bytes") or "") == PONG and self._owed_pongs:
                self._owed_pongs -= 1
            elif self._is_flooding():
                limit = f"the limit is {MAX_MESSAGES_A_SECOND} messages a second"
                return self.drop(Goodbye.OVER_A_LIMIT, limit)
            else:  # A change that has begun is finished, whatever becomes of the socket.
                self._heard_at, self._beat_at = None, monotonic()
                await asyncio.shield(handle(data))
            self._heard_at = monotonic()
        return None

    async def _ping(self) -> None:
        """The server leads, because a browser slows the timers of a tab that is out of sight."""
        while self._heard_at is None or monotonic() - self._heard_at < SILENCE_SECONDS:
            beat_at, tick = self._beat_at, PING_SECONDS / 8  # Pings cost less sent together.
            await asyncio.sleep(ceil((beat_at + PING_SECONDS) / tick) * tick - monotonic())
            if self._beat_at == beat_at:
                self._beat_at = monotonic()
                self._owed_pongs += 1
                self.send(Ping())
        self.silent_for = monotonic() - self._heard_at
        self.drop(Goodbye.SILENT, "the connection went silent")

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter follows Uvicorn's own close.
            while True:
                await self._socket.send_text(await self._outbox.get())

    def _is_flooding(self) -> bool:
        now, arrivals = monotonic(), self._arrivals
        too_soon = len(arrivals) == MAX_MESSAGES_A_SECOND and now - arrivals[0] < 1
        arrivals.append(now)
        return too_soon
