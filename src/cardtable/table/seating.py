"""The part of a table that knows who sits where, in person or through a browser."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from cardtable.errors import BadInput, check_range, quote
from cardtable.seats import HUMAN, is_outside
from cardtable.store import Room, SavedMatch
from cardtable.table.bots import STAND_IN
from cardtable.table.saver import Saver

CODE_BYTES = 12
TOKEN_BYTES = 24


class Seating:
    """Seats, names, tokens and the room are saved with the match. Who is `away` is not."""

    def __init__(self, saver: Saver) -> None:
        self._saver = saver
        self.away: set[int] = set()
        """Add a person's seat, and a bot plays for them; discard it, and they have it back."""

    @property
    def saved(self) -> SavedMatch:
        """The match and who plays it."""
        return self._saver.saved

    @property
    def is_shared(self) -> bool:
        """Whether several people play, each through a browser."""
        return self.room is not None and len(self.people) > 1

    def bot_at(self, seat: int) -> str | None:
        """The bot that moves for `seat` now, if a person does not."""
        if seat in self.people:
            return STAND_IN if seat in self.away else None
        return self.seats[seat]

    @property
    def seats(self) -> tuple[str, ...]:
        """Who has each seat: "human", a level, or an outside bot."""
        return self.saved.seats

    @property
    def names(self) -> tuple[str, ...]:
        """The name given to `sit` for each seat, or ""."""
        return self.saved.names

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that belong to people, whether or not they are away."""
        return self.saved.people

    @property
    def room(self) -> Room | None:
        """The link's code and the seats' tokens, once a browser has opened the match."""
        return self.saved.room

    @property
    def in_lobby(self) -> bool:
        """Whether the table is waiting for guests. No move is taken until `begin`."""
        return self.room is not None and self.room.in_lobby

    def open_room(self, *, lobby: bool = False) -> str:
        """The code by which `Store.find_room` finds this match. A match keeps its first room."""
        room = self.room
        if room is None:
            room = Room(secrets.token_urlsafe(CODE_BYTES), ("",) * len(self.seats), lobby)
            self._saver.save(replace(self.saved, room=room))
        return room.code

    def sit(self, seat: int, name: str = "") -> str:
        """Seat a person, in place of a bot if need be, and return the seat's token.

        A seat that has a token keeps it, so the caller decides who may ask for which seat.
        """
        check_range("the seat", seat, 0, len(self.seats) - 1)
        room = self._room()
        token = room.tokens[seat] or secrets.token_urlsafe(TOKEN_BYTES)
        self._seat(seat, HUMAN, name or self.names[seat], token)
        return token

    def vacate(self, seat: int, level: str = STAND_IN) -> None:
        """Give a person's seat to a bot for good. Their token stops working."""
        if self.people == (seat,):
            raise BadInput("the last person cannot give up their seat")
        self._seat(seat, level, "", "")
        self.away.discard(seat)

    def seat_of(self, token: str) -> int | None:
        """The seat that `token` holds."""
        if self.room and token and token.isascii():
            for seat in self.people:
                if secrets.compare_digest(self.room.tokens[seat], token):
                    return seat
        return None

    def begin(self) -> None:
        """Leave the lobby, and start to play."""
        self._saver.save(replace(self.saved, room=replace(self._room(), in_lobby=False)))

    def _room(self) -> Room:
        if self.room is None:
            raise BadInput("this match has no room")
        return self.room

    def _seat(self, seat: int, who: str, name: str, token: str) -> None:
        room = self._room()
        room = replace(room, tokens=with_seat(room.tokens, seat, token))
        seats, names = with_seat(self.seats, seat, who), with_seat(self.names, seat, name)
        self._saver.save(replace(self.saved, seats=seats, names=names, room=room))

    def reseat(self, seats: Sequence[str]) -> None:
        """Use `seats` from the next move on. Changing chairs shows a person another hand."""
        changed = replace(self.saved, seats=tuple(seats))
        if len(seats) != len(self.seats):
            raise BadInput(f"match {self.saved.id} has {len(self.seats)} seats, not {len(seats)}")
        if not changed.people:
            raise BadInput(f"a saved match needs at least one {HUMAN} seat")
        if changed.people != self.people:
            names = (
                name if who == HUMAN else "" for who, name in zip(seats, self.names, strict=True)
            )
            changed = replace(changed, names=tuple(names), assisted=True)
        self._saver.saved = changed

    def replace_outside_bots(self) -> None:
        """Give each outside bot's seat to the stand-in: nothing that was stored is ever run."""
        for seat, who in enumerate(self.seats):
            if is_outside(who):
                self.reseat(with_seat(self.seats, seat, STAND_IN))
                self._saver.notices.append(
                    f"{STAND_IN} takes HAND {seat + 1} from the outside bot {quote(who, 80)}. "
                    "To bring that bot back, resume with --seats."
                )


def with_seat(by_seat: tuple[str, ...], seat: int, value: str) -> tuple[str, ...]:
    """`by_seat` with one seat's value changed."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])
