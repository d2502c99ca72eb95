"""Compiled kernels on disk, named by all the source that they can reach.

Numba's own cache notices edits to a kernel's file alone, and fails on a damaged file or a full
disk. This one takes its place.
"""

import hashlib
import inspect
import pickle
import re
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from uuid import uuid4

import numba
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from platformdirs import user_cache_path

# Parsing would add a tenth of a second to every start. Ruff bans relative imports.
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


def cache_folder() -> Path:
    """Where compiled kernels are kept."""
    return Path(numba.config.CACHE_DIR or user_cache_path("cardtable"))


class KernelCache:
    """One kernel's cache, as Numba's dispatcher uses it: a file for each signature and CPU."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._sources = source_digest(function)
        self.cache_path = cache_folder()

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel, or None if its file is missing or fails zlib's checksum."""
        context.refresh()
        try:
            pickled = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        return CompileResult._rebuild(context, *pickle.loads(pickled))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Keep the compiled kernel, if the disk will take it."""
        if compiled.library.has_dynamic_globals:  # It holds addresses in this process.
            return
        path = self._path(signature, compiled.codegen)
        partial = path.with_suffix(f".{uuid4().hex}")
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
        key = repr((self._sources, kernel, codegen.magic_tuple()))
        return self.cache_path / f"{code.co_name.strip('<>')}-{_digest(key)}.kernel"


def source_digest(function: Callable[..., Any]) -> str:
    """A hash of the compiler's version, and of `function`'s file with all that it imports.

    Imports are followed to any depth, within cardtable and the function's own package.
    """
    package = function.__module__.partition(".")[0]
    files = [Path(inspect.getfile(function))]
    for file in files:
        files += [each for each in _imports(file, package) if each not in files]
    compiler = (sys.implementation.cache_tag, numba.__version__)
    return _digest(repr(compiler) + "".join(map(_read, files)))


@cache
def _imports(file: Path, package: str) -> list[Path]:
    """The files of cardtable and of `package` that `file` imports."""
    modules = _modules("cardtable") | _modules(package)
    found = (
        modules.get(f"{parent}.{name}") or modules.get(parent or name)
        for parent, names in _IMPORT.findall(_read(file))
        for name in re.findall(r"[\w.]+", names)
    )
    return [each for each in dict.fromkeys(found) if each]


@cache
def _modules(package: str) -> dict[str, Path]:
    """The files of an imported package, by their modules' names."""
    modules = {}
    for root in getattr(sys.modules.get(package), "__path__", ()):
        for file in Path(root).rglob("*.py"):
            name = ".".join([package, *file.relative_to(root).with_suffix("").parts])
            modules[name.removesuffix(".__init__")] = file
    return modules


@cache
def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
