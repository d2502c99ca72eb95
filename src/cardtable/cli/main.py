"""The entry point. Whatever goes wrong becomes one line and an exit status."""

import codecs
import io
import os
import re
import sys
import warnings
from contextlib import suppress
from typing import Any

from cardtable.errors import BadInput, Failure, Notice
from cardtable.runtime.text import printable
from cardtable.spelling import SUIT_CODES, SUIT_SYMBOLS

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_PLAIN = dict(zip(SUIT_SYMBOLS + "±×–", [*SUIT_CODES, "+/-", "x", "-"], strict=True))


def main() -> None:
    """Run the command line, and exit."""
    try:
        _accept_any_text()
        _ready_the_terminal()
        _show_notices_as_lines()
        from cardtable.cli.app import run  # Here, so that Ctrl-C is quiet while Typer loads.

        status = run(sys.argv[1:])
        print(end="", flush=True)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = FAILED
    except BadInput as error:
        status = _report(error, BAD_INPUT)
    except (Failure, OSError) as error:
        status = _report(error, FAILED)
    _drop_unwritable_output()
    sys.exit(status)


def _report(error: Exception, status: int) -> int:
    with suppress(OSError):
        print(_line(error), end="", file=sys.stderr)
    return status


def _line(message: object) -> str:
    return f"cardtable: {printable(str(message), ' ')}\n"


def _show_notices_as_lines() -> None:
    usual = warnings.formatwarning

    def format_warning(message: object, category: type[Warning], *where: Any, **more: Any) -> str:
        is_ours = issubclass(category, Notice)
        return _line(message) if is_ours else usual(str(message), category, *where, **more)

    warnings.formatwarning = format_warning


def _ready_the_terminal() -> None:
    if sys.platform == "win32":
        os.system("")  # This leaves the older console obeying escape codes.
    for name in ("COLUMNS", "LINES"):  # Some editors and remote shells set them to 0.
        if not re.fullmatch("[1-9][0-9]{0,3}", os.environ.get(name, "")):
            os.environ.pop(name, None)


def _accept_any_text() -> None:
    """Let no byte that comes in, and no symbol that goes out, be an error."""
    codecs.register_error("suit-letters", _suit_letters)
    handlers = {sys.stdin: "replace", sys.stdout: "suit-letters", sys.stderr: "suit-letters"}
    for stream, errors in handlers.items():
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _suit_letters(error: UnicodeError) -> tuple[str, int]:
    """Write Q♠ as QS, which can be typed back, for a terminal that has no such symbol."""
    assert isinstance(error, UnicodeEncodeError)
    return _PLAIN.get(error.object[error.start], "?"), error.start + 1


def _drop_unwritable_output() -> None:
    """Keep Python from complaining as it exits, when it flushes into a closed pipe."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
