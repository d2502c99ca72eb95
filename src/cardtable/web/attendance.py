"""Which of a table's people are here, and for whom a bot stands in."""

from collections.abc import Collection, Mapping
from time import monotonic


class Attendance:
    """All by seat. With nobody here nobody more is missed, and the match just waits."""

    def __init__(self, stand_in_after: float) -> None:
        self.present: set[int] = set()
        self.absent: set[int] = set()
        """Those who have been missed for long enough."""
        self.handed_over: set[int] = set()
        """Those whose seat the table's maker has given to a bot, until they take it back."""
        self._stand_in_after = stand_in_after
        self._due: dict[int, float] = {}

    @property
    def away(self) -> set[int]:
        """Those for whom a bot plays."""
        return self.absent | self.handed_over

    @property
    def deadline(self) -> float | None:
        """When the next person who is missed will count as absent."""
        return min(
            (due for seat, due in self._due.items() if seat not in self.absent), default=None
        )

    def update(
        self, people: Collection[int], present: set[int], silent: Mapping[int, float]
    ) -> None:
        """Note who is here. Some of the others may have been `silent` for so many seconds."""
        now = monotonic()
        missed = set(people) - present if present else self.absent.intersection(people)
        self._due = {
            seat: self._due.get(seat, now + self._stand_in_after - silent.get(seat, 0))
            for seat in missed
        }
        self.present = present
        self.absent = {seat for seat, due in self._due.items() if due <= now}
        self.handed_over.intersection_update(people)
