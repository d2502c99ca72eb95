"""The decorators that mark code for the compiler, which is not loaded until a kernel is called."""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from threading import RLock
from types import ModuleType
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_unregistered: list[Callable[[ModuleType], object]] = []
_registering = RLock()


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, to run without the GIL, and keep it on disk.

    It is compiled again after any change to its module, or to one that its module imports.
    """
    return cast(Function, update_wrapper(_Kernel(function), function))


def jitable(function: Function) -> Function:
    """Let kernels call `function`, which cannot allocate. From Python it stays plain Python."""
    return jitable_with(forceinline=True)(function)


def jitable_with(**options: Any) -> Callable[[Function], Function]:
    """`jitable`, with more of Numba's options. The function is not inlined unless they say so."""

    def mark(function: Function) -> Function:
        _unregistered.append(lambda compiler: compiler.add_function(function, options))
        return function

    return mark


def in_kernels(function: Callable[..., int], *kinds: str) -> Callable[[Function], Function]:
    """Decorate the generator of the LLVM code that stands for `function` in kernels.

    `kinds` name the Numba types of its arguments, or their classes. It returns an integer.
    """

    def mark(generator: Function) -> Function:
        _unregistered.append(lambda compiler: compiler.add_generator(function, kinds, generator))
        return generator

    return mark


def cpu_has(feature: str) -> bool:
    """Whether kernels may use these instructions, such as `bmi2`. This loads the compiler."""
    return feature in _compiler().cpu_features()


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher(*arguments)

    @cached_property
    def dispatcher(self) -> Any:
        return _compiler().dispatcher(self._function)


def _compiler() -> ModuleType:
    """The compiler, told of all that has been marked so far."""
    from cardtable.runtime.kernels import compiler

    with _registering:
        while _unregistered:
            _unregistered.pop(0)(compiler)
    return compiler
