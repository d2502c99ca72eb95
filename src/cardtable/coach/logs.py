"""An arena's log, which holds one record a line."""

from contextlib import suppress
from pathlib import Path

from cardtable.errors import BadInput, quote, quote_path, trying_to
from cardtable.hearts import Deal
from cardtable.hearts.record import MAX_BYTES, parse_record


def is_log(path: Path) -> bool:
    """Whether `path` is a file in which a second JSON object follows a first on the next line."""
    with suppress(OSError):
        if path.is_file():  # A pipe can be read only once.
            with path.open("rb") as file:
                return file.readline(MAX_BYTES).rstrip().endswith(b"}") and file.read(1) == b"{"
    return False


def read_log_line(path: Path, number: int) -> tuple[list[Deal], list[str]]:
    """The deals and the seats in the record on line `number`, counting from 1."""
    name, line = quote_path(path), b""
    with trying_to(f"read {name}"), path.open("rb") as file:
        for read in range(number):
            if not (line := file.readline(MAX_BYTES + 1)):
                raise BadInput(f"there is no line {quote(number)}: {name} has {read:,}")
            if len(line) > MAX_BYTES:
                break  # Which parse_record refuses.
    return parse_record(line)
