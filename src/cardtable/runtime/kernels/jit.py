"""How kernels are compiled."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, register_jitable

from cardtable.runtime.kernels.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, to run without the GIL, and keep it on disk.

    It is compiled again after any change to its module, or to one that its module imports.
    """
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    dispatcher.compile = _collector_paused()(dispatcher.compile)
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Let kernels call `function`, which cannot allocate. From Python it stays plain Python."""
    return jitable_with(forceinline=True)(function)


def jitable_with(**options: Any) -> Callable[[Function], Function]:
    """`jitable`, with more of Numba's options. The function is not inlined unless they say so."""
    # Without Numba's runtime, passing an array costs no reference counting.
    compiler = register_jitable(_nrt=False, pipeline_class=_InlineCompiler, **_OPTIONS, **options)
    return cast(Callable[[Function], Function], compiler)


def in_kernels(function: Callable[..., int], *kinds: Any) -> Callable[[Function], Function]:
    """Decorate the generator of the LLVM code that stands for `function` in kernels.

    `kinds` are the Numba types of its arguments, or their classes. It returns an integer.
    """

    @infer_global(function, typing_key=function.__qualname__)
    class Template(AbstractTemplate):  # type: ignore[misc]
        def generic(self, given: Any, keywords: Any) -> Any:
            pairs = zip(kinds, given, strict=True)
            return numba.int64(*(each if isinstance(kind, type) else kind for kind, each in pairs))

    return cast(Callable[[Function], Function], lower_builtin(function.__qualname__, *kinds))


def cpu_has(feature: str) -> bool:
    """Whether kernels may use these instructions, such as `bmi2`."""
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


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

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0


class _InlineCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: None, *others: Any) -> None:
        super().__init__(typing, target, _InlineLibrary(target.codegen(), "jitable"), *others)
