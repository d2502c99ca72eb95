"""The part of a table that knows who sits where, in person or through a browser."""

from collections.abc import Sequence
from dataclasses import replace

from cardtable.errors import BadInput, check_range, quote
from cardtable.hearts import Match, OutOfTurn
from cardtable.seats import HUMAN, is_outside
from cardtable.store.saved import HOST, Latecomer, Member, SavedMatch
from cardtable.table.bots import STAND_IN
from cardtable.table.saver import Saver


class Seating:
    """Seats, names and members are saved with the match. Who is `away` is not."""

    def __init__(self, saver: Saver) -> None:
        self._saver = saver
        self.away: set[int] = set()
        """Add a person's seat, and a bot plays for them; discard it, and they have it back."""

    @property
    def _saved(self) -> SavedMatch:
        return self._saver.saved

    def bot_at(self, seat: int) -> str | None:
        """The bot that moves for `seat` now, if a person does not."""
        who = self._saved.seats[seat]
        if who == HUMAN:
            return STAND_IN if seat in self.away else None
        return who

    def check_free(self, seat: int, name: str = "") -> None:
        """Refuse a seat that is not a bot's, and a name that someone here has."""
        check_range("the seat", seat, 0, len(self._saved.seats) - 1)
        if seat in self._saved.people:
            raise BadInput("that seat has been taken")
        if name and name.casefold() in map(str.casefold, self._saved.names):
            raise BadInput("someone at this table has that name already")

    def sit(self, seat: int, person: str, name: str) -> None:
        """Seat a person in place of a bot, from the present deal on."""
        self.check_free(seat, name)
        saved = _with_player(self._saved, seat, HUMAN, name)
        member = Member(person, seat, first_deal=len(saved.match.deals))
        self._saver.save(replace(saved, members=(*saved.members, member)))

    def promise(self, latecomer: Latecomer) -> None:
        """Keep a bot's seat for a person, until `seat_latecomers`."""
        self._saver.save(replace(self._saved, latecomers=(*self._saved.latecomers, latecomer)))

    def withdraw_promise(self, seat: int) -> None:
        """Keep this seat for nobody."""
        others = tuple(each for each in self._saved.latecomers if each.seat != seat)
        self._saver.save(replace(self._saved, latecomers=others))

    def seat_latecomers(self) -> list[int]:
        """Keep the promises, as a deal begins. Return the seats that have changed hands."""
        seats = []
        for each in self._saved.latecomers:
            self.withdraw_promise(each.seat)
            if each.seat not in self._saved.people and self._saved.seat_of(each.person) is None:
                self.sit(each.seat, each.person, each.name)
                seats.append(each.seat)
        return seats

    def vacate(self, seat: int) -> None:
        """Give a person's seat to a bot for good."""
        members = tuple(member for member in self._saved.members if member.seat != seat)
        if not members:
            raise BadInput("the last person cannot give up their seat")
        saved = _with_player(self._saved, seat, self._usual_level())
        self._saver.save(replace(saved, members=members))

    def set_level(self, seat: int, level: str) -> None:
        """Put another bot in a bot's seat."""
        self.check_free(seat)
        self._saver.save(_with_player(self._saved, seat, level))

    def set_clock(self, seconds: int) -> None:
        """Limit the time for a browser's move. With 0 there is no limit."""
        self._check_not_daily()
        self._saver.save(replace(self._saved, clock=seconds))

    def change_match(self, match: Match) -> None:
        """Put another match in the lobby. People whose seats it lacks move to free ones."""
        old = self._saved
        if len(old.members) > match.players:
            raise BadInput(f"{len(old.members)} people have sat down, so they need as many seats")
        seats = (*old.seats, *[self._usual_level()] * match.players)[: match.players]
        free = (seat for seat, who in enumerate(seats) if who != HUMAN)
        new = replace(old, match=match, seats=seats, names=("",) * match.players)
        members = []
        for member in old.members:
            seat = member.seat if member.seat < match.players else next(free)
            new = _with_player(new, seat, HUMAN, old.names[member.seat])
            members.append(replace(member, seat=seat))
        self._saver.save(replace(new, members=tuple(members)))

    def begin(self) -> None:
        """Leave the lobby, and start to play."""
        self._saver.save(replace(self._saved, in_lobby=False))

    def rematch(self) -> None:
        """Go on to a new match with the same rules, seats and link. The old one stays stored."""
        old = self._saved
        if not old.match.is_over:
            raise OutOfTurn("the match is not over")
        new = old.followed_by(Match(old.match.rules, old.match.players))
        for seat in set(old.people) - {member.seat for member in old.members}:
            new = _with_player(new, seat, self._usual_level())
        self._saver.save(replace(new, code=old.code, clock=old.clock, latecomers=old.latecomers))

    def reseat(self, seats: Sequence[str]) -> None:
        """Use `seats` from the next move on. Changing chairs shows a person another hand."""
        self._check_not_daily()
        old = self._saved
        if len(seats) != len(old.seats):
            raise BadInput(f"match {old.id} has {len(old.seats)} seats, not {len(seats)}")
        new = replace(old, seats=tuple(seats))
        if not new.people:
            raise BadInput(f"a saved match needs at least one {HUMAN} seat")
        if new.people != old.people:
            names = (name if at in new.people else "" for at, name in enumerate(old.names))
            new = replace(new, names=tuple(names), members=_still_seated(new), assisted=True)
        self._saver.saved = new

    def replace_outside_bots(self) -> None:
        """Give each outside bot's seat to the stand-in: nothing that was stored is ever run."""
        for seat, who in enumerate(self._saved.seats):
            if is_outside(who):
                self.reseat(with_seat(self._saved.seats, seat, STAND_IN))
                self._saver.notices.append(
                    f"{STAND_IN} takes HAND {seat + 1} from the outside bot {quote(who, 80)}. "
                    "To bring that bot back, resume with --seats."
                )

    def _check_not_daily(self) -> None:
        if self._saved.daily:
            raise BadInput("the daily deal's table is the same for everyone, and cannot be changed")

    def _usual_level(self) -> str:
        return next((who for who in self._saved.seats if who != HUMAN), STAND_IN)


def with_seat(by_seat: tuple[str, ...], seat: int, value: str) -> tuple[str, ...]:
    """`by_seat` with one seat's value changed."""
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def with_stand_in(saved: SavedMatch, seat: int) -> SavedMatch:
    """`saved`, noting that a bot has moved for the person at `seat`."""
    members = (replace(m, had_stand_in=True) if m.seat == seat else m for m in saved.members)
    return replace(saved, members=tuple(members))


def _with_player(saved: SavedMatch, seat: int, who: str, name: str = "") -> SavedMatch:
    seats, names = with_seat(saved.seats, seat, who), with_seat(saved.names, seat, name)
    return replace(saved, seats=seats, names=names)


def _still_seated(saved: SavedMatch) -> tuple[Member, ...]:
    """The members whose seats are still people's. The host, at the terminal, always has one."""
    members = tuple(member for member in saved.members if member.seat in saved.people)
    if any(member.person == HOST for member in members):
        return members
    taken = {member.seat for member in members}
    seat = min(saved.people, key=taken.__contains__)
    return Member(HOST, seat), *(member for member in members if member.seat != seat)
