"""A person at a terminal: the real command in a pseudo-terminal, and what it shows."""

import os
import re

import pexpect
import pyte

from tests.support import COMMAND

CARD = r"(?:Spade|Heart|Diamond|Club) (?:\d+|Jack|Queen|King|Ace)"
NEW_PAGE = "\x1b[H\x1b[2J"

ONE_SUIT_EACH = "N:...AKQJT98765432 ..AKQJT98765432. .AKQJT98765432.. AKQJT98765432..."
"""With no pass, HAND 1 leads clubs that nobody can follow, and shoots the moon."""


class Keyboard:
    def __init__(self, *arguments, encoding="utf-8", size=(80, 24), **environment):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.Stream(self.screen)
        self.output = ""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
        }
        self.child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            env=inherited | {"TERM": "xterm", "PYTHONIOENCODING": encoding} | environment,
            dimensions=size[::-1],
            encoding="utf-8",
            codec_errors="replace",  # Ctrl-C drops unread output, even half of a character.
            timeout=120,
        )
        self.child.delaybeforesend = None

    @property
    def rows(self):
        lines = (self.screen.buffer[y] for y in range(self.screen.lines))
        columns = range(self.screen.columns)
        return ["".join(line[x].data for x in columns).rstrip() for line in lines]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prompt(self):
        """The cursor's row, up to the cursor."""
        cursor = self.screen.cursor
        return "".join(self.screen.buffer[cursor.y][x].data for x in range(cursor.x))

    @property
    def pages(self):
        """Every page that has been drawn, as rows without their colours."""
        pages = self.output.split("\x1b[?1049l")[0].split(NEW_PAGE)[1:]
        return [re.sub(r"\x1b\[[\d;]*m", "", page).split("\r\n") for page in pages]

    def read(self):
        chunk = self.child.read_nonblocking(65_536, self.child.timeout)
        self.output += chunk
        self.stream.feed(chunk[max(chunk.rfind(NEW_PAGE), 0) :])

    def wait(self):
        """Read until the program asks for something."""
        self.read()
        while not re.search(r"(card|cards|to HAND \d|Enter.*): $", self.prompt):
            self.read()
        return self

    def until(self, text):
        """Read until the screen shows `text`."""
        while text not in self.text:
            self.read()
        return self

    def type(self, line=""):
        self.child.sendline(line)
        return self.wait()

    def press(self, keys):
        """Send keys once the line editor has the terminal, which would otherwise echo them."""
        assert self.child.waitnoecho()
        self.child.send(keys)
        return self

    def move(self):
        """Answer the prompt as a person with no plan would."""
        if self.prompt.endswith("enter card: "):
            return self.type(re.search(rf"({CARD})\*", self.text)[1])
        if self.prompt.startswith("Pass"):
            heading = next(row for row in self.rows if row.startswith("HAND 1  "))
            column = heading.index(re.search(r"Your pass, (HAND .)", self.text)[1])
            cards = [found[0] for row in self.rows if (found := re.match(CARD, row[column:]))]
            return self.type(" ".join(cards[:3]))
        return self.type()

    def play_until(self, text):
        for _ in range(200):
            if text in self.text:
                return self
            self.move()
        raise AssertionError(f"{text!r} never came:\n{self.text}")

    def finish(self, keys=""):
        """Send the last keys, and return the exit status."""
        self.child.send(keys)
        try:
            while True:
                self.read()
        except pexpect.EOF:
            self.child.close()
        assert "Traceback" not in self.output
        return self.child.exitstatus
