"""The terminal itself: what is shown, what is typed, and the time between.

With a person at the keyboard, each page replaces the last. With piped input, pages follow one
another, nothing waits, and what is read is echoed so that the output reads as a transcript.
"""

import re
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from cardtable.runtime.text import printable
from cardtable.terminal.line_editor import line_editor
from cardtable.terminal.signals import polling_for_signals

MAX_LINE = 1_000
"""How many characters of an answer are read. The rest of its line is dropped."""

_HOME_AND_CLEAR = "\x1b[H\x1b[2J"

_COLOUR = re.compile("\x1b\\[[\\d;]*m")

Line = Text | str


class Size(NamedTuple):
    """The columns and rows that a page may fill."""

    width: int
    height: int

    def wrap(self, lines: Sequence[Line]) -> list[Text]:
        """The rows that `lines` take up."""
        return [row for line in lines for row in Text.assemble(line).wrap(_MEASURE, self.width)]


_MEASURE = Console()


class Screen:
    """Standard input and output. Text is never taken for markup."""

    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.is_attended = bool(sys.stdin and sys.stdin.isatty())
        self.redraws = False
        self._shown_at = time.monotonic()
        can_edit = self.is_attended and self.is_terminal and not self._console.is_dumb_terminal
        self._readline = line_editor() if can_edit else None

    @property
    def size(self) -> Size | None:
        """The room for a page; there is no limit where pages scroll."""
        return Size(*self._console.size) if self.redraws else None

    @property
    def is_terminal(self) -> bool:
        """Whether the output goes to a terminal."""
        return self._console.is_terminal

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Use the alternate screen, which keeps no scrollback for anyone to find a hand in."""
        can_redraw = self.is_attended and not self._console.is_dumb_terminal
        self.redraws = can_redraw and self._console.set_alt_screen(True)
        try:
            yield
        finally:
            if self.redraws:
                self._console.set_alt_screen(False)
            self.redraws = False

    def print(self, *lines: Line) -> None:
        """Add lines below what is there."""
        for line in lines:
            self._console.print(line)
        self._shown_at = time.monotonic()

    def show(self, page: Sequence[Line]) -> None:
        """Start a new page. The cursor stays at the end of its last line."""
        drawn = self._render(Text("\n").join(map(Text.assemble, page)))
        print(_HOME_AND_CLEAR if self.redraws else "\n", drawn, sep="", end="", flush=True)
        self._shown_at = time.monotonic()

    def hide(self) -> None:
        """Put what was shown and typed out of the next person's reach."""
        if self._readline:
            self._readline.clear_history()
        if not self.redraws:
            print("\n" * self._console.height)

    def linger(self, seconds: float) -> None:
        """Wait until the page has been up for this long. A bot's thinking counts towards it."""
        time.sleep(max(0.0, self._shown_at + seconds - time.monotonic()))

    def forget_keys(self) -> None:
        """Drop what was typed ahead, so that a stray Enter cannot skip the page to come."""
        if not self.is_attended:
            return
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def ask(self, prompt: Line) -> str:
        """The next line typed, without the spaces around it. Raises `EOFError` at the end."""
        if not self._readline:
            print(self._render(prompt), end="", flush=True)
            return self._read_line()
        try:
            with polling_for_signals(is_editing=True):
                # The marks tell readline that a colour takes up no room.
                return input(_COLOUR.sub("\1\\g<0>\2", self._render(prompt)))[:MAX_LINE].strip()
        except EOFError:
            print()
            raise

    def _render(self, text: Line) -> str:
        with self._console.capture() as capture:
            self._console.print(text, end="")
        return capture.get()

    @polling_for_signals()
    def _read_line(self) -> str:
        line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip()
        if not (self.is_attended and line):
            print(printable(answer), flush=True)
        if not line:
            raise EOFError
        return answer
