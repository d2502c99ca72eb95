"""Where compiled code is kept, and its name: a hash of all the source that it can reach."""

import hashlib
import os
import re
import sys
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

# Parsing would add a tenth of a second to every start. Ruff bans relative imports.
_IMPORT = re.compile(r"^ *(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)


def cache_folder() -> Path:
    """Where compiled kernels are kept."""
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("cardtable"))


def source_digest(file: Path, module: str) -> str:
    """A hash of Python's version, and of the `file` of `module` with all that it imports.

    Imports are followed to any depth, within cardtable and the module's own package.
    """
    files = [file]
    for importer in files:
        files += [each for each in _imports(importer, _package(module)) if each not in files]
    return digest(sys.implementation.cache_tag + "".join(map(_read, files)))


def file_of(module: str) -> Path:
    """The source of a module whose top package has been imported."""
    return _modules(_package(module))[module]


def digest(text: str) -> str:
    """A hash that is short enough for the name of a file."""
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _package(module: str) -> str:
    return module.partition(".")[0]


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
