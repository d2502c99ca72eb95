"""Compiled kernels on disk, named by all the source that they can reach.

Numba's own cache notices edits to a kernel's file alone, and fails on a damaged file or a full
disk. This one takes its place.
"""

import inspect
import os
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import numba
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from cardtable.runtime.kernels.names import cache_folder, digest, source_digest

_MAY_COMPILE = ContextVar("may_compile", default=True)


class NotCached(Exception):
    """Under `cached_only`, a kernel was called that would have to be compiled."""


@contextmanager
def cached_only() -> Iterator[None]:
    """Let this thread load kernels, but compile none."""
    token = _MAY_COMPILE.set(False)
    try:
        yield
    finally:
        _MAY_COMPILE.reset(token)


class KernelCache:
    """One kernel's cache, as Numba's dispatcher uses it: a file for each signature and CPU."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        held = [function, *(cell.cell_contents for cell in function.__closure__ or ())]
        self._sources = [
            source_digest(Path(inspect.getfile(each)), each.__module__)
            for each in filter(inspect.isfunction, held)
        ]
        self.cache_path = cache_folder()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel, or None if its file is missing or fails zlib's checksum."""
        try:
            pickled = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            if _MAY_COMPILE.get():
                return None
            raise NotCached from None
        rtsys.initialize(context)  # Numba would load the whole compiler, which takes half a second.
        return CompileResult._rebuild(context, *pickle.loads(pickled))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Keep the compiled kernel, if the disk will take it."""
        if compiled.library.has_dynamic_globals:  # It holds addresses in this process.
            return
        path = self._path(signature, compiled.codegen)
        partial = path.with_suffix(f".{os.urandom(8).hex()}")
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            try:
                partial.write_bytes(zlib.compress(dumps(compiled._reduce())))
                partial.replace(path)
            finally:
                partial.unlink(missing_ok=True)

    def _path(self, signature: Any, codegen: Any) -> Path:
        code = self._function.__code__
        closure = dumps([cell.cell_contents for cell in self._function.__closure__ or ()])
        kernel = (self._function.__module__, code.co_firstlineno, closure, signature)
        key = repr((self._sources, numba.__version__, kernel, codegen.magic_tuple()))
        return self.cache_path / f"{code.co_name.strip('<>')}-{digest(key)}.kernel"
