"""A bot that someone else wrote. It runs in a process of its own, where it sees only its view."""

import json
import os
import pickle
import time
import weakref
from collections.abc import Sequence
from numbers import Real
from pathlib import Path
from threading import Lock

from cardtable.cards import Card
from cardtable.errors import BadInput, Failure, quote, trying_to
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.runtime.arguments import check_type
from cardtable.runtime.children import Child, python_command
from cardtable.runtime.lines import LineReader
from cardtable.seats.bot import Bot
from cardtable.seats.names import command_words
from cardtable.seats.protocol import MAX_ANSWER_BYTES, BadAnswer, parse_answer, write_request
from cardtable.seats.sources import NestedRun

LOAD_SECONDS = 120
MOVE_SECONDS = 10
MAX_MOVE_SECONDS = 86_400
EXIT_SECONDS = 1
PULSE_SECONDS = 0.25
"""How often a silent bot is checked for life. Its own children may be holding its output open."""
MAX_NAME_LENGTH = 200
INSIDE_BOT = "CARDTABLE_INSIDE_BOT"
"""A variable that is set for a bot's process, and so for all that it starts."""


class BotFailure(Failure):
    """An outside bot crashed, hung, or gave an answer that is no legal move."""

    view: View | None = None
    """What it had been asked."""
    traceback: str | None = None


def check_timeout(seconds: float | None) -> None:
    """Refuse a time for a move that is out of range. `None` stands for the default."""
    check_type("a bot's timeout", seconds, Real | None, "a number of seconds")
    if seconds is not None and not 0 < seconds <= MAX_MOVE_SECONDS:
        raise BadInput(
            f"a bot's timeout must be above 0 and at most {MAX_MOVE_SECONDS:,} s, not {seconds:g}"
        )


def check_not_nested() -> None:
    """Refuse to start bots from within a bot."""
    if INSIDE_BOT in os.environ:
        raise NestedRun


class OutsideBot(Player):
    """A `cmd:` program, or a Python bot in `cardtable.seats.host`. Its first fault ends it."""

    def __init__(self, bot: Bot, timeout: float | None, folder: Path | None, quiet: bool) -> None:
        check_not_nested()
        super().__init__(bot.seat)
        self._label = f"the bot {quote(bot.seat, MAX_NAME_LENGTH)}"
        self._move_seconds = float(timeout or MOVE_SECONDS)
        self._allowance = max(LOAD_SECONDS, self._move_seconds)
        self._fault: BadAnswer | None = None
        self._is_hosted = self._is_loading = bot.source is not None
        self.remembers = False
        """Whether a Python bot may have changed since it was loaded."""
        command = python_command("cardtable.seats.host") if bot.source else command_words(bot.seat)
        with trying_to(f"start {self._label}", Failure if bot.source else BadInput):
            self._child = Child(command, folder, variables={INSIDE_BOT: "1"}, quiet=quiet)
        self._answers = LineReader(self._child.output, MAX_ANSWER_BYTES + len(b"\r\n"))
        self._closing = Lock()
        self._end = weakref.finalize(self, _end, self._child, self._answers)
        if bot.source:
            self._child.send(pickle.dumps(bot.source))

    def choose_pass(self, view: View) -> list[Card]:
        return self.choose_all([view])[0]

    def choose_card(self, view: View) -> Card:
        return self.choose_all([view])[0][0]

    def choose_all(self, views: Sequence[View]) -> list[list[Card]]:
        """Its cards for each view. Unless it `can_play_many`, there must be only one."""
        self.await_loading()
        if not self._fault:
            try:
                return self._ask(views)
            except BadAnswer as fault:
                self._give_up(fault)
            finally:
                self._allowance = self._move_seconds
        failure = BotFailure(f"{self._label} {self._fault}")
        failure.view, failure.traceback = views[0], getattr(self._fault, "traceback", None)
        raise failure

    def can_play_many(self) -> bool:
        """Whether it can be asked about many deals in turn, as far as is known."""
        self.await_loading()
        return self._is_hosted and not self.remembers

    def forget(self) -> None:
        """Have a bot that `remembers` loaded afresh."""
        if self.remembers:
            self._child.send(b"\n")
            self._is_loading, self.remembers = True, False
            self._allowance = max(LOAD_SECONDS, self._move_seconds)

    def await_loading(self) -> None:
        """Hear from the host of a Python bot whether there is such a class."""
        if not self._is_loading:
            return
        self._is_loading = False
        try:
            missing, self.remembers = map(json.loads, self._exchange(b"").split(b"\t"))
        except BadAnswer as fault:
            self._give_up(fault)
            return
        if missing:
            self.close()
            raise BadInput(f"cannot load {self._label}: {missing}")

    def close(self) -> None:
        """Tell the bot to exit, and see that it does."""
        with self._closing:
            self._end()

    def _ask(self, views: Sequence[View]) -> list[list[Card]]:
        line = self._exchange(b"\t".join(write_request(view)[:-1] for view in views) + b"\n")
        answers = line.split(b"\t") if self._is_hosted else [line]
        self.remembers = self._is_hosted and answers[-1].strip() == b"true"
        return list(map(parse_answer, answers, views))

    def _give_up(self, fault: BadAnswer) -> None:
        self._fault = fault
        self._child.process.kill()
        self.close()

    def _exchange(self, request: bytes) -> bytes:
        """Send `request`, and return the bot's next line."""
        self._child.send(request)
        deadline, had_exited = time.monotonic() + self._allowance, False
        while (seconds_left := deadline - time.monotonic()) > 0:
            if line := self._answers.read(min(seconds_left, PULSE_SECONDS)):
                return line
            if had_exited or line == b"":
                raise BadAnswer(self._manner_of_exit())
            had_exited = self._child.process.poll() is not None
        raise BadAnswer(f"timed out: it gave no answer within the limit of {self._allowance:g} s")

    def _manner_of_exit(self) -> str:
        self.close()
        status = self._child.process.returncode
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return f"closed its output without answering, and {how}"


def _end(child: Child, answers: LineReader) -> None:
    try:
        child.hang_up()
        child.await_exit(EXIT_SECONDS)
    finally:
        child.kill()
        answers.close()
