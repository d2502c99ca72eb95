"""What a theme is."""

from typing import ClassVar, NamedTuple

from cardtable.coach.comparison import Comparison
from cardtable.coach.evidence import Stake

THEMES: dict[str, "Theme"] = {}
"""By name. Where several fit a choice, the one that was defined first leads."""


class Job(NamedTuple):
    """What some cards of a pass are for: a part of the plan, and a sentence that backs it."""

    cards: int
    aim: str
    sentence: str
    is_first: bool = False


class Theme:
    """An idea that players use. To define a subclass is to add one."""

    name: ClassVar[str]
    title: ClassVar[str]
    lesson: ClassVar[str]
    """A few lines that teach it."""
    stakes: ClassVar[tuple[Stake, ...]] = ("queen", "points")
    """It is only asked for its `idea` where the rollouts show a gain in one of these."""

    def __init_subclass__(cls) -> None:
        THEMES[cls.name] = cls()

    def idea(self, pair: Comparison) -> str | None:
        """One plain sentence, if this is why the best choice beats the other."""
        raise NotImplementedError

    def job(self, pair: Comparison, cards: int) -> Job | None:
        """What it makes of these cards of the best pass. The other pass keeps them."""
        return None
