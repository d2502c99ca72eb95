"""How suits and values are written, and every way in which people type them."""

import re
import unicodedata
from collections.abc import Sequence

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
_PICTURES = {
    # Unicode's playing cards run from spades to clubs, with a knight before each queen.
    0x1F0D0 - 16 * suit + value + (value > 11): f" {code}{SUIT_CODES[suit]} "
    for suit in range(4)
    for value, code in enumerate(VALUE_CODES, start=1)
}

# The longest spelling wins, except in "heartsix" and "thearts".
_SPELLING = f"(?:{'|'.join(sorted(_SUITS | _VALUES, key=len, reverse=True))})(?!ix|even)"
_FILLER = "the(?!art)|of|and|play|pass|lead|discard"
_WORD = re.compile(rf"{_FILLER}|\s|({_SPELLING}|.)", re.IGNORECASE | re.ASCII)
_RUN = re.compile(rf"(?:(?>{_SPELLING})\W*+(?:of )?){{24}}", re.IGNORECASE)

_RANKS = r"((?:10|[2-9TJQKA])*+)[-–—]?"
_DOTTED = re.compile(rf"""[\s"'“”\ufeff]*+{_RANKS}\.{_RANKS}\.{_RANKS}\.{_RANKS}\W*+""", re.I)

Reading = list[tuple[int, int]]
"""Cards, each as its suit and its value."""


def not_a_card(text: object) -> InvalidCard:
    """The error for text that names no card."""
    return InvalidCard(f"{quote(text)} is not a card; try QS, 10h or queen of spades")


def read_cards(text: str) -> Reading:
    """The cards in `text`: its values and suits, two by two, or else a hand written by suits.

    Spaces, punctuation and words such as "the" and "play" may stand anywhere, or nowhere.
    """
    typed = " ".join(unicodedata.normalize("NFKC", text).translate(_PICTURES).split())
    if dotted := _DOTTED.fullmatch(typed):
        typed = "♠{} ♥{} ♦{} ♣{}".format(*dotted.groups())
    found = [word for word in _WORD.finditer(typed) if word[1] and not _is_punctuation(word[1])]
    words = [word[1].lower() for word in found]
    cards = _pair_up(words)
    are_pairs = 2 * len(cards) == len(words)
    if are_pairs and (len(cards) != len(SUIT_CODES) or any(map(_ends_a_card, found, found[1:]))):
        return cards
    if (holdings := _by_suits(words)) is not None:
        return holdings
    if are_pairs:
        return cards
    other = _pair_up(words[1:])
    if other != cards and 2 * len(other) == 2 * len(cards) == len(words) - 1:
        raise InvalidCard(
            f"{quote(typed)} could be {_written(cards)} or {_written(other)};"
            " give each card one value and one suit"
        )
    rest = typed[found[2 * len(cards) - 1].end() :] if cards else typed
    raise not_a_card(rest.lstrip(" ,;").partition(",")[0] if len(words) > 3 else typed)


def has_many_cards(text: str) -> bool:
    """Whether `text` runs on in values and suits, as a deal does and prose does not."""
    return bool(_RUN.search(text.translate(_PICTURES)))


def _is_punctuation(word: str) -> bool:
    """Invisible marks count too, such as a BOM, or the selector after an emoji."""
    return word in "+|`" or unicodedata.category(word[0]).startswith(("P", "Cf", "Mn"))


def _pair_up(words: Sequence[str]) -> Reading:
    """The cards that `words` begin with."""
    cards = []
    for pair in zip(words[::2], words[1::2], strict=False):
        suit, value = pair if pair[0] in _SUITS else pair[::-1]
        if suit not in _SUITS or value not in _VALUES:
            break
        cards.append((_SUITS[suit], _VALUES[value]))
    return cards


def _ends_a_card(word: re.Match[str], following: re.Match[str]) -> bool:
    """Whether these are like "K♥" or "king of hearts", where the suit heads no list of values."""
    between = word.string[word.end() : following.start()].lower()
    return between in ("", " of ") and following[1].lower() in _SUITS


def _by_suits(words: Sequence[str]) -> Reading | None:
    """Each suit once, and then its values. A suit may have none only if all four are there."""
    suits: list[int] = []
    cards = []
    for word in words:
        if word in _SUITS and _SUITS[word] not in suits:
            suits.append(_SUITS[word])
        elif word in _VALUES and suits:
            cards.append((suits[-1], _VALUES[word]))
        else:
            return None
    return cards if len(suits) in (len(SUIT_CODES), len(dict(cards))) else None


def _written(cards: Reading) -> str:
    codes = [VALUE_CODES[value - 1] + SUIT_CODES[suit] for suit, value in cards]
    return " ".join(codes if len(codes) <= 6 else [*codes[:6], "..."])
