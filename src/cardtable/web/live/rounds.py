"""Gathering the work of a busy server, since several moves cost far less together than apart."""

import asyncio
from collections import deque
from time import monotonic

SECONDS_A_MOVE = 0.0001
"""A round lasts so long for each move of the last second: 10 ms at 300 tables, 65 at 2,000."""
LONGEST_ROUND = 0.1


class Rounds:
    """Those who ask soon after a round has begun all go in the next. Anyone else goes at once."""

    def __init__(self) -> None:
        self._start = 0.0
        self._recent: deque[float] = deque()

    async def join(self) -> None:
        """Return as the next round begins."""
        now, recent = monotonic(), self._recent
        recent.append(now)
        while recent[0] < now - 1:
            recent.popleft()
        if now > self._start:
            self._start = max(now, self._start + min(SECONDS_A_MOVE * len(recent), LONGEST_ROUND))
        await asyncio.sleep(self._start - now)
