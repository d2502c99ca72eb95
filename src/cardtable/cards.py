"""One playing card."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, total_ordering
from numbers import Integral
from operator import attrgetter
from random import Random
from typing import cast

from cardtable import spelling
from cardtable.errors import InvalidCard, quote
from cardtable.runtime.arguments import WrongType


class Suit(IntEnum):
    """The four suits, as the integers 0 to 3. They print as their names."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    def __str__(self) -> str:
        return suit_name(self)

    def __format__(self, spec: str) -> str:
        """The name, unless `spec` asks for a number, as "d" does."""
        return format(int(self) if spec[-1:].isalpha() and spec[-1] != "s" else str(self), spec)


def suit_name(n: int) -> str:
    """The name of suit `n`, such as "Spades", or "??" if there is none."""
    return spelling.SUIT_NAMES[n] if _is_between(n, 0, 3) else "??"


def value_name(n: int) -> str:
    """The name of value `n`, such as "Queen" or "10", or "??" if there is none."""
    return spelling.VALUE_NAMES[n - 1] if _is_between(n, 1, 13) else "??"


def _is_between(n: object, low: int, high: int) -> bool:
    is_whole = isinstance(n, int | Integral) and not isinstance(n, bool)  # `int` is the quicker.
    return is_whole and low <= cast(int, n) <= high


@total_ordering
@dataclass(frozen=True, init=False, repr=False, eq=False)
class Card:
    """An immutable card. `value` is 1 for the ace, 2 to 10, then 11 jack, 12 queen, 13 king.

    Cards are ordered by rank, with the ace highest, and then by suit.

    >>> Card(Suit.SPADES, 12) == Card.parse("queen of spades")
    True
    """

    suit: Suit
    value: int

    def __init__(self, suit: int, value: int) -> None:
        if not _is_between(suit, 0, 3):
            raise InvalidCard(f"a suit is 0 (clubs) to 3 (spades), not {quote(suit)}")
        if not _is_between(value, 1, 13):
            raise InvalidCard(f"a value is 1 (ace) to 13 (king), not {quote(value)}")
        object.__setattr__(self, "suit", Suit(suit))
        object.__setattr__(self, "value", int(value))

    @classmethod
    def random(cls, rng: Random | None = None) -> Card:
        """Any of the 52 cards, each equally likely."""
        return generator(rng).choice(PACK)

    @classmethod
    def parse(cls, text: str) -> Card:
        """The card that `text` names: "QS", "sq", "q♠", "Spade Queen", "queen of spades"."""
        if isinstance(text, str) and text in _BY_CODE:
            return _BY_CODE[text]
        cards = parse_cards(text)
        if len(cards) != 1:
            raise spelling.not_a_card(text)
        return cards[0]

    @cached_property
    def rank(self) -> int:
        """The value with the ace highest: 2 to 14."""
        return 14 if self.value == 1 else self.value

    @property
    def suit_name(self) -> str:
        """The suit in words, such as "Spades"."""
        return spelling.SUIT_NAMES[self.suit]

    @property
    def value_name(self) -> str:
        """The value in words, such as "Queen" or "10"."""
        return spelling.VALUE_NAMES[self.value - 1]

    @cached_property
    def code(self) -> str:
        """Two letters, such as "QS". The ten is "T"."""
        return spelling.VALUE_CODES[self.value - 1] + spelling.SUIT_CODES[self.suit]

    def clone(self) -> Card:
        """An equal card."""
        return Card(self.suit, self.value)

    def compare_value(self, other: Card) -> bool:
        """Whether this card's `value` is the greater number. The ace is lowest here."""
        return self.value > other.value

    def compare_to(self, other: Card) -> int:
        """-1, 0 or 1 as this card ranks below, with or above `other`. Suits play no part."""
        return (self.rank > other.rank) - (self.rank < other.rank)

    @cached_property
    def _order(self) -> int:
        return len(Suit) * self.rank + self.suit

    @cached_property
    def _place(self) -> int:
        return -13 * self.suit - self.rank

    def __eq__(self, other: object) -> bool:  # The dataclass's own would build two tuples.
        if not isinstance(other, Card):
            return NotImplemented
        return self.value == other.value and self.suit == other.suit

    def __hash__(self) -> int:
        return 4 * self.value + self.suit

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return self._order < other._order

    def __gt__(self, other: Card) -> bool:  # For `max`, which a derived one would slow threefold.
        if not isinstance(other, Card):
            return NotImplemented
        return self._order > other._order

    def __str__(self) -> str:
        return f"{self.value_name} of {self.suit_name}"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card(Suit.{self.suit.name}, {self.value})"

    def _repr_html_(self) -> str:
        colour = "#c4161c" if self.suit in (Suit.DIAMONDS, Suit.HEARTS) else "#111"
        return (
            f'<span title="{self}" style="display:inline-block;width:2.4em;margin:2px;'
            "padding:1em 0;border:1px solid #999;border-radius:.35em;background:#fff;"
            f'text-align:center;font-weight:bold;color:{colour}">{short_name(self)}</span>'
        )


PACK = tuple(Card(suit, value) for suit in Suit for value in range(1, 14))
"""The 52 cards in a new deck's order: clubs ace to king, then diamonds, hearts, spades."""
_BY_CODE = {card.code: card for card in PACK}


def generator(rng: Random | None) -> Random:
    """`rng`, or a new generator if there is none. A seed in its place is refused."""
    if rng is not None and not hasattr(rng, "shuffle"):
        raise WrongType(f"rng must be a generator, such as random.Random(1), not {quote(rng)}")
    return rng or Random()


def parse_cards(text: str) -> list[Card]:
    """The cards in `text`, in any spelling of `Card.parse`, with or without separators.

    A hand may also be written by suits: "♠AKQ2 ♥T94 ♦J3 ♣8765", or "AKQ2.T94.J3.8765".
    """
    if not isinstance(text, str):
        raise spelling.not_a_card(text)
    return [PACK[13 * suit + value - 1] for suit, value in spelling.read_cards(text)]


def short_name(card: Card) -> str:
    """The card as its corner shows it: "Q♠", "10♥"."""
    return card.code[0].replace("T", "10") + spelling.SUIT_SYMBOLS[card.suit]


display_order: Callable[[Card], int] = attrgetter("_place")
"""A key that sorts spades, hearts, diamonds, clubs, with high cards first."""
