"""A progress bar for long work, which Ctrl-C may cut short."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

Figures = TypeVar("Figures")
Advance = Callable[[int, int, str], None]
"""Tells a bar how much is done, out of how much, and what to say beside it."""


class _Console(Console):
    def show_cursor(self, show: bool = True) -> bool:
        """Leave the cursor in sight: a process that is killed or stopped cannot bring it back."""
        return False


@contextmanager
def progress_bar(first_words: str) -> Iterator[Advance]:
    """A bar on standard error, if that is a terminal. It is wiped when the work ends."""
    console = _Console(stderr=True)
    columns = BarColumn(30), TaskProgressColumn(), TimeRemainingColumn(), "{task.description}"
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=hidden
    ) as bar:
        task = bar.add_task(first_words, total=None)
        yield lambda done, total, words: bar.update(
            task, completed=done, total=total, description=words
        )


def measure(
    run: Callable[[Callable[[Figures], None]], Figures],
    status: Callable[[Figures], tuple[int, int, str]],
    in_words: Callable[[Figures], str],
) -> None:
    """Print the figures of a run that reports as it goes: after Ctrl-C, those so far."""
    latest: Figures | None = None

    def report(figures: Figures) -> None:
        nonlocal latest
        latest = figures
        advance(*status(figures))

    try:
        with progress_bar("starting") as advance:
            final = run(report)
    except KeyboardInterrupt:
        measured = "these are the figures so far" if latest else "nothing was measured"
        print(f"Interrupted; {measured}.", file=sys.stderr)
        if latest:
            print(in_words(latest))
        raise
    print(in_words(final))
