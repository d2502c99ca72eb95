"""A bot that someone else wrote. It runs in a process of its own, where it sees only its view."""

import json
import time
import weakref
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread

from cardtable.cards import Card
from cardtable.errors import BadInput, Failure, quote, trying_to
from cardtable.hearts.player import Player
from cardtable.hearts.view import View
from cardtable.runtime.children import Child, python_command
from cardtable.seats.names import COMMAND, PYTHON, command_words
from cardtable.seats.protocol import MAX_ANSWER_BYTES, BadAnswer, parse_answer, write_request

LOAD_SECONDS = 120
MOVE_SECONDS = 10
MAX_MOVE_SECONDS = 86_400
EXIT_SECONDS = 1
PULSE_SECONDS = 0.25
"""How often a silent bot is checked for life. Its own children may be holding its output open."""
MAX_NAME_LENGTH = 200


class BotFailure(Failure):
    """An outside bot crashed, hung, or gave an answer that is no legal move."""


def check_timeout(seconds: float | None) -> None:
    """Refuse a time for a move that is out of range. `None` stands for the default."""
    if seconds is not None and not 0 < seconds <= MAX_MOVE_SECONDS:
        raise BadInput(
            f"a bot's timeout must be above 0 and at most {MAX_MOVE_SECONDS:,} s, not {seconds:g}"
        )


class OutsideBot(Player):
    """A `cmd:` program, or a `py:` class in `cardtable.seats.host`. Its first fault ends it."""

    def __init__(self, seat: str, timeout: float | None = None, folder: Path | None = None) -> None:
        super().__init__(seat)
        self._label = f"the bot {quote(seat, MAX_NAME_LENGTH)}"
        self._move_seconds = timeout or MOVE_SECONDS
        self._allowance = max(LOAD_SECONDS, self._move_seconds)
        self._fault = ""
        self._is_loading = seat.startswith(PYTHON)
        self._child = self._start(folder)
        self._requests: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        self._closing = Lock()
        self._end = weakref.finalize(self, _end, self._child, self._requests)
        Thread(
            target=_relay, args=(self._child, self._requests, self._answers), daemon=True
        ).start()

    def choose_pass(self, view: View) -> list[Card]:
        return self._ask(view)

    def choose_card(self, view: View) -> Card:
        return self._ask(view)[0]

    def await_loading(self) -> None:
        """Hear from the host of a `py:` bot whether there is such a class."""
        if not self._is_loading:
            return
        self._is_loading = False
        try:
            missing = json.loads(self._exchange(b""))["missing"]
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

    def _start(self, folder: Path | None) -> Child:
        if self.name.startswith(COMMAND):
            command = command_words(self.name)
        else:
            command = python_command("cardtable.seats.host", self.name.removeprefix(PYTHON))
        with trying_to(f"start {self._label}"):
            return Child(command, folder)

    def _ask(self, view: View) -> list[Card]:
        self.await_loading()
        if not self._fault:
            try:
                return parse_answer(self._exchange(write_request(view)), view)
            except BadAnswer as fault:
                self._give_up(fault)
            finally:
                self._allowance = self._move_seconds
        raise BotFailure(f"{self._label} {self._fault}")

    def _give_up(self, fault: BadAnswer) -> None:
        self._fault = str(fault)
        self._child.process.kill()
        self.close()

    def _exchange(self, request: bytes) -> bytes:
        """Send `request`, and return the bot's next line."""
        self._requests.put(request)
        deadline = time.monotonic() + self._allowance
        while (seconds_left := deadline - time.monotonic()) > 0:
            had_exited = self._child.process.poll() is not None
            line = None
            with suppress(Empty):
                line = self._answers.get(timeout=min(seconds_left, PULSE_SECONDS))
            if line:
                return line
            if had_exited or line == b"":
                raise BadAnswer(self._manner_of_exit())
        raise BadAnswer(f"timed out: it gave no answer within the limit of {self._allowance:g} s")

    def _manner_of_exit(self) -> str:
        self.close()
        status = self._child.process.returncode
        how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
        return f"closed its output without answering, and {how}"


def _relay(child: Child, requests: SimpleQueue[bytes | None], answers: SimpleQueue[bytes]) -> None:
    """Read one line for each request and no more, so that a flood stays in the pipe."""
    with child.output:
        for request in iter(requests.get, None):
            child.send(request)
            answers.put(child.output.readline(MAX_ANSWER_BYTES + len(b"\r\n")))


def _end(child: Child, requests: SimpleQueue[bytes | None]) -> None:
    try:
        child.hang_up()
        child.await_exit(EXIT_SECONDS)
    finally:
        child.kill()
        requests.put(None)
