"""Whether the server can save, for a monitor that may ask as often as it likes."""

import asyncio
import logging
from time import monotonic

from cardtable.store import Store, StoreFailure

CHECK_SECONDS = 1

log = logging.getLogger(__name__)


class Health:
    """Each check is a real commit, so its verdict is kept for a moment."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._checking = asyncio.Lock()
        self._next_check = 0.0
        self._fault = ""

    async def is_well(self) -> bool:
        """Whether the database takes a write, and holds all that has been played."""
        async with self._checking:
            if monotonic() >= self._next_check:
                fault = await asyncio.to_thread(self._find_fault)
                if fault != self._fault:
                    log.warning("%s", fault or "the database can be written again")
                self._fault, self._next_check = fault, monotonic() + CHECK_SECONDS
        return not self._fault

    def _find_fault(self) -> str:
        try:
            self._store.check_writing()
        except StoreFailure as failure:
            return str(failure)
        return ""
