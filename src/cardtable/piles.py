"""Piles of cards: the deck, and a hand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from numbers import Integral
from random import Random
from typing import Any, Self, overload

from cardtable.cards import PACK, Card, display_order, generator, parse_cards
from cardtable.errors import BadInput, InvalidCard, OutOfCards, quote
from cardtable.runtime.arguments import WrongType, check_type


def _checked(card: object) -> Card:
    if not isinstance(card, Card):
        raise InvalidCard(f"{quote(card)} is not a Card; Card.parse reads one from text")
    return card


def _meant(card: Any) -> Any:
    """Text is never in a pile, so whoever looks for it means the card that it names."""
    return Card.parse(card) if isinstance(card, str) else card


class Cards(tuple[Card, ...]):
    """A tuple in which `"QS" in cards` looks for the card."""

    __slots__ = ()

    def __contains__(self, card: object) -> bool:
        return tuple.__contains__(self, _meant(card))


class _Pile(Sequence[Card]):
    """Cards in order, top first."""

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        if isinstance(cards, str) and cards:
            raise InvalidCard(f"{quote(cards)} is not a list of Cards; Hand.parse reads text")
        if isinstance(cards, Card | Integral | None):
            raise WrongType(f"cards must be a list of Cards, not {quote(cards)}")
        self._cards = [_checked(card) for card in cards]

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Card | Self:
        return type(self)(self._cards[index]) if isinstance(index, slice) else self._cards[index]

    def __setitem__(self, index: int, card: Card) -> None:
        self._cards[index] = _checked(card)

    def __contains__(self, card: object) -> bool:
        return _meant(card) in self._cards

    def index(self, card: Card | str, start: int = 0, stop: int | None = None) -> int:
        """Where `card` first is, from the top."""
        return super().index(_meant(card), start, len(self) if stop is None else stop)

    def count(self, card: Card | str) -> int:
        """How many times it holds `card`."""
        return self._cards.count(_meant(card))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._cards == other._cards

    def __str__(self) -> str:
        return "\n".join(map(str, self._cards))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._cards!r})"

    def _repr_html_(self) -> str:
        return "".join(card._repr_html_() for card in self._cards)

    def __copy__(self) -> Self:
        return self.clone()

    def clone(self) -> Self:
        """An independent copy."""
        twin = type(self)(())
        vars(twin).update(vars(self), _cards=self._cards.copy())
        return twin


class Hand(_Pile):
    """An ordered pile: cards join at the bottom and leave from the top."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """The cards that `text` names, top first, in any spelling of `Card.parse`.

        >>> Hand.parse("qs, ace of hearts") == Hand.parse("Q♠A♥")
        True
        """
        return cls(parse_cards(text))

    @property
    def size(self) -> int:
        """How many cards it holds."""
        return len(self)

    @property
    def is_empty(self) -> bool:
        """Whether it holds no card."""
        return not self._cards

    def add_card(self, card: Card) -> None:
        """Put `card` at the bottom."""
        self._cards.append(_checked(card))

    def get_next(self) -> Card:
        """Take the top card off."""
        if self.is_empty:
            raise OutOfCards("the hand is empty")
        return self._cards.pop(0)

    def remove(self, card: Card | str) -> None:
        """Take `card` out, or raise `ValueError` if it is not there."""
        if card not in self:
            raise BadInput(f"the hand does not hold the {_meant(card)}")
        self._cards.remove(_meant(card))

    def sort(self) -> None:
        """Arrange for display: spades, hearts, diamonds, clubs, with high cards first."""
        self._cards.sort(key=display_order)


class Deck(_Pile):
    """The cards still to be dealt: a full pack in order, unless `cards` gives others."""

    def __init__(self, cards: Iterable[Card] = PACK) -> None:
        super().__init__(cards)
        self._full_size = len(self)

    @property
    def top(self) -> int:
        """How many cards have been dealt."""
        return self._full_size - len(self)

    @property
    def deck_size(self) -> int:
        """How many cards remain."""
        return len(self)

    def shuffle(self, rng: Random | None = None) -> None:
        """Shuffle the remaining cards. Dealt cards stay out."""
        generator(rng).shuffle(self._cards)

    def deal_card(self) -> Card:
        """Deal the next card."""
        return self.deal(1)[0]

    def deal(self, n: int) -> Hand:
        """Deal the next `n` cards, or none if fewer remain."""
        check_type("n, the number of cards,", n, Integral, "a whole number")
        if n < 0:
            raise BadInput(f"cannot deal {n} cards")
        if n > len(self):
            raise OutOfCards(f"cannot deal {n}: the deck has {len(self)} left")
        hand = Hand(self._cards[:n])
        del self._cards[:n]
        return hand

    def deal_hands(self, players: int, cards: int | None = None) -> list[Hand]:
        """Deal one card at a time in turn: `cards` each, or else the whole deck."""
        check_type("players", players, Integral, "a whole number")
        check_type("cards", cards, Integral | None, "a whole number")
        if players < 1:
            raise BadInput(f"cannot deal to {players} players")
        dealt = self.deal(len(self) if cards is None else players * cards)
        return [dealt[seat::players] for seat in range(players)]


def parse_hands(text: str) -> list[Hand]:
    """The hands in text such as "AS 2C / KD 3H", where no card may come twice."""
    hands = [Hand.parse(part) for part in text.split("/")]
    check_no_repeats(card for hand in hands for card in hand)
    return hands


def check_no_repeats(cards: Iterable[Card]) -> None:
    """Refuse cards that could not have come from one pack."""
    for card, count in Counter(cards).items():
        if count > 1:
            raise BadInput(f"the {card} ({card.code}) appears more than once")
