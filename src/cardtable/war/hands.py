"""Two given hands of one pack, for a game or for many."""

from collections.abc import Iterable

from cardtable.cards import Card
from cardtable.errors import BadInput
from cardtable.piles import Hand, check_no_repeats, parse_hands
from cardtable.runtime.arguments import check_list

GivenHands = str | Iterable[Iterable[Card]]
"""As `--hands` takes them, or as two piles of cards."""


def two_hands(given: GivenHands) -> list[Hand]:
    """The hands, top card first."""
    if isinstance(given, str):
        hands = parse_hands(given)
    else:
        check_list("hands", given)
        hands = [Hand.parse(hand) if isinstance(hand, str) else Hand(hand) for hand in given]
    if len(hands) != 2 or not all(hands):
        raise BadInput('the hands are two piles with a card or more each, like "AS 2C / KD 3H"')
    check_no_repeats([*hands[0], *hands[1]])
    return hands
