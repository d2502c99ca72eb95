"""The process in which a Python bot lives. It speaks the bot protocol on the bot's behalf.

A line may hold several requests, parted by tabs, and the answers come back on one line too. After
them comes a last part, which says whether the bot still is as it was loaded. An empty line has the
bot loaded afresh.
"""

import gc
import io
import pickle
import random
import re
import sys
import traceback
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from cardtable.cards import Card
from cardtable.errors import quote
from cardtable.hearts.player import Player
from cardtable.hearts.record import codes
from cardtable.hearts.view import View
from cardtable.runtime.children import claim_pipes
from cardtable.runtime.text import printable
from cardtable.seats.memory import forget_modules, is_authors, snapshot
from cardtable.seats.protocol import as_line, read_request
from cardtable.seats.sources import Missing, NestedRun, Source

MAX_PRINTED = 1_000_000
MAX_TRACEBACK_LENGTH = 4000
_FOLDER = re.compile(r'File ".*[/\\](?=.*", line )')


class _Printout(io.TextIOWrapper):
    """What the bot prints, which goes to standard error unless it becomes a flood."""

    printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        if self.printed > MAX_PRINTED:
            raise OSError(f"flooded its output past the limit of {MAX_PRINTED:,} characters a move")
        return super().write(text)


class _NoKeyboard(io.StringIO):
    def readline(self, size: int | None = -1, /) -> NoReturn:
        raise EOFError("asked for input, and a bot has no keyboard")


def serve() -> None:
    """Read a source, say how it loaded, and answer requests until they end."""
    requests, answers = claim_pipes()
    printout = _Printout(sys.stderr.buffer, errors="replace", line_buffering=True)
    sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(), printout, printout
    with suppress(OSError, EOFError, pickle.UnpicklingError), answers:  # The parent has gone.
        for messages in _replies(pickle.load(requests), requests):
            printout.printed = 0
            answers.write(b"\t".join(as_line(message)[:-1] for message in messages) + b"\n")
            answers.flush()


def _replies(source: Source, requests: Iterator[bytes]) -> Iterator[list[object]]:
    while (yield from _serve_one_copy(source, requests)):
        forget_modules()
        gc.collect()  # The old copy goes before the new one comes.


def _serve_one_copy(
    source: Source, requests: Iterator[bytes]
) -> Generator[list[object], None, bool]:
    """Load the bot, and answer until the requests end. True if a fresh copy is asked for."""
    bot = _load(source)
    as_loaded = snapshot(bot)
    yield [str(bot) if isinstance(bot, Missing | NestedRun) else None, as_loaded is None]
    for line in requests:
        if line.isspace():
            return True
        answers = [_answer(bot, read_request(request)) for request in line.split(b"\t")]
        if as_loaded and snapshot(bot) != as_loaded:
            as_loaded = None
        yield [*answers, as_loaded is None]
    return False


def _load(source: Source) -> Player | BaseException:
    random.seed(0)
    try:
        return source.load()
    except BaseException as error:
        return error


def _answer(bot: Player | BaseException, view: View) -> dict[str, Any]:
    if isinstance(bot, BaseException):
        return _report(bot)
    _seed_shared_generators(view.seed)
    try:
        choice: Any = bot.choose_pass(view) if view.ask == "pass" else bot.choose_card(view)
        cards = list(choice) if view.ask == "pass" and isinstance(choice, Iterable) else [choice]
    except BaseException as error:
        return _report(error)
    if all(isinstance(card, Card) for card in cards):
        return {"cards": codes(cards)}
    method, wanted = ("choose_pass", "Cards") if view.ask == "pass" else ("choose_card", "a Card")
    return {"error": f"{method} returned {quote(choice)}, not {wanted}"}


def _seed_shared_generators(seed: int) -> None:
    """So that a bot that calls `random.choice` repeats like any other."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed % 2**32)


def _report(error: BaseException) -> dict[str, Any]:
    """An exception in a line, with its last place in the author's own files; and its traceback."""
    trace = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in trace.stack if is_authors(frame.filename)]
    places = [f" ({Path(frame.filename).name}, line {frame.lineno})" for frame in theirs]
    line = f"{type(error).__name__}: {error!s:.200}{''.join(places[-1:])}"
    trace.stack[:] = theirs
    text = _FOLDER.sub('File "', "".join(trace.format(chain=False)))
    return {"error": printable(line, " "), "traceback": text[:MAX_TRACEBACK_LENGTH]}


if __name__ == "__main__":
    serve()
