"""The vectors of `vector.py` for Numba: their type, and the LLVM code for each operation."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from cardtable.runtime.kernels import vector

Generator = Callable[..., Any]

_ARITHMETIC = {  # LLVM's instruction for whole numbers, and for floats.
    operator.add: ("add", "fadd"),
    operator.sub: ("sub", "fsub"),
    operator.mul: ("mul", "fmul"),
    operator.truediv: (None, "fdiv"),
    operator.and_: ("and_", None),
    operator.or_: ("or_", None),
    operator.lshift: ("shl", None),
    operator.rshift: ("lshr", None),
}
_COMPARISONS = {operator.eq: "==", operator.gt: ">", operator.le: "<="}


class VectorType(types.Type):  # type: ignore[misc]
    """So many `lanes` of one type of `number`."""

    def __init__(self, number: Any, lanes: int = vector.LANES) -> None:
        super().__init__(f"Vector{lanes}x{number}")
        self.number, self.lanes = number, lanes
        self.is_float = isinstance(number, types.Float)
        bits = 1 if number == types.boolean else number.bitwidth
        self.llvm = ir.VectorType(ir.FloatType() if self.is_float else ir.IntType(bits), lanes)


register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.llvm))


def spread(builder: Any, value: Any, lanes: int) -> Any:
    """A vector with `value` in every lane."""
    first = builder.insert_element(ir.VectorType(value.type, lanes)(None), value, _index(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, lanes)(None))


def call(builder: Any, intrinsic: str, result: Any, *operands: Any) -> Any:
    """Call one of LLVM's intrinsics."""
    kind = ir.FunctionType(result, [each.type for each in operands])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, intrinsic), operands)


class _Code:
    """One use of an operation, whose code is being written."""

    def __init__(self, context: Any, builder: Any, signature: Any, operands: Any) -> None:
        self.context, self.builder, self.operands = context, builder, operands
        self.kinds, self.result = signature.args, signature.return_type

    def vector(self, at: int, kind: VectorType) -> Any:
        """An operand, spread or converted so as to be a vector of this kind."""
        value, own, builder = self.operands[at], self.kinds[at], self.builder
        if not isinstance(own, VectorType):
            return spread(builder, self.context.cast(builder, value, own, kind.number), kind.lanes)
        if own.llvm == kind.llvm:
            return value
        if kind.is_float:
            return builder.sitofp(value, kind.llvm)
        if own.is_float:
            return builder.fptosi(value, kind.llvm)
        if own.number.bitwidth > kind.number.bitwidth:
            return builder.trunc(value, kind.llvm)
        return (builder.sext if own.number.signed else builder.zext)(value, kind.llvm)

    def address(self, at: int, kind: Any, row: Any) -> Any:
        """Where an operand that is an array has this row, if each is of this LLVM type."""
        rows = self.context.make_array(self.kinds[at])(
            self.context, self.builder, self.operands[at]
        )
        return self.builder.gep(self.builder.bitcast(rows.data, kind.as_pointer()), [row])

    def row(self, kind: VectorType) -> Any:
        """The address that the first two operands name."""
        row = self.context.cast(self.builder, self.operands[1], self.kinds[1], types.intp)
        return self.address(0, kind.llvm, row)

    def compare(self, how: str, kind: VectorType) -> Any:
        """The first two operands, lane by lane."""
        builder = self.builder
        whole = builder.icmp_signed if getattr(kind.number, "signed", 0) else builder.icmp_unsigned
        compare = builder.fcmp_ordered if kind.is_float else whole
        return compare(how, self.vector(0, kind), self.vector(1, kind))


def _operation(function: Any, result: Callable[..., Any]) -> Callable[[Generator], Generator]:
    """Decorate the generator of the code for `function`. `result` gives its type, or `None`."""

    def define(generator: Generator) -> Generator:
        def lower(*arguments: Any) -> Any:
            return generator(_Code(*arguments))

        @infer_global(function)
        class Template(AbstractTemplate):  # type: ignore[misc]
            prefer_literal = function is vector.load

            def generic(self, given: Any, keywords: Any) -> Any:
                return (kind := result(*given)) and kind(*given)

        if function.__module__ == vector.__name__:
            lower_builtin(function, types.VarArg(types.Any))(lower)
        else:
            lower_builtin(function, VectorType, types.VarArg(types.Any))(lower)
            lower_builtin(function, types.Number, VectorType)(lower)
        return generator

    return define


