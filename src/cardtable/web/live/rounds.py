"""Gathering the work of a busy server, since several moves cost far less together than apart."""

import asyncio
from time import monotonic

ROUND_SECONDS = 0.025


class Rounds:
    """Those who ask soon after a round has begun all go in the next. Anyone else goes at once."""

    def __init__(self) -> None:
        self._start = 0.0

    async def join(self) -> None:
        """Return as the next round begins."""
        now = monotonic()
        if now > self._start:
            self._start = max(now, self._start + ROUND_SECONDS)
        await asyncio.sleep(self._start - now)
