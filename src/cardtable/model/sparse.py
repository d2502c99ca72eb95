"""A tower's first layer, for kernels. Four in five of its inputs are zero, and cost nothing.

As in `dense.py`, the loop that keeps its sums in registers is written for LLVM.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cardtable.engine.bits import Integers, lowest
from cardtable.model.dense import COLUMNS, multiply_add
from cardtable.model.features.rows import ONE, Bytes, Floats
from cardtable.model.network import Layer
from cardtable.runtime.kernels.jit import jitable, jitable_with

STRIP = 4 * COLUMNS  # outputs that are summed together


def to_sparse(layer: Layer) -> Layer:
    """Lay out `layer` for `apply_sparse`, its outputs filled out with zeros to whole strips."""
    spare = 0, -len(layer.bias) % STRIP
    return Layer(np.pad(layer.matrix, [(0, 0), spare]), np.pad(layer.bias, spare))


@jitable_with()
def apply_sparse(
    layer: Layer, planes: Integers, features: Bytes, used: Integers, outputs: Floats
) -> None:
    """Write the layer's image of one position. `used` is room for a number for each input."""
    size = _gather(planes, features, used)
    for column in range(0, len(layer.bias), STRIP):
        _strip(layer.matrix[:, column:], layer.bias[column:], used[:size], outputs[column:])


@jitable
def _gather(planes: Integers, features: Bytes, used: Integers) -> int:
    """List each input that is not zero, its index above its byte, and say how many they are."""
    size = 0
    for plane in range(len(planes)):
        cards = planes[plane]
        while cards:
            used[np.uint64(size)] = 52 * plane + lowest(cards) << 8 | ONE
            cards, size = cards & cards - 1, size + 1
    for at in range(len(features)):
        used[np.uint64(size)] = 52 * len(planes) + at << 8 | features[at] & 255
        size += features[at] != 0
    return size


def _generate_strip(context: Any, builder: Any, signature: Any, operands: Any) -> None:
    matrix, bias, used, outputs = (
        context.make_array(kind)(context, builder, operand)
        for kind, operand in zip(signature.args, operands, strict=True)
    )
    pointer, real = ir.VectorType(ir.FloatType(), STRIP).as_pointer(), ir.FloatType()
    biases = builder.load(builder.bitcast(bias.data, pointer), align=4)
    total = cgutils.alloca_once_value(builder, biases)
    with cgutils.for_range(builder, builder.extract_value(used.shape, 0)) as loop:
        entry = builder.load(builder.gep(used.data, [loop.index]))
        row, byte = builder.lshr(entry, entry.type(8)), builder.trunc(entry, ir.IntType(8))
        offset = builder.mul(row, builder.extract_value(matrix.strides, 0))
        weights = builder.load(cgutils.pointer_add(builder, matrix.data, offset, pointer), align=4)
        multiply_add(
            builder, builder.fmul(builder.sitofp(byte, real), real(1 / ONE)), weights, total
        )
    builder.store(builder.load(total), builder.bitcast(outputs.data, pointer), align=4)


@intrinsic
def _strip(context, matrix, bias, used, outputs):  # type: ignore[no-untyped-def]
    return types.void(matrix, bias, used, outputs), _generate_strip
