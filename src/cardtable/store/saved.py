"""Everything that is kept of a match."""

import secrets
from dataclasses import dataclass, field, replace
from hashlib import sha256
from time import time
from typing import Self

from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match
from cardtable.seats import HUMAN

HOST = "host"
"""The person whose computer this is: the terminal's player, and the server's host."""

CODE_BYTES = 12


def person_of(secret: str) -> str:
    """The person whom a cookie's secret names. The secret itself is never stored."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


def new_code() -> str:
    """The unguessable part of a table's link."""
    return secrets.token_urlsafe(CODE_BYTES)


@dataclass(frozen=True)
class Member:
    """A person who has a seat in a match, and so has the match in their history."""

    person: str
    seat: int
    first_deal: int = 1
    """A latecomer's statistics leave out the deals before this one."""
    had_stand_in: bool = False
    alias: str | None = None
    """Who else holds this seat: the host's browser, by a seat's cookie from release 1.0.0."""


@dataclass(frozen=True)
class Latecomer:
    """A person who wants a bot's seat from the next deal on."""

    person: str
    seat: int
    name: str


@dataclass(frozen=True, kw_only=True)
class SavedMatch:
    """A match and who plays it. Changing it means making another."""

    match: Match
    seats: tuple[str, ...]
    """Who plays each seat: "human", a level, or an outside bot."""
    names: tuple[str, ...]
    """What each person is called. It is empty for a bot, and where no name was given."""
    members: tuple[Member, ...] = ()
    """In the order in which they sat down. By default the host, in the first person's seat."""
    latecomers: tuple[Latecomer, ...] = ()
    """Those who have been promised a seat."""
    opponents: str | None = None
    """The row of the statistics that this match belongs in, once a move has been made."""
    assisted: bool = False
    """Whether there have been hints, undo or open hands."""
    practice: bool = False
    """Whether this is a deal played again, which the statistics leave out."""
    daily: str | None = None
    """The day whose daily deal this is."""
    code: str = field(default_factory=new_code)
    """What browsers find the match by. A new match may take over the code of an old one."""
    in_lobby: bool = False
    """Whether the table is waiting for guests."""
    clock: int = 0
    """The seconds that a browser has for a move, or 0 for no limit."""
    started: float = field(default_factory=time)
    id: int | None = None
    revision: int = 0

    def __post_init__(self) -> None:
        if not self.members and self.people:
            object.__setattr__(self, "members", (Member(HOST, self.people[0]),))

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that belong to people."""
        return tuple(seat for seat, who in enumerate(self.seats) if who == HUMAN)

    @property
    def finished_deals(self) -> list[Deal]:
        """The deals that have been played to the end."""
        return [deal for deal in self.match.deals if deal.is_over]

    @property
    def is_at_one_keyboard(self) -> bool:
        """Whether the match is still being played by several people at the host's terminal."""
        return len(self.people) > len(self.members) and not self.match.is_over

    @property
    def is_private(self) -> bool:
        """Whether nobody else may watch or join. Practice may have a daily deal's cards too."""
        return self.practice or self.daily is not None

    def seat_of(self, person: str) -> int | None:
        """The seat that `person` has, if any."""
        return next((m.seat for m in self.members if person in (m.person, m.alias)), None)

    def followed_by(self, match: Match, *, practice: bool = False) -> Self:
        """A new match for the same people, in the same seats."""
        members = (replace(each, first_deal=1, had_stand_in=False) for each in self.members)
        return type(self)(
            match=match,
            seats=self.seats,
            names=self.names,
            members=tuple(members),
            practice=practice,
        )
