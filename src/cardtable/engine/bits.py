"""Sets of cards as integers. Card `13 * suit + rank - 2` is the bit of that number."""

from collections.abc import Callable, Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload

from cardtable.cards import PACK, Card, Suit
from cardtable.hearts import pack
from cardtable.runtime.jit import cpu_has, jitable

CARDS = tuple(sorted(PACK, key=lambda card: (card.suit, card.rank)))
NUMBERS = {card: number for number, card in enumerate(CARDS)}


def to_mask(cards: Iterable[Card]) -> int:
    """The set of these cards, none of which comes twice."""
    return sum(1 << NUMBERS[card] for card in cards)


def to_numbers(mask: int) -> list[int]:
    """The numbers of the cards of a set, lowest first."""
    return [number for number in range(52) if mask >> number & 1]


def to_cards(mask: int) -> list[Card]:
    """The cards of a set, lowest number first."""
    return [CARDS[number] for number in to_numbers(mask)]


ALL = to_mask(PACK)
CLUBS = to_mask(card for card in PACK if card.suit == Suit.CLUBS)
HEARTS = CLUBS << 13 * Suit.HEARTS
QUEEN = to_mask([pack.QUEEN_OF_SPADES])
JACK = to_mask([pack.JACK_OF_DIAMONDS])
HIGH_SPADES = ALL & -QUEEN << 1  # the king and the ace
POINT_CARDS = HEARTS | QUEEN
PACKS = tuple(to_mask(pack.PACKS.get(players, ())) for players in range(6))


def count(mask: int) -> int:
    """How many cards a set holds."""
    return mask.bit_count()


def lowest(mask: int) -> int:
    """The number of the lowest card in a set that is not empty."""
    return (mask & -mask).bit_length() - 1


def nth(mask: int, n: int) -> int:
    """The number of the card that has `n` below it in the set."""
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


@jitable
def suit_of(card: int) -> int:
    """All thirteen cards of this card's suit."""
    return CLUBS << 13 * (card * 5 >> 6)  # For a card's number this is card // 13, but quicker.


# In a kernel, each of the first three is one or two machine instructions.


def _instruction(name: str, *flags: ir.Constant) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
        operands = [*operands, *flags]
        kind = ir.FunctionType(ir.IntType(64), [operand.type for operand in operands])
        return builder.call(builder.module.declare_intrinsic(name, fnty=kind), operands)

    return generate


def _count_bits(context, mask):  # type: ignore[no-untyped-def]
    return types.int64(types.int64), _instruction("llvm.ctpop.i64")


def _trailing_zeros(context, mask):  # type: ignore[no-untyped-def]
    return types.int64(types.int64), _instruction("llvm.cttz.i64", ir.IntType(1)(0))


def _deposit_bits(context, bits, mask):  # type: ignore[no-untyped-def]
    return types.int64(types.int64, types.int64), _instruction("llvm.x86.bmi.pdep.64")


_ctpop, _cttz, _pdep = map(intrinsic, (_count_bits, _trailing_zeros, _deposit_bits))
overload(count, strict=False)(lambda mask: lambda mask: _ctpop(mask))
overload(lowest, strict=False)(lambda mask: lambda mask: _cttz(mask))
overload(nth, strict=False)(
    lambda mask, n: (lambda mask, n: _cttz(_pdep(1 << n, mask))) if cpu_has("bmi2") else nth
)
