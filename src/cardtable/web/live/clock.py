"""How long a table has waited for an answer, and how long it will."""

from time import monotonic

LONGEST_ANIMATION = 15
"""The seconds that a page may take to show the moves before a turn, at the slowest pace."""


class Clock:
    """The time for a move runs from when its players can see that it is their turn."""

    def __init__(self) -> None:
        self.asked_at = 0.0
        self._question: object = None
        self._seconds = 0
        self._starts = 0.0

    def ask(self, question: object, seconds: int, *, is_shown: bool) -> None:
        """Allow so many `seconds`, or with 0 any time, unless this is the last question again."""
        now = monotonic()
        if (question, seconds) != (self._question, self._seconds):
            self._question, self._seconds = question, seconds
            self.asked_at, self._starts = now, now + LONGEST_ANIMATION
        if is_shown:
            self._starts = min(self._starts, now)

    @property
    def seconds_left(self) -> float | None:
        """`None` unless the time is running."""
        if not self._seconds or (run := monotonic() - self._starts) < 0:
            return None
        return max(0.0, self._seconds - run)

    @property
    def deadline(self) -> float | None:
        """When the time will start to run, or run out."""
        if not self._seconds:
            return None
        return self._starts + (0 if self.seconds_left is None else self._seconds)
