"""Sets of cards as integers. Card `13 * suit + rank - 2` is the bit of that number."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from cardtable.cards import PACK, Card, Suit
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.runtime.kernels.jit import cpu_has, in_kernels, jitable

Integers = NDArray[np.int64]

CARDS = tuple(sorted(PACK, key=lambda card: (card.suit, card.rank)))
NUMBERS = {card: number for number, card in enumerate(CARDS)}


def to_mask(cards: Iterable[Card]) -> int:
    """The set of these cards, none of which comes twice."""
    return sum(1 << NUMBERS[card] for card in cards)


def to_numbers(mask: int) -> list[int]:
    """The numbers of the cards of a set, lowest first."""
    numbers = []
    while mask:
        numbers.append(lowest(mask))
        mask &= mask - 1
    return numbers


def to_cards(mask: int) -> list[Card]:
    """The cards of a set, lowest number first."""
    return [CARDS[number] for number in to_numbers(mask)]


def to_bits(masks: Integers) -> NDArray[np.uint8]:
    """Sets of cards as 52 zeros and ones each."""
    octets = masks.astype("<i8", copy=False)[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, count=52, bitorder="little")


ALL = to_mask(PACK)
CLUBS, DIAMONDS, HEARTS, SPADES = SUITS = tuple(
    to_mask(card for card in PACK if card.suit == suit) for suit in Suit
)
SPADE_QUEEN = to_mask([QUEEN_OF_SPADES])


count = int.bit_count
"""How many cards a set holds."""


def lowest(mask: int) -> int:
    """The number of the lowest card in a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def highest(mask: int) -> int:
    """The number of the highest card in a set that is not empty."""
    return mask.bit_length() - 1


def nth(mask: int, n: int) -> int:
    """The number of the card that has `n` below it in the set."""
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


@jitable
def suit_of(card: int) -> int:
    """All thirteen cards of this card's suit."""
    return CLUBS << 13 * (card * 5 >> 6)  # For a card's number this is card // 13, but quicker.


# In a kernel, `count`, `lowest`, `highest` and `nth` are one or two machine instructions each.


@in_kernels(count, "int64")
def _count(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return builder.ctpop(*operands)


@in_kernels(lowest, "int64")
def _lowest(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return builder.cttz(*operands, ir.IntType(1)(0))


@in_kernels(highest, "int64")
def _highest(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return builder.sub(ir.IntType(64)(63), builder.ctlz(*operands, ir.IntType(1)(0)))


@in_kernels(nth, "int64", "int64")
def _nth(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    if not cpu_has("bmi2"):
        return context.compile_internal(builder, nth, signature, operands)
    mask, n = operands
    kind = ir.FunctionType(mask.type, [mask.type, mask.type])
    deposit = builder.module.declare_intrinsic("llvm.x86.bmi.pdep.64", fnty=kind)
    card = builder.call(deposit, [builder.shl(mask.type(1), n), mask])
    return _lowest(context, builder, signature, [card])
