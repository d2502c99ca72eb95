"""One exception for each rule that a move can break."""

from cardtable.errors import IllegalMove


class OutOfTurn(IllegalMove):
    """The table is not waiting for this move from this seat."""


class CardNotHeld(IllegalMove):
    """The card is not in the seat's hand."""


class BadPass(IllegalMove):
    """A pass is the right number of different cards from the seat's hand."""


class MustOpenWithLowestClub(IllegalMove):
    """The first card of a deal is the lowest club in the pack, or under `any-club` any club."""


class MustFollowSuit(IllegalMove):
    """A seat that holds the suit led must play it."""


class NoPointsOnFirstTrick(IllegalMove):
    """No penalty card may be played to the first trick."""


class HeartsNotBroken(IllegalMove):
    """A heart may not be led until hearts are broken."""
