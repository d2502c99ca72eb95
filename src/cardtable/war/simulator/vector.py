"""Vectors for kernels, with NumPy's operators: of 64 unsigned bytes, or of 16 wider integers.

They are LLVM's generic vectors, so they compile to whatever the processor has: AVX-512, AVX2, NEON
or plain instructions. An integer beside a vector stands for itself in every lane.
A comparison of bytes gives a mask, which `&`, `|`, `where` and `bits` take.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

LANES, WIDE_LANES = 64, 16

Vector: TypeAlias = Any
Rows = NDArray[np.uint8]
"""An array whose last axis is the lanes, so that each row is a vector."""

_ARITHMETIC = {
    operator.add: "add",
    operator.sub: "sub",
    operator.mul: "mul",
    operator.and_: "and_",
    operator.or_: "or_",
    operator.lshift: "shl",
    operator.rshift: "lshr",
}
_COMPARISONS = {operator.eq: "==", operator.gt: ">", operator.le: "<="}
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic


def new_rows(*shape: int) -> Rows:
    """Rows of zeros, each in a cache line of its own."""
    memory = np.zeros((np.prod(shape) + 1) * LANES, np.uint8)
    start = -memory.ctypes.data % LANES
    return memory[start : start - LANES].reshape(*shape, LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: int, width: int) -> None:
        super().__init__(f"Vector{lanes}x{width}")
        self.lanes, self.llvm = lanes, _llvm(lanes, width)


def _llvm(lanes: int, width: int) -> Any:
    return ir.VectorType(ir.IntType(width), lanes)


_BYTES, _MASK = _VectorType(LANES, 8), _VectorType(LANES, 1)
_SHORTS, _WORDS = _VectorType(WIDE_LANES, 16), _VectorType(WIDE_LANES, 64)
_VECTOR_OF = {types.uint8: _BYTES, types.uint16: _SHORTS, types.uint64: _WORDS}
register_model(_VectorType)(lambda dmm, kind: models.PrimitiveModel(dmm, kind, kind.llvm))


def _spread(builder: Any, value: Any, kind: _VectorType = _BYTES) -> Any:
    """A vector as it is, and an integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    element = builder.trunc(value, kind.llvm.element)
    first = builder.insert_element(kind.llvm(None), element, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _llvm(kind.lanes, 32)(None))


def _define(function: Any) -> None:
    def vector_among(*sides: Any) -> Any:
        return next((side for side in sides if isinstance(side, _VectorType)), None)

    def result(left: Any, right: Any) -> Any:
        kind = vector_among(left, right)
        return _MASK if kind and function in _COMPARISONS else kind

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = vector_among(*signature.args)
        left, right = (_spread(builder, argument, kind) for argument in arguments)
        if function in _COMPARISONS:
            return builder.icmp_unsigned(_COMPARISONS[function], left, right)
        return getattr(builder, _ARITHMETIC[function])(left, right)

    type_callable(function)(lambda context: result)
    lower_builtin(function, _VectorType, types.Any)(emit)
    lower_builtin(function, types.Integer, _VectorType)(emit)


for _function in (*_ARITHMETIC, *_COMPARISONS):
    _define(_function)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    pointer = _VECTOR_OF[signature.args[0].dtype].llvm.as_pointer()
    if signature.args[0].ndim == 1:
        return builder.bitcast(builder.gep(rows.data, [arguments[1]]), pointer)
    return builder.gep(builder.bitcast(rows.data, pointer), [arguments[1]])


@_intrinsic
def load(typing: Any, rows: Any, row: Any) -> Any:
    """`rows[row]`, as a vector."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=1)

    return _VECTOR_OF[rows.dtype](rows, types.intp), emit


@_intrinsic
def store(typing: Any, rows: Any, row: Any, vector: Any) -> Any:
    """`rows[row] = vector`. In a flat array, `row` is where the vector starts."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature, arguments)
        builder.store(_spread(builder, arguments[2]), address, align=1)

    return types.none(rows, types.intp, vector), emit


@_intrinsic
def where(typing: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` in the lanes of `mask`, and `otherwise` in the rest."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(*(_spread(builder, argument) for argument in arguments))

    return _BYTES(mask, chosen, otherwise), emit


@_intrinsic
def shorts(typing: Any, words: Any) -> Any:
    """The low 16 bits of each of the `words`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.trunc(arguments[0], _SHORTS.llvm)

    return _SHORTS(words), emit


@_intrinsic
def previous(typing: Any, vector: Any) -> Any:
    """In each lane, what is in the one before. The first gets 0."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        order = _llvm(vector.lanes, 32)([vector.lanes, *range(vector.lanes - 1)])
        return builder.shuffle_vector(arguments[0], vector.llvm(None), order)

    return vector(vector), emit


@_intrinsic
def bits(typing: Any, mask: Any) -> Any:
    """An integer with a bit set for each lane of `mask`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = arguments[0]
        if np.little_endian:
            return builder.bitcast(lanes, ir.IntType(LANES))
        return builder.bitreverse(builder.bitcast(lanes, ir.IntType(LANES)))

    return types.int64(mask), emit
