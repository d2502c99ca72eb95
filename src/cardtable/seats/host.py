"""The process in which a Python bot lives. It speaks the bot protocol on the bot's behalf.

A line may hold several requests, parted by tabs, each after the number of its table. Each table has
its own copy of the bot, and the answers come back on one line too.
"""

import io
import os
import pickle
import random
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from cardtable.cards import Card
from cardtable.errors import quote
from cardtable.hearts.player import Player
from cardtable.hearts.record import codes
from cardtable.hearts.view import View
from cardtable.runtime.children import claim_pipes
from cardtable.runtime.text import printable
from cardtable.seats.protocol import as_line, read_request
from cardtable.seats.sources import Missing, NestedRun, Source

MAX_PRINTED = 1_000_000
LIGHT_SECONDS = 0.02
"""A bot that loads in this much CPU time is worth loading once for each table."""
_LIBRARIES = Path(__file__).parents[1], Path(os.__file__).parent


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


def _replies(source: Source, requests: Iterable[bytes]) -> Iterator[list[dict[str, Any]]]:
    bot_at = cache(lambda table: _load(source))
    began, first = time.process_time(), bot_at(0)
    is_light = source.loads_apart and time.process_time() - began < LIGHT_SECONDS
    missing = str(first) if isinstance(first, Missing | NestedRun) else None
    yield [{"missing": missing, "is_light": is_light}]
    for line in requests:
        asked = (part.split(b" ", 1) for part in line.split(b"\t"))
        yield [_answer(bot_at(int(table)), read_request(request)) for table, request in asked]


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
    """An exception in one line, with the last place in the author's own files that it passed."""
    theirs = [
        f" ({path.name}, line {frame.lineno})"
        for frame in traceback.extract_tb(error.__traceback__)
        if not any(map((path := Path(frame.filename)).is_relative_to, _LIBRARIES))
        and "site-packages" not in path.parts
        and not frame.filename.startswith("<frozen")
    ]
    text = f"{type(error).__name__}: {error!s:.200}{''.join(theirs[-1:])}"
    return {"error": printable(text, " ")}


if __name__ == "__main__":
    serve()
