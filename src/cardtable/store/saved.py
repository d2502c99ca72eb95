"""Everything that is kept of a match."""

from dataclasses import dataclass, field
from time import time

from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match
from cardtable.seats import HUMAN


@dataclass(frozen=True)
class Room:
    """How browsers find a match, and their seats at it."""

    code: str
    """The unguessable part of the link."""
    tokens: tuple[str, ...]
    """The secret that holds each seat. It is empty where nobody has sat down."""
    in_lobby: bool = False
    """Whether the host has yet to begin."""


@dataclass(frozen=True, kw_only=True)
class SavedMatch:
    """A match and who plays it. Changing it means making another."""

    match: Match
    seats: tuple[str, ...]
    """Who plays each seat: "human", a level, or an outside bot."""
    names: tuple[str, ...]
    """What each person is called. It is empty for a bot, and where no name was given."""
    opponents: str | None = None
    """The row of the statistics that this match belongs in, once a move has been made."""
    assisted: bool = False
    """Whether there have been hints, undo or open hands."""
    practice: bool = False
    """Whether this is a deal played again, which the statistics leave out."""
    room: Room | None = None
    started: float = field(default_factory=time)
    id: int | None = None
    revision: int = 0

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that belong to people."""
        return tuple(seat for seat, who in enumerate(self.seats) if who == HUMAN)

    @property
    def finished_deals(self) -> list[Deal]:
        """The deals that have been played to the end."""
        return [deal for deal in self.match.deals if deal.is_over]
