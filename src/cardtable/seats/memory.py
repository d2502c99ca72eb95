"""What a Python bot holds between moves, as seen from inside its own process."""

import io
import os
import pickle
import random
import sys
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

MAX_BYTES = 64 * 1024
"""To compare more than this after each answer would cost more than it saves."""

_LIBRARIES = Path(__file__).parents[1], Path(os.__file__).parent
_SHARED_GENERATOR = random.seed.__self__  # type: ignore[attr-defined]


@cache
def is_authors(file: str | None) -> bool:
    """Whether a file of code is the bot's author's: not ours, Python's or an installed one."""
    if not file or file.startswith("<frozen"):
        return False
    path = Path(file)
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    return not is_installed and not any(map(path.is_relative_to, _LIBRARIES))


def forget_modules() -> None:
    """Have the author's modules run afresh when they are next imported."""
    for name, module in list(sys.modules.items()):
        if _is_authors_module(module):
            del sys.modules[name]


def snapshot(bot: object) -> bytes | None:
    """All that `bot` can reach in its author's objects, or `None` if that cannot be told."""
    try:
        _Snapshot(file := _SmallFile(), pickle.HIGHEST_PROTOCOL).dump(bot)
    except Exception:
        return None
    return file.getvalue()


def _is_authors_module(module: object) -> bool:
    return is_authors(vars(module).get("__file__")) if isinstance(module, ModuleType) else False


class _SmallFile(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + memoryview(data).nbytes > MAX_BYTES:
            raise OverflowError
        return super().write(data)


class _Snapshot(pickle.Pickler):
    """A pickle that nobody loads. It looks into code, where a real one would only name it."""

    def __init__(self, file: _SmallFile, protocol: int) -> None:
        super().__init__(file, protocol)
        self._namespaces: dict[int, dict[str, object]] = {}

    def reducer_override(self, thing: Any) -> Any:
        state: object = None  # That is all for a library's code.
        if isinstance(thing, FunctionType):
            if is_authors(thing.__code__.co_filename):
                cells = [cell.cell_contents for cell in thing.__closure__ or ()]
                own = vars(thing), thing.__defaults__, thing.__kwdefaults__, cells
                state = own, self._namespace(thing.__globals__)
        elif isinstance(thing, ModuleType):
            state = _is_authors_module(thing) and self._namespace(vars(thing))
        elif isinstance(thing, type) and thing is not int:
            home = None if thing.__module__ == "__main__" else sys.modules.get(thing.__module__)
            if home is None or _is_authors_module(home):
                state = thing.__bases__, _variables(vars(thing))
        elif isinstance(thing, staticmethod | classmethod | property):
            state = thing.fget if isinstance(thing, property) else thing.__func__
        elif hasattr(thing, "cache_info"):
            state = tuple(thing.cache_info())
        elif thing is not _SHARED_GENERATOR:  # It is seeded anew for each move.
            return NotImplemented
        return int, (id(thing),), state

    def _namespace(self, names: dict[str, object]) -> dict[str, object]:
        """The same object for the same module, so that it is written once."""
        if id(names) not in self._namespaces:
            self._namespaces[id(names)] = _variables(names)
        return self._namespaces[id(names)]


def _variables(names: Any) -> dict[str, object]:
    return {name: value for name, value in names.items() if not name.endswith("__")}
