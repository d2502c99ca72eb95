"""All the live tables: how they are started, found again in the store, and put away."""

import asyncio
from collections.abc import Callable
from functools import partial

from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.seats import HUMAN
from cardtable.table import Table
from cardtable.web.messages import NewTable, clean_name
from cardtable.web.room import Full, Room
from cardtable.web.settings import Settings
from cardtable.web.shared_store import SharedStore
from cardtable.web.thinkers import ServedTable, Thinkers

VISITORS_FOLDER = "visitors"
ROUNDS_SECONDS = 1

Ticket = tuple[str, str]
"""A table's code, and the token of a seat at it."""


class NoSuchTable(BadInput):
    """A link leads to no table."""


class Hall:
    """Matches that the host starts go to `store`. Those of visitors are kept apart."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = SharedStore()
        self.rooms: dict[str, Room] = {}
        self.thinkers = Thinkers()
        self._visitors = SharedStore(self.store.path.parent / VISITORS_FOLDER)
        self._opening = asyncio.Lock()

    async def start(self, form: NewTable, *, is_host: bool) -> Ticket:
        """Deal a new match, with whoever asks in the first seat."""
        name = clean_name(form.name) if form.friends else ""
        seats = [HUMAN] + [form.level] * (form.players - 1)
        store = self.store if is_host else self._visitors
        start = partial(ServedTable.start, Match(form.rules(), form.players), seats, store)
        return await self._open(start, name, lobby=form.friends)

    async def resume(self, match_id: int) -> Ticket:
        """Take the host to a match of the history, even one that was begun in a terminal."""
        return await self._open(partial(ServedTable.resume, self.store, match_id))

    async def play_again(self, room: Room, deal: int) -> Ticket:
        """A practice table with the cards of a finished deal."""
        if len(room.table.people) > 1:
            raise BadInput("a deal can be played again only at a table with one person")
        return await self._open(partial(room.table.play_again, deal))

    async def find(self, code: str) -> Room:
        """The table with this code, which is loaded if it is not in memory."""
        if code not in self.rooms:
            async with self._opening:
                if code not in self.rooms:
                    self._admit(code, await asyncio.to_thread(self._load, code))
        room = self.rooms[code]
        room.touch()
        return room

    async def do_the_rounds(self) -> None:
        """For ever: put idle tables away, and call stand-ins to the others."""
        while True:
            await asyncio.sleep(ROUNDS_SECONDS)
            for code in [code for code, room in self.rooms.items() if room.is_idle]:
                self.rooms.pop(code).close()
            calls = [room.call_stand_ins() for room in self.rooms.values() if room.needs_stand_in]
            await asyncio.gather(*calls, return_exceptions=True)

    def close(self) -> None:
        """Put every table away, and end the workers."""
        while self.rooms:
            self.rooms.popitem()[1].close()
        self.thinkers.close()

    async def _open(
        self, make_table: Callable[[], Table], name: str = "", *, lobby: bool = False
    ) -> Ticket:
        def sit_down() -> tuple[Table, str, str]:
            table = make_table()
            if table.seating.room and (token := table.seating.room.tokens[table.people[0]]):
                return table, table.seating.room.code, token
            with table.one_commit():
                return (
                    table,
                    table.seating.open_room(lobby=lobby),
                    table.seating.sit(table.people[0], name),
                )

        async with self._opening:
            self._check_space()
            table, code, token = await asyncio.to_thread(sit_down)
            if code not in self.rooms:
                self._admit(code, table)
        return code, token

    def _load(self, code: str) -> Table:
        for store in (self.store, self._visitors):
            if (match_id := store.find_room(code)) is not None:
                return ServedTable.resume(store, match_id)
        raise NoSuchTable("there is no table at this link")

    def _admit(self, code: str, table: Table) -> None:
        self._check_space()
        self.rooms[code] = Room(table, self.thinkers, self.settings.stand_in_after)

    def _check_space(self) -> None:
        if len(self.rooms) >= (limit := self.settings.max_tables):
            raise Full(f"the server is full: its limit on live tables is {limit:,}")
