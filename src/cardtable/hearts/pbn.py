"""A deal written out as text: lists of cards, or Portable Bridge Notation."""

import re

from cardtable.cards import Card, Suit
from cardtable.errors import BadInput, InvalidCard, quote
from cardtable.hearts.pack import check_hands
from cardtable.piles import Hand, parse_hands

_COMPASS = "NESW"
_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
_PBN = re.compile(r'\W*(?:DEAL\s*")?\s*([NESW])\s*:([^"]*)(?:"\s*\]?\s*)?')


def parse_deal(text: str) -> list[Hand]:
    """The hands of a whole deal, from "AS 2C ... / KD 3H ... / ..." or "N:AK3.Q72... ..."."""
    hands = _parse_pbn(text) if ":" in text else parse_hands(text)
    check_hands(hands)
    return hands


def _parse_pbn(text: str) -> list[Hand]:
    """Four hands clockwise from the seat named, with or without `[Deal "..."]` around them."""
    found = _PBN.fullmatch(text.upper())
    if found is None:
        raise BadInput(f"a PBN deal starts with N:, E:, S: or W:, unlike {quote(text)}")
    hands = [_parse_pbn_hand(hand) for hand in found[2].split()]
    if len(hands) != len(_COMPASS):
        raise BadInput(f"a PBN deal has four hands with spaces between them, not {len(hands)}")
    first = _COMPASS.index(found[1])
    return hands[-first:] + hands[:-first]


def _parse_pbn_hand(text: str) -> Hand:
    holdings = text.replace("10", "T").replace("-", "").split(".")
    if len(holdings) != len(_SUITS):
        raise BadInput(f"a PBN hand is spades.hearts.diamonds.clubs, unlike {quote(text)}")
    try:
        return Hand(
            Card.parse(f"{rank} of {suit.name}")
            for suit, ranks in zip(_SUITS, holdings, strict=True)
            for rank in ranks
        )
    except InvalidCard:
        raise InvalidCard(f"the PBN hand {quote(text)} has a rank outside AKQJT98765432") from None
