"""A deal as people write it, brought to the one form that `pbn.py` reads."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from cardtable.cards import Card, display_order
from cardtable.errors import InvalidCard
from cardtable.hearts.pack import PACKS
from cardtable.piles import Hand

COMPASS = "NESW"
SUITS = "SHDC"
HAND = r"(?<![\w.-])(?=[\w.-]{11})[\w-]*+(?:\.[\w-]*+){2,3}"
GAP = r"[\s,;/|]++"

_SMALLEST_HAND = min(len(pack) // players for players, pack in PACKS.items())
_REMARK = re.compile(
    r"""\[\s*(?!(?:deal|board)\b)\w+\s*"[^\[\]\n]*\]  # a tag that is not needed
      | \{[^{}]*\}                                    # PBN's comments
      | ^[ \t]*[%;].*
      | (?<=\])[ \t]*;.*
      | ^[ \t]*\#(?!\d).*                             # everyone else's, but not "#1"
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# A hand with a mark before each suit: symbols, or else letters, where a first S may be South.
_HOLDING = r":?(?: *+(?:(?: ?(?:10|[2-9TJQKA]))++|-))?"
_MARKED = re.compile(
    "|".join(
        rf"{start}{mark}{_HOLDING}(?:[\s,.]*+{mark}{_HOLDING}){{3}}(?!\w)"
        for start, mark in [("", "[♠♥♦♣♤♡♢♧❤]"), (r"\b(?!S:? *+S)", "[SHDC]")]
    ),
    re.IGNORECASE,
)
_SEATED = rf"\b([NESW])(?:orth|ast|outh|est)?\b[\s:]*+({HAND})"
_ALL_SEATED = re.compile(GAP.join([_SEATED] * len(COMPASS)), re.IGNORECASE)


def plain(text: str) -> str:
    """Without remarks, with plain dashes and ellipses, and with hands as PBN writes them.

    Lines keep their numbers, and only those that were blank are empty.
    """
    text = re.sub("[–—]", "-", unicodedata.normalize("NFKC", text))
    text = re.sub("[\ufeff\ufe0e\ufe0f]", "", re.sub(r"(?m)^[^\S\n]+$", "", text))
    text = _REMARK.sub(lambda remark: " " + "\n " * remark[0].count("\n"), text)
    return _ALL_SEATED.sub(_from_north, _MARKED.sub(_dotted, text))


def _dotted(marked: re.Match[str]) -> str:
    """A few cards in a list, as in "A♠ K♥ Q♦ J♣ 10♠", only look like a hand."""
    with suppress(InvalidCard):
        if len(marked[0]) > _SMALLEST_HAND and len(hand := Hand.parse(marked[0])) >= _SMALLEST_HAND:
            return f" {write_hand(hand)}" + "\n" * marked[0].count("\n")
    return marked[0]


def _from_north(seated: re.Match[str]) -> str:
    """Four hands, of which each has its seat's name."""
    hands = dict(zip(map(str.upper, seated.groups()[::2]), seated.groups()[1::2], strict=True))
    if len(hands) < len(COMPASS):
        return seated[0]
    return f"N:{' '.join(hands[seat] for seat in COMPASS)}" + "\n" * seated[0].count("\n")


def write_hand(hand: Sequence[Card]) -> str:
    codes = [card.code for card in sorted(hand, key=display_order)]
    return ".".join("".join(code[0] for code in codes if code[1] == suit) for suit in SUITS)
