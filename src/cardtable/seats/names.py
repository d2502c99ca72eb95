"""How seats are named: `human`, a level, a `.py` file, `py:module:Name` or `cmd:COMMAND`."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable

from cardtable.bots.levels import LEVELS
from cardtable.errors import BadInput, quote

HUMAN = "human"
PYTHON = "py:"
COMMAND = "cmd:"
FILE_ENDINGS = (".py", ".py.txt", ".ipynb")
"""A browser or an editor may add `.txt` unasked."""
IS_WINDOWS = os.name == "nt"

_SEAT = re.compile(rf"(?:^|,)(\s*{COMMAND}.*|[^,]*)", re.IGNORECASE | re.DOTALL)


def parse_seats(flags: Iterable[str]) -> list[str]:
    """The seats in `--seats` flags. Commas part them, but `cmd:` takes the rest of its flag."""
    return [parse_seat(text) for flag in flags for text in _SEAT.findall(flag)]


def parse_seat(text: str) -> str:
    """The usual spelling of one seat."""
    kind, colon, rest = (part.strip() for part in text.partition(":"))
    kind = kind.lower() + colon
    if kind == COMMAND:
        command_words(kind + rest)
    elif kind == PYTHON:
        _check_class_path(rest)
    elif is_file(text.strip()):
        return os.path.expanduser(text.strip())  # noqa: PTH111 - A Path would drop a leading "./".
    elif kind not in (HUMAN, *LEVELS):
        raise BadInput(
            f"{quote(text)} is not a seat; use {HUMAN}, {', '.join(LEVELS)},"
            f" a .py file, {PYTHON}module:Name or {COMMAND}COMMAND"
        )
    return kind + rest


def is_outside(seat: str) -> bool:
    """Whether `seat` runs code that is not ours."""
    return seat.startswith((PYTHON, COMMAND)) or is_file(seat)


def is_file(seat: str) -> bool:
    """Whether `seat` is the path of a Python file or a notebook."""
    return seat.lower().endswith(FILE_ENDINGS) and not seat.startswith((PYTHON, COMMAND))


def command_line(words: Iterable[str]) -> str:
    """A command as this system's shell would have it typed."""
    return subprocess.list2cmdline(words) if IS_WINDOWS else shlex.join(words)


def command_words(seat: str) -> list[str]:
    """The program and the arguments of a `cmd:` seat, which may be quoted as for a shell."""
    lexer = shlex.shlex(seat.removeprefix(COMMAND), posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if IS_WINDOWS:
        lexer.escape = ""  # There, a backslash parts folders.
    try:
        words = list(lexer)
    except ValueError as error:
        raise BadInput(f"cannot read the command in {quote(seat)}: {error}") from None
    if not words:
        raise BadInput(f'{COMMAND} needs a command, as in "{COMMAND}node bot.js"')
    return words


def _check_class_path(path: str) -> None:
    module, _, name = path.partition(":")
    if not name.isidentifier() or not re.fullmatch(r"[\w-]+(\.[\w-]+)*", module):
        raise BadInput(
            f"{quote(PYTHON + path)} is not {PYTHON}module:Name;"
            f" the class Bot in bots/mine.py is {PYTHON}bots.mine:Bot, or just bots/mine.py"
        )
