"""Ctrl-C, a closed terminal and `kill`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

POLL_SECONDS = 0.25


def leave_tidily_on_signals() -> None:
    """A closed terminal or a `kill` still ends the outside bots and writes the record."""
    for name in ("SIGHUP", "SIGTERM"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))


@contextmanager
def polling_for_signals(is_editing: bool = False) -> Iterator[None]:
    """Keep interrupting a wait for input, so that no signal has to wait for Enter.

    Python acts on a signal only if it interrupts the wait. One that comes while the prompt is
    drawn, or a key is echoed, does not. A line editor waits in `select`, and its reads are spared:
    libedit drops the line if one is interrupted.
    """
    if sys.platform == "win32":
        yield
    else:
        usual = signal.signal(signal.SIGALRM, lambda *_: None)
        signal.siginterrupt(signal.SIGALRM, not is_editing)
        timer = signal.setitimer(signal.ITIMER_REAL, POLL_SECONDS, POLL_SECONDS)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *timer)
            signal.signal(signal.SIGALRM, usual)
