"""The game of Hearts: the referee, with no input, output or clock."""

from cardtable.errors import IllegalMove
from cardtable.hearts.deal import Deal
from cardtable.hearts.illegal import (
    BadPass,
    CardNotHeld,
    HeartsNotBroken,
    MustFollowSuit,
    MustOpenWithLowestClub,
    NoPointsOnFirstTrick,
    OutOfTurn,
)
from cardtable.hearts.match import Match
from cardtable.hearts.rules import Rules
from cardtable.hearts.view import View

__all__ = [
    "BadPass",
    "CardNotHeld",
    "Deal",
    "HeartsNotBroken",
    "IllegalMove",
    "Match",
    "MustFollowSuit",
    "MustOpenWithLowestClub",
    "NoPointsOnFirstTrick",
    "OutOfTurn",
    "Rules",
    "View",
]
