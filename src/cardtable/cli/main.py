"""The entry point. Whatever goes wrong becomes one line and an exit status."""

import codecs
import io
import os
import sys
from contextlib import suppress

from cardtable.errors import BadInput, Failure
from cardtable.runtime.text import printable
from cardtable.spelling import SUIT_CODES, SUIT_SYMBOLS

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130

_PLAIN = dict(zip(SUIT_SYMBOLS + "±×–", [*SUIT_CODES, "+/-", "x", "-"], strict=True))


def main() -> None:
    """Run the command line, and exit."""
    try:
        _accept_any_text()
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
        print(f"cardtable: {printable(str(error), ' ')}", file=sys.stderr)
    return status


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
