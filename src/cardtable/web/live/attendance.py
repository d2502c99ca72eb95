"""Which of a room's people are here, and what follows: who runs it, and for whom it waits."""

from collections.abc import Collection, Mapping
from time import monotonic

from cardtable.store.saved import Member, SavedMatch


class Attendance:
    """With nobody here nobody more is missed, and the match just waits."""

    def __init__(self, stand_in_after: float) -> None:
        self.connected: Collection[str] = ()
        self.absent: set[str] = set()
        """Those who have been missed for long enough."""
        self._stand_in_after = stand_in_after
        self._due: dict[str, float] = {}

    @property
    def deadline(self) -> float | None:
        """When the next person who is missed will count as absent."""
        return min((due for who, due in self._due.items() if who not in self.absent), default=None)

    def update(self, saved: SavedMatch, silent: Mapping[str, float]) -> None:
        """Catch up with the time. Some who have just gone had been `silent` for so many seconds."""
        now, seated = monotonic(), {each.person for each in saved.seated}
        missed = seated.difference(self.connected)
        if missed == seated:
            missed &= self.absent
        self._due = {
            who: self._due.get(who, now + self._stand_in_after - silent.get(who, 0))
            for who in missed
        }
        self.absent = {who for who, due in self._due.items() if due <= now}

    def present(self, saved: SavedMatch) -> set[int]:
        """The seats whose people are connected."""
        return {each.seat for each in saved.seated if each.person in self.connected}

    def away(self, saved: SavedMatch) -> set[int]:
        """The seats that a bot plays for their people."""
        handed_over, absent = saved.room.handed_over, self.absent
        return {it.seat for it in saved.seated if it.person in absent or it.seat in handed_over}

    def watchers(self, saved: SavedMatch) -> int:
        """How many people are here without a seat."""
        return len(self.connected) - len(self.present(saved))

    def maker(self, saved: SavedMatch) -> Member:
        """Who runs the table: the first to have sat down, who after the lobby must not be away."""
        seated, away = saved.seated, () if saved.room.in_lobby else self.away(saved)
        return next((each for each in seated if each.seat not in away), seated[0])

    def awaited(self, saved: SavedMatch) -> list[int]:
        """The people for whom the match is waiting."""
        match, here = saved.match, {each.seat for each in saved.seated} - self.away(saved)
        if not match.deal.is_over:
            return [] if saved.room.in_lobby else sorted(here.intersection(match.waiting_on))
        ready = ready_seats(saved)
        return sorted(here - ready) if ready or not match.is_over else []


def ready_seats(saved: SavedMatch) -> frozenset[int]:
    """The people who have read the score sheet of the latest deal, or want a rematch."""
    if saved.room.ready_after != saved.match.deal_number:
        return frozenset()
    return saved.room.ready.intersection(each.seat for each in saved.seated)
