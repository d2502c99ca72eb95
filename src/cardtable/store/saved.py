"""What is kept of a room, a match and a finished deal. Changing one means making another."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from time import time
from typing import Any, Literal, NamedTuple, Self

import msgspec
from msgspec import Struct, field

from cardtable.hearts import Match, Rules, record, scoring
from cardtable.hearts.match import MatchState, states
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.seats import HUMAN

HOST = "host"
"""The person whose computer this is: the terminal's player, and the server's host."""

CODE_BYTES = 12


def digest(secret: str) -> str:
    """What is stored in place of a secret."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]


def new_code() -> str:
    """The unguessable part of a link."""
    return secrets.token_urlsafe(CODE_BYTES)


class Member(Struct, frozen=True):
    """A person who has a match in their history."""

    person: str
    seat: int
    name: str = ""
    has_left: bool = False
    """Whether they gave up the seat before the end. The deals that they played stay theirs."""
    stand_in_deal: int = 0
    """The last deal in which a bot moved for them, if there was one."""


class SeatRequest(Struct, frozen=True):
    """A latecomer's wish for a free seat. Once admitted, they have it from the next deal on."""

    person: str
    seat: int
    name: str
    is_admitted: bool = False


class Origin(Struct, frozen=True):
    """The step of a replay that a practice deal was taken from."""

    address: str
    deal: int
    seat: int
    step: int = 0


class Room(Struct, frozen=True):
    """A link and its people, who play one match after another."""

    code: str = field(default_factory=new_code)
    in_lobby: bool = False
    clock: int = 0
    """The seconds that a browser has for a move, or 0 for no limit."""
    requests: tuple[SeatRequest, ...] = ()
    handed_over: frozenset[int] = frozenset()
    """The seats that a bot plays until their people take them back."""
    vacated: frozenset[int] = frozenset()
    """The seats that have been given up since the match ended."""
    ready: frozenset[int] = frozenset()
    """The seats that have asked for the deal or the rematch that follows deal `ready_after`."""
    ready_after: int = 0
    earlier_matches: int = 0
    wins: tuple[int, ...] = ()
    """A seat for each win in those matches, as long as its winner has kept it."""
    origin: Origin | None = None


NO_ROOM = Room(code="")
"""What a match has once its room has gone on to the next."""


class DealResult(Struct, frozen=True, gc=False):
    """One line of the score sheet."""

    number: int
    earlier_totals: tuple[int, ...]
    scores: tuple[int, ...]
    totals: tuple[int, ...]
    resets: tuple[int, ...]
    """The seats whose total landed on the target, and dropped."""
    queen: tuple[int, ...]
    """The seat that took the queen of spades, or both partners."""
    shooters: tuple[int, ...]
    feat: Literal["moon", "sun"] | None

    @classmethod
    def of(cls, rules: Rules, taken: scoring.Taken, totals: Sequence[int], number: int) -> Self:
        """The result of deal `number`, which began with `totals`."""
        line = scoring.score_line(rules, taken, totals, number)
        queen = next(rules.team(at) for at, cards in enumerate(taken) if QUEEN_OF_SPADES in cards)
        shooters = scoring.shooters(rules, taken)
        feat: Literal["moon", "sun"] = "sun" if scoring.is_sun(rules, taken) else "moon"
        return cls(number, tuple(totals), *line, queen, shooters, feat if shooters else None)


class Standing(Struct, frozen=True, gc=False):
    """Each seat's total in one deal of a match, with the points that it has taken in that deal."""

    deal: int
    totals: tuple[int, ...]

    @classmethod
    def of(cls, match: MatchState) -> Self:
        """How a match stands now."""
        if match.deal.is_over:
            return cls(match.deal_number, match.totals)
        pairs = zip(match.totals, match.deal.points, strict=True)
        return cls(match.deal_number, tuple(map(sum, pairs)))


class Participant(Struct, frozen=True, gc=False):
    """A person who played a finished deal."""

    person: str
    seat: int
    had_stand_in: bool


class OwnDeal(Struct, frozen=True, gc=False):
    """A finished deal that some person played."""

    number: int
    seat: int
    had_stand_in: bool


class FinishedDeal(Struct, frozen=True, gc=False):
    """A deal that has been played to its end. It never changes."""

    result: DealResult
    moves: str
    """JSON, as in a record."""
    seats: tuple[str, ...]
    """Who played each seat: "human", a level, or an outside bot."""
    people: tuple[Participant, ...]

    @classmethod
    def of(cls, match: MatchState, seats: tuple[str, ...], members: Sequence[Member]) -> Self:
        """The deal that has just finished."""
        number = match.deal_number
        result = DealResult.of(match.rules, match.deal.taken, match.earlier_totals, number)
        people = (
            Participant(each.person, each.seat, each.stand_in_deal == number)
            for each in members
            if not each.has_left
        )
        return cls(result, moves_of(match), seats, tuple(people))

    def seat_of(self, person: str) -> int | None:
        """The seat that `person` played, if any."""
        return next((each.seat for each in self.people if each.person == person), None)

    def replayed(self, rules: Rules) -> MatchState:
        """The match as this deal left it."""
        number = self.result.number
        deal = record.read_deal(self.moves, rules, number)
        return MatchState(deal, number, self.result.earlier_totals)


