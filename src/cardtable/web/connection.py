"""One browser's socket, with the limits on what it may send and leave unread."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import IntEnum
from time import monotonic
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from cardtable.web.scenes import Json
from cardtable.web.settings import MAX_MESSAGES_A_SECOND, MAX_QUEUED_MESSAGES

_CLOSE_SECONDS = 2


class Goodbye(IntEnum):
    """Why a socket is closed. A browser reconnects by itself after a code below 4000."""

    OVER_A_LIMIT = 1008
    FULL = 1013
    REFUSED = 4000
    IDLE = 4001


class Connection:
    """Sending never waits, so a browser that has stopped reading holds up nobody else."""

    def __init__(self, socket: WebSocket, token: str, *, is_host: bool = False) -> None:
        self.token = token
        self.is_host = is_host
        self._socket = socket
        self._outbox: asyncio.Queue[str] = asyncio.Queue(MAX_QUEUED_MESSAGES)
        self._arrivals: deque[float] = deque(maxlen=MAX_MESSAGES_A_SECOND)
        self._goodbye: asyncio.Future[tuple[Goodbye, str]] = asyncio.Future()

    def send(self, message: Json) -> None:
        """Queue a message, or drop the browser if too many are waiting for it."""
        try:
            self._outbox.put_nowait(msgspec.json.encode(message).decode())
        except asyncio.QueueFull:
            self.drop(Goodbye.OVER_A_LIMIT, f"the limit is {MAX_QUEUED_MESSAGES} unread messages")

    def drop(self, code: Goodbye, reason: str) -> None:
        """End the connection, and tell the browser why."""
        if not self._goodbye.done():
            self._goodbye.set_result((code, reason))

    async def run(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        """Carry messages both ways, until the browser leaves or is dropped."""
        tasks = asyncio.create_task(self._read(handle)), asyncio.create_task(self._write())
        endings: list[asyncio.Future[Any]] = [*tasks, self._goodbye]
        try:
            done, _ = await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        for finished in done:
            finished.result()
        if self._goodbye.done():
            await turn_away(self._socket, *self._goodbye.result())

    async def _read(self, handle: Callable[[str | bytes], Awaitable[None]]) -> None:
        while (event := await self._socket.receive())["type"] == "websocket.receive":
            if self._is_flooding():
                limit = f"the limit is {MAX_MESSAGES_A_SECOND} messages a second"
                return self.drop(Goodbye.OVER_A_LIMIT, limit)
            # A change that has begun is finished, whatever becomes of the socket.
            await asyncio.shield(handle(event.get("text") or event.get("bytes") or ""))
        return None

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The latter follows Uvicorn's own close.
            while True:
                await self._socket.send_text(await self._outbox.get())

    def _is_flooding(self) -> bool:
        now, arrivals = monotonic(), self._arrivals
        too_soon = len(arrivals) == MAX_MESSAGES_A_SECOND and now - arrivals[0] < 1
        arrivals.append(now)
        return too_soon


async def turn_away(socket: WebSocket, code: Goodbye, reason: str) -> None:
    """Close an accepted socket, without waiting long on a browser that does not read."""
    with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
        await asyncio.wait_for(socket.close(code, reason), _CLOSE_SECONDS)
