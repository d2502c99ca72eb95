"""From what a teacher names, folders included, to bots that each have a name of their own."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from cardtable.bots.levels import LEVELS
from cardtable.errors import BadInput, quote_path, trying_to
from cardtable.runtime.arguments import check_list
from cardtable.runtime.text import printable
from cardtable.seats import Bot, BotLike, read_bot
from cardtable.seats.names import COMMAND, PYTHON, is_file
from cardtable.seats.sources import Files

MAX_ENTRIES = 200


def read_entries(given: Iterable[BotLike] | str | os.PathLike[str]) -> list[Bot]:
    """The entries in the order given, and those of a folder by name. One folder needs no list."""
    listed = [given] if isinstance(given, str | os.PathLike) else given
    check_list("entries", listed)
    entries = list(islice((entry for each in listed for entry in _expanded(each)), MAX_ENTRIES + 1))
    if len(entries) > MAX_ENTRIES:
        raise BadInput(f"there are more entries than the limit of {MAX_ENTRIES}")
    bots = [read_bot(entry, "an entry") for entry in entries]
    if len(bots) < 2:
        raise BadInput("a tournament needs two entries or more; a level such as easy may be one")
    return list(_named(bots))


def _expanded(given: BotLike) -> list[BotLike]:
    """A folder's files, or else `given` alone. A level's name means the level, folder or not."""
    if not isinstance(given, str | os.PathLike):
        return [given]
    folder = os.path.expanduser(given)  # noqa: PTH111 - A Path would drop a leading "./".
    word = folder.strip().lower()
    if is_file(word) or word in LEVELS or word.startswith((PYTHON, COMMAND)):
        return [given]
    if not os.path.isdir(folder):  # noqa: PTH112 - This one takes any text.
        raise BadInput(
            f"{quote_path(given)} is not a folder, a .py file, {', '.join(LEVELS)},"
            f" {PYTHON}module:Name or {COMMAND}COMMAND"
        )
    with trying_to(f"read the folder {quote_path(folder)}"):
        names = sorted(path.name for path in Path(folder).iterdir() if _is_entry(path))
    if not names:
        raise BadInput(f"the folder {quote_path(folder)} holds no .py file")
    return [os.path.join(folder, name) for name in names]  # noqa: PTH118


def _is_entry(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.name.startswith(("_", ".")) and path.is_file()


def _named(bots: list[Bot]) -> Iterator[Bot]:
    """A file goes by its stem, or by its path if the stem is shared. Namesakes get numbers."""
    short = [Path(bot.seat).stem if isinstance(bot.source, Files) else bot.seat for bot in bots]
    uses, taken = Counter(short), set()
    for bot, name in zip(bots, short, strict=True):
        name = printable(name if uses[name] == 1 else bot.seat)
        choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
        name = next(choice for choice in choices if choice not in taken)
        taken.add(name)
        yield replace(bot, name=name)
