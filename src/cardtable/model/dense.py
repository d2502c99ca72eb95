"""A dense layer for kernels, so that a whole network runs in one call, inside the CPU's cache.

Numba cannot be talked into keeping a tile of sums in registers, so that one loop is written for
LLVM, which fits its vectors to whatever CPU this is.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cardtable.model.features.rows import Floats
from cardtable.model.network import Layer
from cardtable.runtime.kernels.jit import cpu_has, jitable_with

ROWS, COLUMNS = (12, 32) if cpu_has("avx512f") else (6, 16)
"""The largest tile that fits in the registers."""
WIDEST = 272
"""The length of every row of inputs. As it is fixed, a tile's rows cost no arithmetic to find."""


class Dense(NamedTuple):
    """A `Layer` whose matrix is cut into strips of `COLUMNS`, the last filled out with zeros."""

    strips: Floats
    bias: Floats
    inputs: int


def to_dense(layer: Layer) -> Dense:
    """Lay out `layer` for `apply`."""
    if max(layer.matrix.shape) + COLUMNS > WIDEST:
        raise ValueError(f"A layer of shape {layer.matrix.shape} needs a larger WIDEST.")
    spare = 0, -len(layer.bias) % COLUMNS
    matrix, bias = np.pad(layer.matrix, [(0, 0), spare]), np.pad(layer.bias, spare)
    strips = matrix.reshape(len(matrix), len(bias) // COLUMNS, COLUMNS).swapaxes(0, 1)
    return Dense(np.ascontiguousarray(strips), bias, len(layer.matrix))


@jitable_with()
def apply(layer: Dense, inputs: Floats, outputs: Floats, start: int, rows: int, adds: bool) -> None:
    """Write the layer's image of `rows` inputs in `outputs` from row `start` on, or add it there.

    Nothing checks that `inputs` is `WIDEST` wide, or that both reach to the end of the last tile.
    """
    for strip in range(len(layer.strips)):
        for row in range(0, rows, ROWS):
            column = strip * COLUMNS
            tile = outputs[start + row :, column:]
            _tile(layer.strips[strip], layer.bias[column:], inputs[row:], tile, adds)


@jitable_with(fastmath={"reassoc", "contract"})
def dot(left: Floats, right: Floats, width: int) -> np.float32:
    """The sum of the first `width` products, in whichever order is quickest."""
    total = np.float32(0)
    for at in range(width):
        total += left[at] * right[at]
    return total


def multiply_add(builder: Any, value: Any, weights: Any, total: Any) -> None:
    """Generate the code that adds `value` times a vector of `weights` to the one at `total`."""
    zeros, first_lane = weights.type(None), ir.VectorType(ir.IntType(32), weights.type.count)(None)
    spread = builder.insert_element(zeros, value, cgutils.intp_t(0))
    spread = builder.shuffle_vector(spread, zeros, first_lane)
    product = builder.fmul(spread, weights, flags=["contract"])
    builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)


def _generate_tile(context: Any, builder: Any, signature: Any, operands: Any) -> None:
    """Keep a vector of sums for each row. For each input, add its value times its weights."""
    *kinds, _ = signature.args
    strip, bias, inputs, outputs = (
        context.make_array(kind)(context, builder, operand)
        for kind, operand in zip(kinds, operands, strict=False)
    )
    vector, index = ir.VectorType(ir.FloatType(), COLUMNS), cgutils.intp_t
    zeros = vector(None)

    def vector_at(array: Any, row: Any) -> Any:
        offset = builder.mul(row, builder.extract_value(array.strides, 0))
        return cgutils.pointer_add(builder, array.data, offset, vector.as_pointer())

    places = [vector_at(outputs, index(row)) for row in range(ROWS)]
    biases = builder.load(vector_at(bias, index(0)), align=4)
    earlier = [builder.select(operands[-1], builder.load(at, align=4), zeros) for at in places]
    sums = [cgutils.alloca_once_value(builder, builder.fadd(each, biases)) for each in earlier]
    sources = [builder.gep(inputs.data, [index(row * WIDEST)]) for row in range(ROWS)]
    with cgutils.for_range(builder, builder.extract_value(strip.shape, 0)) as loop:
        weights = builder.load(vector_at(strip, loop.index), align=4)
        for source, total in zip(sources, sums, strict=True):
            multiply_add(builder, builder.load(builder.gep(source, [loop.index])), weights, total)
    for place, total in zip(places, sums, strict=True):
        builder.store(builder.load(total), place, align=4)


@intrinsic
def _tile(context, strip, bias, inputs, outputs, adds):  # type: ignore[no-untyped-def]
    return types.void(strip, bias, inputs, outputs, types.boolean), _generate_tile
