"""Numba, as the decorators of `jit.py` use it."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import numba
from llvmlite import ir
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, register_jitable

from cardtable.errors import Failure
from cardtable.runtime.kernels import vector_llvm  # noqa: F401 (It teaches Numba the vectors.)
from cardtable.runtime.kernels.cache import KernelCache

Function = Callable[..., Any]
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def dispatcher(function: Function) -> Any:
    """What compiles a kernel for the types that it is called with, or finds it on disk."""
    if numba.config.DISABLE_JIT:
        raise Failure("this runs only as compiled code: unset NUMBA_DISABLE_JIT")
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function)
    compiled.compile = _collector_paused()(compiled.compile)
    return compiled


def add_function(function: Function, options: dict[str, Any]) -> None:
    """Let kernels call `function`."""
    # Without Numba's runtime, passing an array costs no reference counting.
    usual = {"_nrt": False, "forceinline": False, "pipeline_class": _InlineCompiler}
    register_jitable(**_OPTIONS | usual | options)(function)


def add_generator(function: Function, names: Sequence[str], generator: Function) -> None:
    """Have `generator` write the code for `function`, whose arguments' types have these names."""
    kinds = [getattr(numba.types, name) for name in names]

    @infer_global(function, typing_key=function.__qualname__)
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, keywords: Any) -> Any:
            pairs = zip(kinds, given, strict=True)
            return numba.int64(*(each if isinstance(kind, type) else kind for kind, each in pairs))

    lower_builtin(function.__qualname__, *kinds)(generator)


def cpu_features() -> list[str]:
    """The sets of instructions that kernels may use."""
    features = cpu_target.target_context.codegen().magic_tuple()[2].split(",")
    return [each[1:] for each in features if each.startswith("+")]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """The compiler keeps most of what it makes, so looking for garbage only slows it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _InlineLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Code that only ever runs inside a kernel, so is optimised and assembled there alone.

    Numba would do both for each function by itself too, which is a third of the time to compile.
    """

    # Numba stores a pointer in the machine code, of which there is none.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            _keep_loops_rolled(function)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


def _keep_loops_rolled(function: Any) -> None:
    """Loops over seats and cards are short. Copies of their bodies would only fill the cache."""
    module, earlier = function.module, set()
    hint = module.add_metadata(["llvm.loop.unroll.runtime.disable"])
    for block in function.blocks:
        earlier.add(id(block))
        if any(id(target) in earlier for target in block.terminator.operands):
            loop = ir.MDValue(module, [], str(len(module.metadata)))
            loop.operands = loop, hint
            block.terminator.set_metadata("llvm.loop", loop)


class _InlineCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: None, *others: Any) -> None:
        super().__init__(typing, target, _InlineLibrary(target.codegen(), "jitable"), *others)
