"""`Networks.layer` for kernels, so that a whole network runs in one call, inside the CPU's cache.

Numba cannot be talked into keeping a tile of sums in registers, so that one loop is written for
LLVM. It works on words of four bytes, which hold as many inputs as the processor can multiply and
add in one instruction.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from cardtable.engine.bits import Integers
from cardtable.model.features.rows import ONE, Bytes, Floats
from cardtable.model.network import EPSILON, FULL_SCALE, Layer
from cardtable.runtime.kernels.jit import cpu_has, jitable, jitable_with
from cardtable.runtime.kernels.vector import (
    LANES,
    Vector,
    aligned_zeros,
    larger,
    largest,
    load,
    rounded,
    store,
    total,
    whole,
)
from cardtable.runtime.kernels.vector_llvm import call, spread

ROWS, COLUMNS = (8, 32) if cpu_has("avx512bw") else (6, 16)
"""A tile, which takes two registers for each row. A larger one would more often be part empty."""
OPERAND = np.dtype(
    np.int8
    if cpu_has("avx512vnni" if COLUMNS == 32 else "avxvnni")
    else np.int16
    if cpu_has("avx2")
    else np.float32
)
"""The smallest numbers that this processor multiplies quickly. Each of them holds a byte."""
OFFSET = 128 if np.int8 == OPERAND else 0
"""Is added to each input, where the instruction takes them unsigned."""
MOST_INPUTS, MOST_OUTPUTS = 1216, 288
"""The lengths of the rows. As they are fixed, a tile's rows cost no arithmetic to find."""

Words = NDArray[np.int32]
Operands = NDArray[Any]

_GROUP = 4 // OPERAND.itemsize  # inputs in a word
_START, _SCALES, _BIAS, _MATRIX = range(4)  # the rows of a strip
FIRST_ROW, GROUPS, STRIPS, WIDTH = range(4)  # what is listed of a layer


def lay_out(layers: Iterable[Layer]) -> tuple[Words, Integers]:
    """The layers in strips of `COLUMNS` outputs, one below another, and the list of them."""
    rows: list[Words] = []
    listed = []
    for layer in layers:
        strips = _strips(layer)
        listed.append(
            (sum(map(len, rows)), strips.shape[1] - _MATRIX, len(strips), len(layer.matrix))
        )
        rows.append(strips.reshape(-1, COLUMNS))
    words = aligned_zeros((sum(map(len, rows)), COLUMNS), np.int32)
    return np.concatenate(rows, out=words), np.array(listed, np.int64)


def _strips(layer: Layer) -> Words:
    inputs, outputs = layer.matrix.shape
    if inputs + 2 * LANES > MOST_INPUTS or outputs > MOST_OUTPUTS:
        raise ValueError(f"A layer of shape {layer.matrix.shape} needs longer rows.")
    spare = 0, -outputs % COLUMNS
    matrix = np.pad(layer.matrix, [(0, -inputs % _GROUP), spare])
    groups = matrix.astype(OPERAND).reshape(-1, _GROUP, matrix.shape[1]).swapaxes(1, 2).copy()
    heading = (
        -OFFSET * matrix.sum(0).astype(np.int32),
        *(np.pad(each, spare).view(np.int32) for each in (layer.scales, layer.bias)),
    )
    words = np.vstack([*heading, groups.view(np.int32)[..., 0]])
    return words.reshape(len(words), -1, COLUMNS).swapaxes(0, 1)


