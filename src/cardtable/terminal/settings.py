"""How a person likes a match to be shown."""

from dataclasses import dataclass

from cardtable.errors import BadInput

DEFAULT_PACE = 0.5
MAX_PACE = 10
LEAST_TRICK_PAUSE = 0.75
TRICK_PACES = 2.5
"""A finished trick stays this many times as long as a single card."""


@dataclass
class Settings:
    """None of these is a rule, and none is saved with the match."""

    is_open: bool = False
    pace: float = DEFAULT_PACE
    """Seconds before each card that a person did not type. At 0, nothing waits."""
    plays_forced: bool = False
    has_tutor: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.pace <= MAX_PACE:
            raise BadInput(f"--pace must be from 0 to {MAX_PACE} seconds, not {self.pace:g}")

    @property
    def trick_pause(self) -> float:
        """Seconds for which a finished trick stays on the table."""
        return max(LEAST_TRICK_PAUSE, TRICK_PACES * self.pace) if self.pace else 0.0
