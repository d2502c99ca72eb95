"""The process in which a `py:` bot lives. It speaks the bot protocol on the bot's behalf."""

import io
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from cardtable.cards import Card
from cardtable.errors import quote
from cardtable.hearts.player import Player
from cardtable.hearts.record import codes
from cardtable.hearts.view import View
from cardtable.runtime.children import claim_pipes
from cardtable.seats.protocol import as_line, read_request

MAX_PRINTED = 1_000_000


class _Missing(Exception):
    """The seat names no bot."""


class _Printout(io.TextIOWrapper):
    """The bot's standard output, which goes to standard error unless it becomes a flood."""

    printed = 0

    def write(self, text: str) -> int:
        self.printed += len(text)
        if self.printed > MAX_PRINTED:
            raise OSError(f"flooded its output past the limit of {MAX_PRINTED:,} characters a move")
        return super().write(text)


def serve(class_path: str) -> None:
    """Load the bot, say whether it is missing, and answer requests until they end."""
    requests, answers = claim_pipes()
    sys.stdout = printout = _Printout(sys.stderr.buffer, errors="replace", line_buffering=True)
    sys.path.insert(0, str(Path.cwd()))
    with suppress(BrokenPipeError), answers:
        for message in _messages(class_path, requests):
            printout.printed = 0
            answers.write(as_line(message))
            answers.flush()


def _messages(class_path: str, requests: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    bot: Player | BaseException
    try:
        bot = _load(*class_path.split(":"))
    except BaseException as error:
        bot = error
    yield {"missing": str(bot) if isinstance(bot, _Missing) else None}
    for line in requests:
        yield _report(bot) if isinstance(bot, BaseException) else _answer(bot, read_request(line))


def _load(module_name: str, class_name: str) -> Player:
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise _Missing(f"no module {module_name} is in the current folder or installed") from None
    if not callable(bot_class := getattr(module, class_name, None)):
        raise _Missing(f"{module_name} has no class {class_name}")
    if not isinstance(bot := bot_class(), Player):
        raise _Missing(f"{class_name} is not a subclass of cardtable.Player")
    return bot


def _answer(bot: Player, view: View) -> dict[str, Any]:
    try:
        choice: Any = bot.choose_pass(view) if view.ask == "pass" else bot.choose_card(view)
        cards = list(choice) if view.ask == "pass" and isinstance(choice, Iterable) else [choice]
    except BaseException as error:
        return _report(error)
    if all(isinstance(card, Card) for card in cards):
        return {"cards": codes(cards)}
    method, wanted = ("choose_pass", "Cards") if view.ask == "pass" else ("choose_card", "a Card")
    return {"error": f"{method} returned {quote(choice)}, not {wanted}"}


def _report(error: BaseException) -> dict[str, Any]:
    """An exception in one line, with the last place in the author's own files that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = Path(__file__).parents[1]
    theirs = [
        f" ({path.name}, line {frame.lineno})"
        for frame in frames
        if (path := Path(frame.filename)).is_relative_to(Path.cwd())
        and not path.is_relative_to(ours)
        and "site-packages" not in path.parts
    ]
    return {"error": f"{type(error).__name__}: {error!s:.200}{''.join(theirs[-1:])}"}


if __name__ == "__main__":
    serve(sys.argv[1])