def _first_vector(*kinds: Any) -> Any:
    return next((each for each in kinds if isinstance(each, VectorType)), None)


def _like(number: Any) -> Callable[..., Any]:
    return lambda *kinds: (kind := _first_vector(*kinds)) and VectorType(number, kind.lanes)


def _index(number: int) -> Any:
    return cgutils.int32_t(number)


def _arithmetic(function: Any, instructions: tuple[Any, Any]) -> None:
    @_operation(function, _first_vector)
    def generate(code: _Code) -> Any:
        instruction = getattr(code.builder, instructions[code.result.is_float])
        return instruction(code.vector(0, code.result), code.vector(1, code.result))


def _comparison(function: Any, how: str) -> None:
    _operation(function, _like(types.boolean))(
        lambda code: code.compare(how, _first_vector(*code.kinds))
    )


for _function, _instructions in _ARITHMETIC.items():
    _arithmetic(_function, _instructions)
for _function, _how in _COMPARISONS.items():
    _comparison(_function, _how)


def _loaded(rows: Any, row: Any, lanes: Any = None) -> VectorType:
    return VectorType(rows.dtype, lanes.literal_value if lanes else vector.LANES)


@_operation(vector.load, _loaded)
def _load(code: _Code) -> Any:
    return code.builder.load(code.row(code.result), align=1)


@_operation(vector.store, lambda rows, row, value: types.none)
def _store(code: _Code) -> Any:
    kind = VectorType(code.kinds[0].dtype, getattr(code.kinds[2], "lanes", vector.LANES))
    code.builder.store(code.vector(2, kind), code.row(kind), align=1)
    return code.context.get_dummy_value()


@_operation(vector.where, lambda mask, *both: _first_vector(*both, VectorType(types.uint8)))
def _where(code: _Code) -> Any:
    return code.builder.select(code.operands[0], *(code.vector(at, code.result) for at in (1, 2)))


@_operation(vector.bits, lambda mask: types.int64)
def _bits(code: _Code) -> Any:
    return _in_lane_order(code, code.builder.bitcast(*code.operands, ir.IntType(vector.LANES)))


@_operation(vector.lanes_of, lambda bits: VectorType(types.boolean))
def _lanes_of(code: _Code) -> Any:
    return code.builder.bitcast(_in_lane_order(code, *code.operands), code.result.llvm)


def _in_lane_order(code: _Code, bits: Any) -> Any:
    return bits if np.little_endian else code.builder.bitreverse(bits)


@_operation(vector.permute, _first_vector)
def _permute(code: _Code) -> Any:
    builder, result = code.builder, code.result.llvm(None)
    for lane in map(_index, range(code.result.lanes)):
        source = builder.load(code.address(1, ir.IntType(64), lane))
        value = builder.extract_element(code.operands[0], source)
        result = builder.insert_element(result, value, lane)
    return result


def _whole_numbers(given: VectorType, kind: Any = None) -> VectorType:
    return VectorType(kind.dtype if kind else types.int32, given.lanes)


@_operation(vector.whole, _whole_numbers)
def _whole(code: _Code) -> Any:
    return code.vector(0, code.result)


@_operation(vector.rounded, _like(types.int32))
def _rounded(code: _Code) -> Any:
    lanes, (value,) = code.result.lanes, code.operands
    whole = call(code.builder, f"llvm.rint.v{lanes}f32", value.type, value)
    return code.builder.fptosi(whole, code.result.llvm)


@_operation(abs, _first_vector)
def _abs(code: _Code) -> Any:
    return call(
        code.builder, f"llvm.fabs.v{code.result.lanes}f32", code.result.llvm, *code.operands
    )


@_operation(vector.larger, _first_vector)
def _larger(code: _Code) -> Any:
    both = (code.vector(at, code.result) for at in range(2))
    return code.builder.select(code.compare(">", code.result), *both)


@_operation(vector.largest, lambda kind: kind.number)
def _largest(code: _Code) -> Any:
    (kind,), (value,) = code.kinds, code.operands
    most = call(code.builder, f"llvm.vector.reduce.fmax.v{kind.lanes}f32", ir.FloatType(), value)
    most.fastmath.add("nnan")
    return most


@_operation(vector.total, lambda kind: types.int64)
def _total(code: _Code) -> Any:
    name = f"llvm.vector.reduce.add.v{code.kinds[0].lanes}i32"
    return code.builder.sext(
        call(code.builder, name, cgutils.int32_t, *code.operands), ir.IntType(64)
    )
