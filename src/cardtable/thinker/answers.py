"""What a thinker answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.seats import BotFailure

if TYPE_CHECKING:
    from cardtable.coach.verdict import Verdict

WARNING_LOSS = 2.0
"""The tutor speaks up from so many points."""


class BotMove(NamedTuple):
    """What a bot chose on seeing `view`: cards to pass, or one to play."""

    view: View
    cards: tuple[Card, ...]
    fault: BotFailure | None = None
    """What the seat's outside bot did wrong, if the stand-in had to choose for it."""


class Advice(NamedTuple):
    """A hint."""

    options: list[tuple[tuple[Card, ...], float | None]]
    """The choices, best first, each with its expected points if there has been a search."""
    reason: str


def warning(verdict: Verdict) -> str | None:
    """What to tell a player who is about to make this choice, if it is clearly a costly one."""
    if verdict.loss < WARNING_LOSS:
        return None
    return f"That costs about {verdict.loss:.1f} points. {verdict.reason}"
