"""Named features as rows of numbers.

A feature is a byte that counts sixteenths, and a flag is 0 or `ONE`. A plane is a set of cards,
which a network reads as 52 inputs.

Flags are joined with `&`, since Numba cannot compile a branch inside a call with many keywords.
"""

from collections.abc import Iterable
from functools import cache
from operator import mul
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.engine.bits import CARDS, Integers, to_bits
from cardtable.engine.state import SEATS
from cardtable.runtime.kernels.jit import in_kernels

ONE = 16
SEAT_NAMES = tuple(f"seat{step}" for step in range(SEATS))
"""Clockwise from the seat that is looking."""
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

Bytes = NDArray[np.int8]
Floats = NDArray[np.float32]
Row = Any  # a list from Python, a contiguous array in a kernel


class Inputs(NamedTuple):
    """A batch of positions, a row each."""

    planes: Integers
    features: Bytes

    def flatten(self) -> Floats:
        """One row of floats for each position: 52 for each plane, then the features."""
        bits = to_bits(self.planes).reshape(len(self.planes), 52 * self.planes.shape[1])
        return np.concatenate([bits, self.features * np.float32(1 / ONE)], axis=1, dtype=np.float32)


def names(*groups: Any) -> tuple[str, ...]:
    """The names of the features of these groups, in order."""
    return tuple(name for group in groups for name in group._fields)


def for_each(owners: Iterable[str], features: Iterable[str]) -> tuple[str, ...]:
    """The names of features that are repeated for each of `owners`."""
    return tuple(f"{owner}.{name}" for owner in owners for name in features)


def plane_inputs(planes: Iterable[str]) -> tuple[str, ...]:
    """The names of the inputs that these planes give."""
    return for_each(planes, [card.code for card in CARDS])


def write(row: Row, at: int, group: tuple[int, ...]) -> int:
    """Put a group of features in `row` from `at` on, and return where the next would go."""
    row[at : at + len(group)] = map(mul, group, _scales(type(group)))
    return at + len(group)


@cache
def _scales(kind: type) -> tuple[int, ...]:
    return tuple(ONE if each is bool else 1 for each in kind.__annotations__.values())


@in_kernels(write, "Array", "int64", "BaseNamedTuple")
def _write(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    """A store for each feature. Numba's own loop would be compiled again for each group."""
    (array, _, kinds), (row, at, group) = signature.args, operands
    start = builder.gep(context.make_array(array)(context, builder, row).data, [at])
    for offset, scale in enumerate(_scales(kinds.instance_class)):
        feature = builder.extract_value(group, offset)
        feature = context.cast(builder, feature, kinds[offset], array.dtype)
        place = builder.gep(start, [at.type(offset)])
        builder.store(builder.mul(feature, feature.type(scale)), place)
    return builder.add(at, at.type(len(kinds)))
