"""Python's `readline`, which lets `input` edit a line and recall earlier ones."""

import os
import time
from functools import cache
from importlib import import_module
from threading import Thread
from types import ModuleType

POLL_SECONDS = 0.5
_DROP_THE_LINE = b"\x15\n"


@cache
def line_editor() -> ModuleType | None:
    """The module, ready for use. Windows has none: its console edits lines itself."""
    try:
        readline = import_module("readline")
    except ImportError:
        return None
    if "libedit" in (readline.__doc__ or ""):
        Thread(target=_end_input_on_hang_up, daemon=True).start()
    return readline


def _end_input_on_hang_up() -> None:
    """libedit, which macOS has, reads a closed terminal for ever and lets no signal through."""
    while os.isatty(0):
        time.sleep(POLL_SECONDS)
    reader, writer = os.pipe()
    os.write(writer, _DROP_THE_LINE)
    os.close(writer)
    os.dup2(reader, 0)
