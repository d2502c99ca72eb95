"""What the people of a room may do about their seats, and the news of it."""

from typing import NamedTuple

from msgspec.structs import replace

from cardtable.errors import BadInput, check_range
from cardtable.store.saved import Member, SavedMatch, SeatRequest
from cardtable.table import Draft, seating
from cardtable.web.live.attendance import Attendance


class News(NamedTuple):
    """Something that has happened to a person, in words for them and for everyone else."""

    person: str
    to_them: str
    to_others: str = ""

    def words_for(self, person: str) -> str:
        """What to tell `person`, which may be nothing."""
        return self.to_them if person == self.person else self.to_others


def news_of(member: Member, to_them: str, to_others: str) -> News:
    """The member's name goes in place of {} for the others."""
    is_unfit = member.name.casefold() in ("", "you")
    name = f"Player {member.seat + 1}" if is_unfit else member.name
    return News(member.person, to_them, to_others.format(name))


class Group:
    """The people of a draft. Its `news` is for once the draft has been adopted."""

    def __init__(self, draft: Draft, attendance: Attendance) -> None:
        self.draft = draft
        self.news: list[News] = []
        self._attendance = attendance

    @property
    def saved(self) -> SavedMatch:
        """The match and its room so far."""
        return self.draft.saved

    def seat(self, person: str) -> int:
        """The seat of someone who must have one."""
        if (seat := self.saved.seat_of(person)) is None:
            raise BadInput("you have no seat at this table")
        return seat

    def check_maker(self, person: str) -> None:
        """Refuse anyone but the maker."""
        if self.seat(person) != self._attendance.maker(self.saved).seat:
            raise BadInput("only the table's host can do that")

    def check_free(self, seat: int, name: str = "") -> None:
        """Refuse a seat that is somebody's, and a name that someone here has."""
        check_range("the seat", seat, 0, len(self.saved.seats) - 1)
        if self._member_at(seat):
            raise BadInput("that seat has been taken")
        if name and name.casefold() in (each.name.casefold() for each in self.saved.seated):
            raise BadInput("someone at this table has that name already")

    def sit(self, person: str, seat: int, name: str) -> None:
        """Seat a person in the lobby, or later ask the maker for a free seat."""
        if (own := self.saved.seat_of(person)) == seat:
            return  # The second half of a double click.
        if own is not None:
            raise BadInput("you have a seat at this table already")
        if self.saved.is_private:
            raise BadInput("a daily deal or a practice deal has no seat for a second person")
        self.check_free(seat, name)
        if self.saved.room.in_lobby:
            self.draft.saved = seating.with_member(self.saved, person, seat, name)
        else:
            self._ask(SeatRequest(person, seat, name))

    def answer(self, person: str, seat: int, *, agrees: bool) -> None:
        """The maker's answer to a request for a seat. Whoever asked may also say no."""
        requests = self.saved.room.requests
        if (request := next((each for each in requests if each.seat == seat), None)) is None:
            return
        if agrees or person != request.person:
            self.check_maker(person)
        others = tuple(each for each in requests if each != request)
        self.draft.set_room(requests=others + (replace(request, is_admitted=True),) * agrees)
        if not agrees and person != request.person:
            self.news.append(News(request.person, "The seat was not given. You can watch."))

    def seat_latecomers(self) -> None:
        """Give a seat in the deal that has just begun to each person who was admitted."""
        requests = self.saved.room.requests
        self.draft.set_room(requests=tuple(each for each in requests if not each.is_admitted))
        for each in requests:
            is_free = not self._member_at(each.seat) and self.saved.seat_of(each.person) is None
            if each.is_admitted and is_free:
                self.draft.saved = seating.with_member(
                    self.saved, each.person, each.seat, each.name
                )
                self.draft.set_room(handed_over=self.saved.room.handed_over - {each.seat})
                self.tell(
                    each.seat, "You are in. This deal is yours to play.", "{} joins the table."
                )

    def vacate(self, person: str, seat: int) -> None:
        """Give up one's own seat, or as the maker remove someone who sat down later.

        A finished match stays as it is: the seat is free in the next.
        """
        seats, own = [each.seat for each in self.saved.seated], self.seat(person)
        if seat != own:
            self.check_maker(person)
            if seat not in seats[seats.index(own) :]:
                raise BadInput("no guest of yours has that seat")
            self.tell(seat, "You were removed from your seat.", "{} was removed.")
        elif len(seats) == 1:
            raise BadInput("the last person cannot give up their seat")
        else:
            self.tell(seat, "You have left your seat.", "{} has left the table.")
        if self.saved.match.is_over:
            self.draft.set_room(vacated=self.saved.room.vacated | {seat})
        else:
            self.draft.saved = seating.without_member(self.saved, seat)

    def hand_over(self, person: str, seat: int, *, maker_is_idle: bool) -> None:
        """Have a bot play for someone who keeps the others waiting. That is the maker's to do,
        unless it is the maker who does."""
        own = self.seat(person)
        if not (maker_is_idle and seat == self._attendance.maker(self.saved).seat):
            self.check_maker(person)
        if not self._member_at(seat) or seat == own or self.saved.room.in_lobby:
            raise BadInput("no other person is playing in that seat")
        self.draft.set_room(handed_over=self.saved.room.handed_over | {seat})
        if not self.saved.match.is_over:
            self.tell(seat, "", "A bot plays for {} until they take the seat back.")

    def take_back(self, person: str) -> None:
        """End a `hand_over`."""
        if (seat := self.seat(person)) in self.saved.room.handed_over:
            self.draft.set_room(handed_over=self.saved.room.handed_over - {seat})
            self.tell(seat, "The seat is yours again.", "{} is back.")

    def tell(self, seat: int, to_them: str, to_others: str) -> None:
        """Add news of the person at `seat`."""
        if member := self._member_at(seat):
            self.news.append(news_of(member, to_them, to_others))

    def _member_at(self, seat: int) -> Member | None:
        return next((each for each in self.saved.seated if each.seat == seat), None)

    def _ask(self, wish: SeatRequest) -> None:
        others = []
        for each in self.saved.room.requests:
            if each.person != wish.person:
                others.append(each)
            elif each.is_admitted:
                raise BadInput("you have been promised a seat already")
        if any(it.seat == wish.seat or it.name.casefold() == wish.name.casefold() for it in others):
            raise BadInput("someone else has asked for that seat, or has that name")
        self.draft.set_room(requests=(*others, wish))