@jitable
def take_bytes(features: Bytes, size: int, operands: Operands) -> np.float32:
    """Make so many features a layer's inputs, in whole vectors. Return their unit."""
    for at in range((size + LANES - 1) // LANES):
        store(operands, at, whole(load(features, at)) + OFFSET)
    return np.float32(1 / ONE)


@jitable
def take(levels: Floats, width: int, is_normalised: bool, operands: Operands) -> Any:
    """Round `levels`, with zeros after their `width`, to a layer's inputs. Return their unit."""
    vectors, peaks = (width + COLUMNS - 1) // COLUMNS, abs(load(levels, 0, COLUMNS))
    for at in range(1, vectors):
        peaks = larger(peaks, abs(load(levels, at, COLUMNS)))
    peak = largest(peaks) + EPSILON
    if not is_normalised:
        for at in range(vectors):
            _round(levels, at, peak, operands)
        return peak / FULL_SCALE
    squares = whole(peaks) * 0
    for at in range(vectors):
        inputs = _round(levels, at, peak, operands)
        squares = squares + inputs * inputs
    return np.float32(1) / np.sqrt(np.float32(total(squares)) / np.float32(width) + EPSILON)


@jitable
def _round(levels: Floats, at: int, peak: Any, operands: Operands) -> Vector:
    inputs = rounded(load(levels, at, COLUMNS) * (FULL_SCALE / peak))
    store(operands, at, inputs + OFFSET)
    return inputs


@jitable_with()
def apply(
    words: Words,
    layer: Integers,
    operands: Operands,
    units: Floats,
    rows: int,
    outputs: Floats,
    adds: bool,
) -> None:
    """Write the layer's image of so many rows in `outputs`, or add it there.

    Nothing checks that the rows have their fixed lengths, or reach to the end of the last tile.
    """
    size = _MATRIX + layer[GROUPS]
    for at in range(layer[STRIPS]):
        first = layer[FIRST_ROW] + at * size
        for row in range(0, rows, ROWS):
            tile = outputs[row, at * COLUMNS :]
            _tile(words[first : first + size], operands[row], units[row:], tile, adds)


def _multiply_add(builder: Any, inputs: Any, weights: Any, sums: Any) -> Any:
    """Add to each lane of `sums` the products of the numbers in its two words."""
    bits = 32 * sums.type.count
    if np.int8 == OPERAND:
        return call(builder, f"llvm.x86.avx512.vpdpbusd.{bits}", sums.type, sums, inputs, weights)
    if np.int16 == OPERAND:
        pairs = ir.VectorType(ir.IntType(16), bits // 16)
        name = "llvm.x86.avx512.pmaddw.d.512" if bits == 512 else "llvm.x86.avx2.pmadd.wd"
        both = (builder.bitcast(each, pairs) for each in (inputs, weights))
        return builder.add(sums, call(builder, name, sums.type, *both))
    product = builder.fmul(
        *(builder.bitcast(it, sums.type) for it in (inputs, weights)), flags=["contract"]
    )
    return builder.fadd(sums, product, flags=["contract"])


def _generate_tile(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """Keep two vectors of sums for each row. Add to them each word of inputs times its weights."""
    strip, operands, units, outputs = (
        context.make_array(kind)(context, builder, each)
        for kind, each in zip(signature.args[:-1], arguments, strict=False)
    )
    lanes, index = COLUMNS // 2, cgutils.intp_t
    words, floats = ir.VectorType(cgutils.int32_t, lanes), ir.VectorType(ir.FloatType(), lanes)
    summed = floats if np.float32 == OPERAND else words

    def address(array: Any, kind: Any, *steps: Any) -> Any:
        place = builder.bitcast(array.data, kind.as_pointer())
        for step in steps:
            place = builder.gep(place, [index(step) if isinstance(step, int) else step])
        return place

    def read(array: Any, kind: Any, *steps: Any) -> Any:
        return builder.load(address(array, kind, *steps), align=4)

    starts = [read(strip, summed, 2 * _START + half) for half in range(2)]
    sums = [[cgutils.alloca_once_value(builder, each) for each in starts] for _ in range(ROWS)]
    groups = builder.sub(builder.extract_value(strip.shape, 0), index(_MATRIX))
    with cgutils.for_range(builder, groups) as loop:
        at = loop.index
        weights = [read(strip, words, 2 * _MATRIX + half, at, at) for half in range(2)]
        for row in range(ROWS):
            word = read(operands, cgutils.int32_t, row * MOST_INPUTS // _GROUP, at)
            inputs = spread(builder, word, lanes)
            for place, each in zip(sums[row], weights, strict=True):
                builder.store(_multiply_add(builder, inputs, each, builder.load(place)), place)
    for row, half in np.ndindex(ROWS, 2):
        image = builder.load(sums[row][half])
        image = image if summed is floats else builder.sitofp(image, floats)
        image = builder.fmul(image, read(strip, floats, 2 * _SCALES + half))
        image = builder.fmul(image, spread(builder, read(units, ir.FloatType(), row), lanes))
        image = builder.fadd(image, read(strip, floats, 2 * _BIAS + half))
        place = address(outputs, floats, row * MOST_OUTPUTS // lanes + half)
        added = builder.fadd(builder.load(place, align=4), image)
        builder.store(builder.select(arguments[-1], added, image), place, align=4)


@intrinsic
def _tile(context, strip, operands, units, outputs, adds):  # type: ignore[no-untyped-def]
    return types.void(strip, operands, units, outputs, types.boolean), _generate_tile
