"""A bot as its user gave it, in a form that can be sent to another process or machine."""

import pickle
import secrets
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike, fspath
from pathlib import Path

from cardtable.errors import BadInput, quote, quote_path, trying_to
from cardtable.hearts.player import Player
from cardtable.runtime.arguments import WrongType
from cardtable.seats import notebook
from cardtable.seats.names import PYTHON, is_file, is_outside, parse_seat
from cardtable.seats.sources import FILE_MODULE, Files, Importable, Pickled, Source
from cardtable.seats.unpacking import among_its_own

BotLike = str | PathLike[str] | type[Player] | Player
"""A seat's name, a file's path, a `Player` class, or a `Player` of which each seat gets a copy."""


@dataclass(frozen=True)
class Bot:
    """What it takes to seat a bot, as often as need be."""

    seat: str
    """How a command names it; for a class or a player, its `name`."""
    name: str
    """What results and logs call it."""
    source: Source | None = None
    """What a bot in Python is loaded from."""
    key: str = field(default_factory=secrets.token_hex)
    """Tells it from every other, also once it has been pickled."""

    @property
    def is_outside(self) -> bool:
        """Whether it runs code that is not ours."""
        return self.source is not None or is_outside(self.seat)

    @property
    def is_program(self) -> bool:
        """Whether it is a `cmd:` seat."""
        return self.is_outside and self.source is None

    @property
    def folder(self) -> Path | None:
        """That of a bot in a file, if this machine has it."""
        folder = Path(self.source.folder) if isinstance(self.source, Files) else None
        return folder if folder and folder.is_dir() else None

    @property
    def is_object(self) -> bool:
        """Whether it is a class or a player, which no command can name."""
        return isinstance(self.source, Pickled)


def read_bot(given: BotLike, argument: str = "a bot") -> Bot:
    """The bot that was `given` for this `argument`. None of its code is run."""
    if isinstance(given, Player) or (isinstance(given, type) and issubclass(given, Player)):
        return _pickled(given)
    if not isinstance(given, str | PathLike):
        raise WrongType(
            f"{argument} must be a seat's name or a subclass of Player, not {quote(given)}"
        )
    seat = parse_seat(fspath(given))
    if seat.startswith(PYTHON):
        return Bot(seat, seat, Importable(*seat.removeprefix(PYTHON).split(":")))
    return Bot(seat, seat, _files(Path(seat)) if is_file(seat) else None)


def _pickled(player: type[Player] | Player) -> Bot:
    import cloudpickle  # It copies a class that no other process could import.

    name = str(getattr(player, "name", "Player"))
    try:
        return Bot(name, name, Pickled(cloudpickle.dumps(player), tuple(sys.path)))
    except (pickle.PicklingError, TypeError) as error:
        raise BadInput(f"cannot send the bot {quote(name)} to its own process: {error}") from None


def _files(given: Path) -> Files:
    from modulefinder import ModuleFinder

    with trying_to(f"read {quote_path(given)}"):
        path = among_its_own(given)
        folder, source = path.absolute().parent, path.read_bytes()
        finder = ModuleFinder([str(folder)])
        is_notebook = path.suffix.lower() == notebook.SUFFIX
        with suppress(Exception):  # Loading the file will say what is wrong with it.
            for code in notebook.code_cells(source) if is_notebook else [source]:
                finder.scan_code(compile(code, path, "exec"), finder.add_module(FILE_MODULE))
        beside = {name: folder / f"{name}.py" for name in finder.modules}
        modules = {name: (it.name, it.read_bytes()) for name, it in beside.items() if it.is_file()}
    return Files(str(folder), modules | {FILE_MODULE: (path.name, source)})
