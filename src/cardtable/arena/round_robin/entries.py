"""From what a teacher names, folders and zips included, to bots with names of their own."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from cardtable.arena.round_robin.results import Skipped
from cardtable.arena.round_robin.submissions import Found, find_bots, stem, student_of
from cardtable.bots.levels import LEVELS
from cardtable.errors import BadInput, quote_path
from cardtable.runtime.arguments import check_list
from cardtable.runtime.files import user_path
from cardtable.runtime.text import printable
from cardtable.seats import Bot, BotLike, read_bot
from cardtable.seats.names import COMMAND, PYTHON, is_file
from cardtable.seats.sources import Files
from cardtable.seats.unpacking import is_zip, on_disk

MAX_ENTRIES = 200


def read_entries(
    given: Iterable[BotLike] | str | os.PathLike[str],
) -> tuple[list[Bot], list[Skipped]]:
    """The entries in the order given, and what was passed over. One folder needs no list."""
    listed = [given] if isinstance(given, str | os.PathLike) else given
    check_list("entries", listed)
    bots: list[Bot] = []
    skipped = []
    for entry in (entry for each in listed for entry in _read(each)):
        if isinstance(entry, Skipped):
            skipped.append(entry)
        elif len(bots) < MAX_ENTRIES:
            bots.append(entry)
        else:
            raise BadInput(f"there are more entries than the limit of {MAX_ENTRIES}")
    if len(bots) < 2:
        hint = "a level such as easy may be one"
        if skipped:
            hint = f"{quote_path(skipped[0].path)} was skipped: {skipped[0].reason}"
        raise BadInput(f"a tournament needs two entries or more; {hint}")
    return list(_named(bots)), skipped


def _read(given: BotLike) -> Iterator[Bot | Skipped]:
    if not (download := _download(given)):
        bot = read_bot(given, "an entry")
        yield (
            replace(bot, name=student_of(Path(bot.seat))) if isinstance(bot.source, Files) else bot
        )
        return
    for found in find_bots(download):
        yield _entered(found) if isinstance(found, Found) else found


def _download(given: BotLike) -> Path | None:
    """The folder or the zip that was given, if one was. A level's name always means the level."""
    if not isinstance(given, str | os.PathLike):
        return None
    word, path = os.fspath(given).strip().lower(), user_path(given)
    if is_file(word) or word in LEVELS or word.startswith((PYTHON, COMMAND)):
        return None
    with suppress(OSError, ValueError):
        real = on_disk(path.parent) / path.name
        if word and (real.is_dir() or (is_zip(real) and real.is_file())):
            return path
    raise BadInput(
        f"{quote_path(given)} is not a folder, a zip, a .py file, {', '.join(LEVELS)},"
        f" {PYTHON}module:Name or {COMMAND}COMMAND"
    )


def _entered(found: Found) -> Bot | Skipped:
    path = str(found.path)
    try:
        seat = f"./{path}" if path.lower().startswith(("-", "~", " ", PYTHON, COMMAND)) else path
        return replace(read_bot(seat), name=found.student or stem(found.path))
    except BadInput as error:
        return Skipped(path, str(error))


def _named(bots: list[Bot]) -> Iterator[Bot]:
    """A file whose name is another's or a level's goes by its path. Other namesakes get numbers."""
    uses = Counter([*LEVELS, *(bot.name for bot in bots)])
    names = numbered(printable(bot.name if uses[bot.name] == 1 else bot.seat) for bot in bots)
    return (replace(bot, name=name) for bot, name in zip(bots, names, strict=True))


def numbered(names: Iterable[str]) -> Iterator[str]:
    """The names, with a number after any that has come before, in either case."""
    taken: set[str] = set()
    for name in names:
        choices = (f"{name} ({number})" if number > 1 else name for number in count(1))
        name = next(choice for choice in choices if choice.casefold() not in taken)
        taken.add(name.casefold())
        yield name
