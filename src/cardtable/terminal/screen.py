"""The terminal itself: what is shown, what is typed, and the time between.

With a person at the keyboard, each page replaces the last. With piped input, pages follow one
another, nothing waits, and what is read is echoed so that the output reads as a transcript.
"""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from cardtable.runtime.text import printable

MAX_LINE = 1_000
"""How many characters of an answer are read. The rest of its line is dropped."""

_HOME_AND_CLEAR = "\x1b[H\x1b[2J"

Line = Text | str


class Screen:
    """Standard input and output. Text is never taken for markup."""

    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.is_attended = bool(sys.stdin and sys.stdin.isatty())
        self.redraws = False
        self._shown_at = time.monotonic()

    @property
    def height(self) -> int | None:
        """How many rows a page may fill; any number, where pages scroll."""
        return self._console.height if self.redraws else None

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

    def wrap(self, lines: Sequence[Line]) -> list[Text]:
        """The rows that `lines` take up."""
        texts = [Text.assemble(line) for line in lines]
        if not self.redraws:
            return texts
        return [row for text in texts for row in text.wrap(self._console, self._console.width)]

    def print(self, *lines: Line) -> None:
        """Add lines below what is there."""
        for line in lines:
            self._console.print(line)
        self._shown_at = time.monotonic()

    def show(self, page: Sequence[Line]) -> None:
        """Start a new page. The cursor stays at the end of its last line."""
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(map(Text.assemble, page)), end="")
        print(_HOME_AND_CLEAR if self.redraws else "\n", capture.get(), sep="", end="", flush=True)
        self._shown_at = time.monotonic()

    def hide(self) -> None:
        """Push what is shown out of sight, where the next page would not replace it."""
        if not self.redraws:
            print("\n" * self._console.height)

    def linger(self, seconds: float) -> None:
        """Wait until the page has been up for this long. A bot's thinking counts towards it."""
        time.sleep(max(0.0, self._shown_at + seconds - time.monotonic()))

    def forget_keys(self) -> None:
        """Drop what was typed ahead, so that a stray Enter cannot skip the page to come."""
        if self.is_attended and sys.platform != "win32":
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def ask(self, prompt: str = "") -> str:
        """The next line typed, without the spaces around it. Raises `EOFError` at the end."""
        print(prompt, end="", flush=True)
        line = rest = sys.stdin.readline(MAX_LINE) if sys.stdin else ""
        while len(rest) == MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE)
        answer = line.lstrip("\ufeff").strip()
        if not (self.is_attended and line):
            print(printable(answer), flush=True)
        if not line:
            raise EOFError
        return answer
