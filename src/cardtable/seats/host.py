"""The process in which a Python bot lives. It speaks the bot protocol on the bot's behalf."""

import io
import os
import pickle
import random
import sys
import traceback
from collections.abc import Iterable, Iterator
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
from cardtable.seats.protocol import as_line, read_request
from cardtable.seats.sources import Missing, NestedRun, Source

MAX_PRINTED = 1_000_000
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
    """Read a source, say whether its bot is missing, and answer requests until they end."""
    requests, answers = claim_pipes()
    printout = _Printout(sys.stderr.buffer, errors="replace", line_buffering=True)
    sys.stdin, sys.stdout, sys.stderr = _NoKeyboard(), printout, printout
    with suppress(OSError, EOFError, pickle.UnpicklingError), answers:  # The parent has gone.
        for message in _messages(pickle.load(requests), requests):
            printout.printed = 0
            answers.write(as_line(message))
            answers.flush()


def _messages(source: Source, requests: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    bot: Player | BaseException
    try:
        random.seed(0)
        bot = source.load()
    except BaseException as error:
        bot = error
    yield {"missing": str(bot) if isinstance(bot, Missing | NestedRun) else None}
    for line in requests:
        yield _report(bot) if isinstance(bot, BaseException) else _answer(bot, read_request(line))


def _answer(bot: Player, view: View) -> dict[str, Any]:
    if len(view.plays) < view.players:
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
    """As a deal begins, so that a bot that calls `random.choice` repeats like any other."""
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
