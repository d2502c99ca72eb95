"""How suits and values are written, and every way in which people type them."""

import re
import unicodedata
from collections.abc import Iterator

from cardtable.errors import InvalidCard, quote

SUIT_NAMES = ("Clubs", "Diamonds", "Hearts", "Spades")
SUIT_CODES = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
VALUE_NAMES = ("Ace", *map(str, range(2, 11)), "Jack", "Queen", "King")
VALUE_CODES = "A23456789TJQK"

_OTHER_SYMBOLS = ("♧", "♢", "♡❤", "♤")
_VALUE_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

_SUITS = {
    spelling.lower(): suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUIT_CODES[suit], SUIT_SYMBOLS[suit], *_OTHER_SYMBOLS[suit])
}
_VALUES = {
    spelling.lower(): value
    for spellings in (VALUE_NAMES, VALUE_CODES, _VALUE_WORDS)
    for value, spelling in enumerate(spellings, start=1)
}
_SUIT, _VALUE = "|".join(_SUITS), "|".join(_VALUES)
_CARD = re.compile(rf"(?:({_VALUE}) ?(?:of )?({_SUIT})|({_SUIT}) ?({_VALUE}))(?:[ ,]+|$)")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\ufeff\u200b]")  # emoji selectors, BOM, zero-width space


def not_a_card(text: object) -> InvalidCard:
    """The error for text that names no card."""
    return InvalidCard(f"{quote(text)} is not a card; try QS, 10h or queen of spades")


def read_cards(text: str) -> Iterator[tuple[int, int]]:
    """The suit and value of each card in `text`, where commas or spaces separate them."""
    typed = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).split()).strip(" ,")
    plain, at = typed.lower(), 0
    while at < len(plain):
        found = _CARD.match(plain, at)
        if found is None:
            raise not_a_card(typed[at:].partition(",")[0])
        yield _SUITS[found[2] or found[3]], _VALUES[found[1] or found[4]]
        at = found.end()
