"""How kernels are compiled, and where the compiled code is kept."""

import hashlib
import inspect
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.registry import cpu_target
from numba.extending import register_jitable
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile `function` at its first call, to run without the GIL, and keep it on disk.

    A kernel may call only code from its own folder or this one: its cache is named after them.
    """
    folder = _cache_folder(Path(inspect.getfile(function)).parent)
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
    try:
        compiler = numba.njit(nogil=True, cache=bool(folder), error_model="numpy")
        return cast(Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = usual


def jitable(function: Function) -> Function:
    """Let kernels call `function`, which cannot allocate. From Python it stays plain Python."""
    # Without Numba's runtime, passing an array costs no reference counting.
    compiler = register_jitable(_nrt=False, forceinline=True, error_model="numpy")
    return cast(Function, compiler(function))


def cpu_has(feature: str) -> bool:
    """Whether kernels may use these instructions, such as `bmi2`."""
    return f"+{feature}" in cpu_target.target_context.codegen().magic_tuple()[2].split(",")


@cache
def _cache_folder(sources: Path) -> str:
    """A folder for the kernels in `sources`, or "" where none can be written.

    Numba notices edits to a kernel's own file alone, so the folder is named by a hash of all
    the files that it might call into, and of the compiler's version.
    """
    files = sorted([*Path(__file__).parent.glob("*.py"), *sources.glob("*.py")])
    contents = [numba.__version__.encode(), *(file.read_bytes() for file in files)]
    digest = hashlib.sha256(b"".join(contents)).hexdigest()
    folder = Path(numba.config.CACHE_DIR or user_cache_path("cardtable")) / digest[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return ""
    return str(folder)
