"""All the live rooms: how they are started, found again in the store, and put away."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from cardtable.errors import BadInput
from cardtable.store import SavedMatch, Store, StoreFailure
from cardtable.store.saved import HOST
from cardtable.table import Table
from cardtable.thinker.pool import ThinkerPool
from cardtable.web.access.limits import Full, TooMany, check_stored_matches
from cardtable.web.live.connection import Goodbye
from cardtable.web.live.room import LiveRoom
from cardtable.web.live.rounds import Rounds
from cardtable.web.settings import Settings

SWEEP_SECONDS = 1

log = logging.getLogger(__name__)


class NoSuchTable(BadInput):
    """A link leads to no table or match."""


class Registry:
    """The rooms that are in memory, by their codes."""

    def __init__(self, settings: Settings, store: Store, thinker: ThinkerPool) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._settings = settings
        self._store = store
        self._thinker = thinker
        self._rounds = Rounds()
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def start(self, saved: SavedMatch, charge: Callable[[], None]) -> None:
        """Open a new match, unless its code is in use. `charge` is called first, and may refuse."""
        code, maker = saved.room.code, saved.seated[0].person

        def is_new() -> bool:
            with suppress(StoreFailure):
                if self._store.in_room(code):
                    return False
            check_stored_matches(self._store, self._settings, maker)
            return True

        async with self._opening.setdefault(code, asyncio.Lock()):
            if code not in self.rooms and await asyncio.to_thread(is_new):
                self._check_space(maker)
                charge()
                await (room := self._add(Table(saved, self._store))).open()
                log.info("match %s is dealt; live tables: %d", room.saved.id, len(self.rooms))

    async def find(self, code: str) -> LiveRoom:
        """The room with this code, which is loaded if it is not in memory."""
        async with self._opening.setdefault(code, asyncio.Lock()):
            if not (room := self.rooms.get(code)) or room.is_closed:
                saved = await asyncio.to_thread(self._store.in_room, code)
                if not saved or not saved.seated:
                    raise NoSuchTable("there is no table at this link")
                if saved.is_at_one_keyboard:
                    raise BadInput(
                        "this match was played at one keyboard; go on with cardtable resume"
                    )
                self._check_space(saved.seated[0].person)
                room = self._add(Table.resume(self._store, saved))
        room.touch()
        return room

    async def close_table(self, code: str) -> None:
        """End a link, and send everyone away. The match stays in its players' histories."""
        async with self._opening.setdefault(code, asyncio.Lock()):
            await asyncio.to_thread(self._store.retire_code, code)
            if room := self.rooms.pop(code, None):
                room.close(Goodbye.REFUSED, "the server's host has closed this table")
                log.info("match %s is closed by the host", room.saved.id)

    async def follow_store(self) -> None:
        """Have each room catch up whose match was changed or deleted behind its back."""
        following = [room.catch_up() for room in self.rooms.values() if room.has_news_of_saving]
        with suppress(StoreFailure):
            known = {
                saved.id: (room, saved.revision)
                for room in self.rooms.values()
                if (saved := room.saved).id
            }
            stored = await asyncio.to_thread(self._store.revisions, known) if known else {}
            following += [
                room.follow(stored.get(match_id))
                for match_id, (room, revision) in known.items()
                if stored.get(match_id) != revision and self._store.is_saved(room.saved)
            ]
        await asyncio.gather(*following, return_exceptions=True)

    async def sweep(self) -> None:
        """For ever: put idle rooms away, and keep the others in step with the store."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for code in [
                code for code, room in self.rooms.items() if room.is_closed or room.is_idle
            ]:
                reason = "the table was put away while nobody was playing"
                self.rooms.pop(code).close(Goodbye.IDLE, reason)
            await self.follow_store()

    def close(self) -> None:
        """Put every room away. Their pages will try to come back."""
        while self.rooms:
            self.rooms.popitem()[1].close(Goodbye.RESTARTING, "the server has stopped")

    def _add(self, table: Table) -> LiveRoom:
        room = LiveRoom(table, self._thinker, self._rounds, self._settings)
        self.rooms[table.saved.room.code] = room
        return room

    def _check_space(self, maker: str) -> None:
        """Visitors cannot lock the host out: against the host, only the host's tables count."""
        makers = [room.first_maker for room in self.rooms.values() if not room.is_closed]
        own = makers.count(maker)
        if (own if maker == HOST else len(makers)) >= (limit := self._settings.max_tables):
            raise Full(f"the server is full: its limit on live tables is {limit:,}")
        if maker != HOST and own >= (limit := self._settings.max_visitor_tables):
            raise TooMany(
                f"a visitor is limited to {limit:,} open tables; leave one, and wait a minute"
            )
