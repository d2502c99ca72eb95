"""All the live tables: how they are started, found again in the store, and put away."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from cardtable.errors import BadInput
from cardtable.store import SavedMatch, StoreFailure
from cardtable.store.saved import HOST
from cardtable.web.connection import Goodbye
from cardtable.web.limits import Full, TooMany, check_stored_matches
from cardtable.web.live_table import LiveTable
from cardtable.web.settings import Settings
from cardtable.web.shared_store import SharedStore
from cardtable.web.workers import Workers

SWEEP_SECONDS = 1
_PUT_AWAY = "the table was put away while nobody was playing"

log = logging.getLogger(__name__)


class NoSuchTable(BadInput):
    """A link leads to no table."""

    def __init__(self) -> None:
        super().__init__("there is no table at this link")


class Registry:
    """The tables that are in memory, by their codes."""

    def __init__(self, settings: Settings, store: SharedStore, workers: Workers) -> None:
        self.tables: dict[str, LiveTable] = {}
        self._settings = settings
        self._store = store
        self._workers = workers
        self._opening = asyncio.Lock()

    async def start(self, saved: SavedMatch, charge: Callable[[], None]) -> None:
        """Open a new match, unless its code is in use. `charge` is called first, and may refuse."""

        def is_stored() -> bool:
            with suppress(StoreFailure):
                return self._store.find(saved.code) is not None
            return False

        async with self._opening:
            if saved.code in self.tables or await asyncio.to_thread(is_stored):
                return
            self._check_space(_maker(saved))
            await asyncio.to_thread(
                check_stored_matches, self._store, self._settings, _maker(saved)
            )
            charge()
            live = LiveTable(saved, self._store, self._workers, self._settings)
            await asyncio.to_thread(live.table.open)
            self.tables[saved.code] = live
        log.info("match %s is dealt; live tables: %d", live.table.id, len(self.tables))

    async def find(self, code: str) -> LiveTable:
        """The table with this code, which is loaded if it is not in memory."""
        if code not in self.tables:
            async with self._opening:
                if code not in self.tables:
                    saved = await self.read(code)
                    check_playable(saved)
                    self._check_space(_maker(saved))
                    self.tables[code] = LiveTable(saved, self._store, self._workers, self._settings)
        if (live := self.tables[code]).is_closed:
            raise NoSuchTable
        live.touch()
        return live

    async def read(self, code: str) -> SavedMatch:
        """The match with this code, as it is stored. No table is opened for it."""
        if (live := self.tables.get(code)) and (unsaved := await live.unsaved()):
            return unsaved
        if saved := await asyncio.to_thread(self._store.find, code):
            return saved
        raise NoSuchTable

    async def close_table(self, code: str) -> None:
        """Send everyone away, and end the link. The match stays in its players' histories."""
        async with self._opening:
            if live := self.tables.pop(code, None):
                live.close(Goodbye.REFUSED, "the server's host has closed this table")
                await asyncio.to_thread(self._store.retire_code, code)
                log.info("match %s is closed by the host", live.table.id)

    async def follow_store(self) -> None:
        """Have each table catch up whose match was changed or deleted behind its back."""
        cached = {live.table.id: live for live in self.tables.values() if live.table.id}
        with suppress(StoreFailure):
            stored = await asyncio.to_thread(self._store.revisions, cached) if cached else {}
            following = [
                live.follow(stored.get(match_id))
                for match_id, live in cached.items()
                if stored.get(match_id) != live.table.saved.revision
            ]
            await asyncio.gather(*following, return_exceptions=True)
        for code in [code for code, live in self.tables.items() if live.is_closed]:
            del self.tables[code]

    async def sweep(self) -> None:
        """For ever: put idle tables away, and keep the others in step with the store."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for code in [code for code, live in self.tables.items() if live.is_idle]:
                self.tables.pop(code).close(Goodbye.IDLE, _PUT_AWAY)
            await self.follow_store()

    def close(self) -> None:
        """Put every table away."""
        while self.tables:
            self.tables.popitem()[1].close(Goodbye.IDLE, _PUT_AWAY)

    def _check_space(self, maker: str) -> None:
        """Visitors cannot lock the host out: against the host, only the host's tables count."""
        own = [live for live in self.tables.values() if _maker(live.table.saved) == maker]
        if len(own if maker == HOST else self.tables) >= (limit := self._settings.max_tables):
            raise Full(f"the server is full: its limit on live tables is {limit:,}")
        if maker != HOST and len(own) >= (limit := self._settings.max_visitor_tables):
            raise TooMany(
                f"a visitor is limited to {limit:,} open tables; leave one, and wait a minute"
            )


def check_playable(saved: SavedMatch) -> None:
    """Refuse a match that browsers cannot go on with."""
    if saved.is_at_one_keyboard:
        raise BadInput("this match was played at one keyboard; go on with cardtable resume")


def _maker(saved: SavedMatch) -> str:
    return saved.members[0].person
