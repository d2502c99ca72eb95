"""Vectors of numbers, with NumPy's operators. From Python a vector is a NumPy array.

In a kernel it is LLVM's generic vector, which compiles to whatever the processor has: AVX-512,
AVX2, NEON or plain instructions. `vector_llvm.py` has that side, and the two agree to the bit.
A number beside a vector stands for itself in every lane. A comparison gives a mask.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

LANES = 64
CACHE_LINE = 64

Vector: TypeAlias = Any
Rows = NDArray[Any]
"""A contiguous array, taken as one vector after another."""


def aligned_zeros(shape: tuple[int, ...], kind: DTypeLike) -> Rows:
    """Zeros that start at a cache line, so that no vector straddles two."""
    size = int(np.prod(shape)) * np.dtype(kind).itemsize
    memory = np.zeros(size + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + size].view(kind).reshape(shape)


def new_rows(*shape: int) -> Rows:
    """An array of this shape of vectors, whose bytes are zero."""
    return aligned_zeros((*shape, LANES), np.uint8)


def load(rows: Rows, row: int, lanes: int = LANES) -> Vector:
    """One of the vectors of `rows`. In a kernel, `lanes` must be a constant."""
    return rows.reshape(-1, lanes)[row].copy()


def store(rows: Rows, row: int, vector: Vector) -> None:
    """Replace one of the vectors of `rows`. The numbers are converted to its kind."""
    rows.reshape(-1, len(vector) if isinstance(vector, np.ndarray) else LANES)[row] = vector


def where(mask: Vector, chosen: Vector, otherwise: Vector) -> Vector:
    """`chosen` in the lanes of `mask`, and `otherwise` in the rest. Two numbers give bytes."""
    return np.where(mask, chosen, otherwise)


def bits(mask: Vector) -> int:
    """An integer with a bit set for each lane of `mask`."""
    return int(np.packbits(mask, bitorder="little").view("<i8")[0])


def lanes_of(bits: int) -> Vector:
    """The opposite of `bits`."""
    return np.unpackbits(np.array([bits], "<i8").view(np.uint8), bitorder="little").view(bool)


def permute(vector: Vector, order: NDArray[np.int64]) -> Vector:
    """`vector[order]`. In a kernel that is quick if `order` is a constant."""
    return vector[order]


def whole(vector: Vector, kind: type[np.integer[Any]] = np.int32) -> Vector:
    """The whole parts, as numbers of this kind."""
    return vector.astype(kind)


def rounded(vector: Vector) -> Vector:
    """The nearest whole numbers, of 32 bits."""
    return np.rint(vector).astype(np.int32)


def larger(one: Vector, other: Vector) -> Vector:
    """The larger in each lane."""
    return np.maximum(one, other)


def largest(vector: Vector) -> Any:
    """The largest of the lanes."""
    return vector.max()


def total(vector: Vector) -> int:
    """The sum of whole numbers. That of others would depend on their order."""
    return int(vector.sum())
