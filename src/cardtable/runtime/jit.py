"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from cardtable.runtime.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, to run without the GIL, and keep it on disk.

    It is compiled again after any change to its module, or to one that its module imports.
    """
    dispatcher = numba.njit(nogil=True, error_model="numpy")(function)
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


def jitable(function: Function) -> Function:
    """Let kernels call `function`, which cannot allocate. From Python it stays plain Python."""
    # Without Numba's runtime, passing an array costs no reference counting.
    compiler = register_jitable(_nrt=False, forceinline=True, error_model="numpy")
    return cast(Function, compiler(function))


def cpu_has(feature: str) -> bool:
    """Whether kernels may use these instructions, such as `bmi2`."""
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")