class Practice(MatchState):
    """A deal that is played and scored as it was in its match, and that no other follows."""

    @property
    def is_over(self) -> bool:
        """Whether the deal has been played."""
        return self.deal.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """Those of the match, if the deal would have ended it."""
        return super().winners if self.rules.ends_match(self.totals, self.deal_number) else ()


class SavedMatch(Struct, frozen=True, kw_only=True):
    """A match, who plays it, and the room in which they do."""

    match: MatchState
    seats: tuple[str, ...]
    """Who plays each seat: "human", a level, or an outside bot."""
    members: tuple[Member, ...]
    """In the order in which they sat down."""
    finished: tuple[FinishedDeal, ...] = ()
    """The latest finished deals. The store has any earlier ones."""
    room: Room = field(default_factory=Room)
    opponents: str | None = None
    """The row of the statistics that this match belongs in, once a move has been made."""
    assisted: bool = False
    """Whether there have been hints, undo or open hands."""
    practice: bool = False
    """Whether this is a deal played again, which the statistics leave out."""
    daily: str | None = None
    """The day whose daily deal this is."""
    address: str = field(default_factory=new_code)
    """What browsers find the match by, for as long as it is kept."""
    started: float = field(default_factory=time)
    id: int | None = None
    revision: int = 0
    """A random number that each commit changes."""

    @classmethod
    def of(
        cls, match: Match, seats: Sequence[str], members: Sequence[Member] = (), **more: Any
    ) -> Self:
        """A match that is not stored yet. By default the host has the first person's seat."""
        seats = tuple(seats)
        if not members and HUMAN in seats:
            members = [Member(HOST, seats.index(HUMAN))]
        played = (each for each in states(match.deals, match.starting_totals) if each.deal.is_over)
        finished = tuple(FinishedDeal.of(each, seats, members) for each in played)
        state = (Practice if more.get("practice") else MatchState)(
            match.deal, match.deal_number, match.earlier_totals, match.seed, match.later_hands
        )
        return cls(match=state, seats=seats, members=tuple(members), finished=finished, **more)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that are people's in this match."""
        return tuple(seat for seat, who in enumerate(self.seats) if who == HUMAN)

    @property
    def seated(self) -> list[Member]:
        """The members who still have their seats in the room."""
        vacated = self.room.vacated
        return [each for each in self.members if not each.has_left and each.seat not in vacated]

    @property
    def names(self) -> tuple[str, ...]:
        """What each seat's person is called. It is empty for a bot, and where no name was given."""
        names = {each.seat: each.name for each in self.members if not each.has_left}
        return tuple(names.get(seat, "") for seat in range(len(self.seats)))

    @property
    def finished_count(self) -> int:
        """How many deals have been played to the end."""
        return self.finished[-1].result.number if self.finished else 0

    @property
    def earlier_count(self) -> int:
        """How many of them came before those in `finished`, and are only in the store."""
        return self.finished_count - len(self.finished)

    @property
    def is_at_one_keyboard(self) -> bool:
        """Whether the match is still being played by several people at the host's terminal."""
        return len(self.people) > len(self.seated) and not self.match.is_over

    @property
    def is_private(self) -> bool:
        """Whether nobody else may watch or join. Practice may have a daily deal's cards too."""
        return self.practice or self.daily is not None

    def member(self, person: str) -> Member | None:
        """`person`, if the match is in their history."""
        return next((each for each in self.members if each.person == person), None)

    def seat_of(self, person: str) -> int | None:
        """The seat that `person` has in the room, if any."""
        return next((each.seat for each in self.seated if each.person == person), None)


class Change(NamedTuple):
    """A match as it was and as it is to be. After a rematch they are two matches of one room."""

    before: SavedMatch | None
    after: SavedMatch


def own_deals(finished: Sequence[FinishedDeal], person: str) -> list[OwnDeal]:
    """Those of the `finished` deals that `person` played."""
    return [
        OwnDeal(deal.result.number, each.seat, each.had_stand_in)
        for deal in finished
        for each in deal.people
        if each.person == person
    ]


def moves_of(match: MatchState) -> str:
    """The latest deal of a match, in JSON."""
    return msgspec.json.encode(record.deal_record(match)).decode()
