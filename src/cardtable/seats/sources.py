"""Where a Python bot comes from. A source is pickled, and loaded in the bot's own process."""

import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec
from pathlib import Path
from traceback import walk_tb
from types import ModuleType, SimpleNamespace

from cardtable.errors import BadInput
from cardtable.hearts.player import Player
from cardtable.seats import notebook

FILE_MODULE = "cardtable_bot"
"""The module that a bot's file becomes. Its own name may be taken, or be no name for a module."""


class Missing(Exception):
    """The source holds no bot."""


class NestedRun(BadInput):
    """A bot's process has tried to start bots, which might do the same without end."""

    def __init__(self) -> None:
        super().__init__(
            'a bot may not start other bots: put that call under if __name__ == "__main__":'
        )


@dataclass(frozen=True)
class Importable:
    """The class of a `py:module:Name` seat."""

    module: str
    name: str

    def load(self) -> Player:
        if (folder := str(Path.cwd())) not in sys.path[:1]:
            sys.path.insert(0, folder)
        try:
            module = _import(self.module, lambda so_far: hasattr(so_far, self.name))
        except ModuleNotFoundError as error:
            if not f"{self.module}.".startswith(f"{error.name}."):
                raise
            problem = f"no module {self.module} is in the current folder or installed"
            raise Missing(problem) from None
        if not callable(bot_class := getattr(module, self.name, None)):
            raise Missing(f"{self.module} has no class {self.name}")
        if not isinstance(bot := bot_class(), Player):
            raise Missing(f"{self.name} is not a subclass of cardtable.Player")
        return bot


@dataclass(frozen=True)
class Files:
    """A file with one subclass of `Player`, and the files beside it that it imports.

    It is also their importer, so a machine that lacks the files can load them.
    """

    folder: str
    modules: dict[str, tuple[str, bytes]]
    """Each module's file name and source. The bot's own is `FILE_MODULE`."""

    def load(self) -> Player:
        if self not in sys.meta_path:
            sys.meta_path.append(self)
            sys.path.append(self.folder)  # Last, or someone's queue.py would break the others.
        sys.modules.pop(FILE_MODULE, None)
        classes = _defined_players(_import(FILE_MODULE, _defined_players))
        leaves = [one for one in classes if not any(one in each.__mro__[1:] for each in classes)]
        if not leaves:
            raise Missing("it defines no subclass of cardtable.Player")
        if len(leaves) > 1:
            names = ", ".join(leaf.__name__ for leaf in leaves)
            raise Missing(f"it must define one subclass of Player, and defines {names}")
        return leaves[0]()

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        file, source = self.modules[module.__name__]
        module.__file__ = str(Path(self.folder, file))
        if file.lower().endswith(notebook.SUFFIX):
            notebook.run_cells(source, module)
        else:
            exec(compile(source, module.__file__, "exec"), vars(module))


@dataclass(frozen=True)
class Pickled:
    """A class or a player from the caller's own program, and where that finds its modules."""

    pickle: bytes
    path: tuple[str, ...]

    def load(self) -> Player:
        sys.path += [folder for folder in self.path if folder not in sys.path]
        bot = pickle.loads(self.pickle)
        return bot if isinstance(bot, Player) else bot()


Source = Importable | Files | Pickled


def _import(name: str, has_bot: Callable[[object], object]) -> object:
    """The module, or as much of it as comes before a call that would start bots.

    So a script may define a bot and measure it, with no `__main__` guard.
    """
    try:
        return import_module(name)
    except NestedRun as stop:
        for frame, _ in walk_tb(stop.__traceback__):
            module = SimpleNamespace(**frame.f_globals)
            if module.__name__ == name and has_bot(module):
                return module
        raise


def _defined_players(module: object) -> list[type[Player]]:
    contents = vars(module)
    classes = dict.fromkeys(each for each in contents.values() if isinstance(each, type))
    return [
        each
        for each in classes
        if issubclass(each, Player) and each.__module__ == contents["__name__"]
    ]
