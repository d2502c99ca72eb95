"""The files that people name, and the text in them."""

import io
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardtable.errors import quote_path, trying_to
from cardtable.runtime.arguments import check_type


def user_path(path: str | os.PathLike[str], name: str = "path") -> Path:
    """The argument of this `name` as a path, with the home folder for `~`."""
    check_type(name, path, str | os.PathLike, "a path")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own fails on "~draft.json")


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """A file to read, in any Unicode encoding and with any line ends."""
    with trying_to(f"read {quote_path(path)}"), path.open("rb") as raw:
        yield io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace")
