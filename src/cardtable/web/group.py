"""The people at one table: who is here, who runs it, who wants a seat, and the news of them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from cardtable.errors import BadInput
from cardtable.store.saved import Latecomer, Member
from cardtable.table import Table
from cardtable.web.attendance import Attendance


@dataclass(frozen=True)
class News:
    """Something that has happened to a person, in words for them and for everyone else."""

    persons: tuple[str | None, ...]
    to_them: str
    to_others: str = ""

    def words_for(self, person: str) -> str:
        """What to tell `person`, which may be nothing."""
        return self.to_them if person in self.persons else self.to_others


class Group:
    """What is kept here lasts while the table is live. Seats are the table's, and are saved."""

    def __init__(self, table: Table, stand_in_after: float) -> None:
        self.attendance = Attendance(stand_in_after)
        self._asking: list[Latecomer] = []
        self.news: list[News] = []
        self._table = table
        self._connected: Collection[str] = ()
        self._last_maker = self.maker.person

    @property
    def maker(self) -> Member:
        """Who runs the table: of those who are not away, the first to have sat down."""
        members, away = self._table.saved.members, self.attendance.away
        return next((member for member in members if member.seat not in away), members[0])

    @property
    def watchers(self) -> int:
        """How many people are here without a seat."""
        return sum(self._table.saved.seat_of(person) is None for person in self._connected)

    @property
    def latecomers(self) -> dict[int, Latecomer]:
        """Who has asked for each seat. The saved match has those who are promised one."""
        return {each.seat: each for each in (*self._asking, *self._table.saved.latecomers)}

    def seat(self, person: str) -> int:
        """The seat of someone who must have one."""
        seat = self._table.saved.seat_of(person)
        if seat is None:
            raise BadInput("you have no seat at this table")
        return seat

    def check_maker(self, person: str) -> None:
        """Refuse anyone but the maker."""
        if self.seat(person) != self.maker.seat:
            raise BadInput("only the table's host can do that")

    def call_roll(self, connected: Collection[str], silent: Mapping[str, float]) -> None:
        """Note who is `connected`, and how long any who have just gone had been `silent`."""
        self._connected = connected
        seat_of = self._table.saved.seat_of
        self.update(
            {seat: gap for who, gap in silent.items() if (seat := seat_of(who)) is not None}
        )

    def update(self, silent: Mapping[int, float] | None = None) -> None:
        """Catch up with the time and with the table's seats, and note what is news."""
        saved, was_absent = self._table.saved, self.attendance.absent
        present = {seat for seat in map(saved.seat_of, self._connected) if seat is not None}
        self.attendance.update(saved.people, present, silent or {})
        self._table.seating.away = self.attendance.away
        if not saved.in_lobby and not saved.match.is_over:
            for seat in self.attendance.absent - was_absent:
                self.tell(seat, "", "A bot plays for {} until they are back.")
            for seat in was_absent & present - self.attendance.handed_over:
                back = "A bot played for you while you were away. The seat is yours again."
                self.tell(seat, back, "{} is back.")
        if self.maker.person != self._last_maker:
            self._last_maker = self.maker.person
            self.tell(self.maker.seat, "You now run this table.", "{} now runs this table.")

    def sit(self, person: str, seat: int, name: str) -> None:
        """Seat a person in the lobby, or later ask the maker for a bot's seat."""
        table = self._table
        if table.saved.seat_of(person) is not None:
            raise BadInput("you have a seat at this table already")
        if table.in_lobby:
            return table.seating.sit(seat, person, name)
        if table.saved.is_private:
            raise BadInput("a daily deal or a practice deal has no seat for a second person")
        return self._ask(Latecomer(person, seat, name))

    def answer(self, person: str, seat: int, *, agrees: bool) -> None:
        """The maker's answer to a request for a seat. Whoever asked may also say no."""
        if (latecomer := self.latecomers.get(seat)) is None:
            return
        if agrees or person != latecomer.person:
            self.check_maker(person)
        self._asking = [each for each in self._asking if each != latecomer]
        self._table.seating.withdraw_promise(seat)
        if agrees:
            self._table.seating.promise(latecomer)
        elif person != latecomer.person:
            self.news.append(News((latecomer.person,), "The seat was not given. You can watch."))

    def seat_latecomers(self) -> None:
        """Give a seat in the deal that has just begun to each person who was promised one."""
        for seat in self._table.seating.seat_latecomers():
            self.tell(seat, "You are in. This deal is yours to play.", "{} joins the table.")
        self.update()

    def vacate(self, person: str, seat: int) -> None:
        """Give up one's own seat, or as the maker remove someone who sat down later."""
        seats, own = [member.seat for member in self._table.saved.members], self.seat(person)
        if seat != own:
            self.check_maker(person)
            if seat not in seats[seats.index(own) :]:
                raise BadInput("no guest of yours has that seat")
        news = (
            self._news(seat, "You have left your seat.", "{} has left the table.")
            if seat == own
            else self._news(seat, "You were removed from your seat.", "{} was removed.")
        )
        self._table.seating.vacate(seat)
        self.news.append(news)

    def hand_over(self, person: str, seat: int) -> None:
        """As the maker, have a bot play for someone who keeps the others waiting."""
        self.check_maker(person)
        if seat not in self._table.people or seat == self.maker.seat or self._table.in_lobby:
            raise BadInput("no other person is playing in that seat")
        self.attendance.handed_over.add(seat)
        self.tell(seat, "", "A bot plays for {} until they take the seat back.")

    def take_back(self, person: str) -> None:
        """End a `hand_over`."""
        if (seat := self.seat(person)) in self.attendance.handed_over:
            self.attendance.handed_over.remove(seat)
            self.tell(seat, "The seat is yours again.", "{} is back.")

    def tell(self, seat: int, to_them: str, to_others: str) -> None:
        """Add news of the person at `seat`, whose name goes in place of {} for the others."""
        self.news.append(self._news(seat, to_them, to_others))

    def _ask(self, wish: Latecomer) -> None:
        self._table.seating.check_free(wish.seat, wish.name)
        if any(each.person == wish.person for each in self._table.saved.latecomers):
            raise BadInput("you have been promised a seat already")
        for other in self.latecomers.values():
            is_alike = other.seat == wish.seat or other.name.casefold() == wish.name.casefold()
            if is_alike and other.person != wish.person:
                raise BadInput("someone else has asked for that seat, or has that name")
        self._asking = [*(each for each in self._asking if each.person != wish.person), wish]

    def _news(self, seat: int, to_them: str, to_others: str) -> News:
        saved = self._table.saved
        persons = (who for m in saved.members if m.seat == seat for who in (m.person, m.alias))
        name = saved.names[seat]
        if name.casefold() in ("", "you"):
            name = f"Player {seat + 1}"
        return News(tuple(persons), to_them, to_others.format(name))
