"""One sitting at a table, and what is left behind however it ends."""

import signal
import sys
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from threading import Timer

from cardtable.bots.levels import SEARCH, SEARCHER
from cardtable.hearts import Deal
from cardtable.store import Store, write_record
from cardtable.store.saved import HOST
from cardtable.table import Table
from cardtable.table.analyst import Analyst
from cardtable.table.bots import Bots
from cardtable.terminal import messages
from cardtable.terminal.daily import daily_results
from cardtable.terminal.game import Game, Quit, review
from cardtable.terminal.scores import score_sheet, verdict
from cardtable.terminal.screen import Screen
from cardtable.terminal.settings import Settings

COACH_DELAY = 1.0
"""Seconds into a sitting at which the coach starts to load, clear of the first prompt."""


def sit_down(table: Table, settings: Settings, record: Path | None) -> None:
    """Play until the match ends or the person leaves. Then close the table and write the record."""
    day, screen = table.saved.daily, Screen()
    if not table.people and not (settings.pace and screen.is_terminal):
        screen.is_attended = False  # Nobody plays, and nobody is watching.
    SEARCH.start()
    if table.people and screen.is_attended:
        _ready_the_coach()
    _leave_tidily_on_signals()
    try:
        _play(table, screen, settings, record)
    except KeyboardInterrupt:
        screen.print("", *messages.farewell(table))
        raise
    if screen.is_attended and table.saved.finished_deals:
        screen.print(*score_sheet(table), *verdict(table), "")
    if day and table.match.is_over and table.store and table.is_saved:
        screen.print(*daily_results(table.store, date.fromisoformat(day)), "")
    screen.print(*messages.farewell(table))


def step_through(
    deals: Sequence[Deal], totals: Sequence[int], seats: Sequence[str], seat: int, number: int
) -> None:
    """Replay finished deals for `seat`, from deal `number`, until the person leaves."""
    screen = Screen()
    with screen.taken_over():
        review(deals, totals, seats, seat, number, screen, Settings())


def _play(table: Table, screen: Screen, settings: Settings, record: Path | None) -> None:
    analyst = Analyst(table.store or Store())

    def review_in_background() -> None:
        if table.store and screen.is_attended:
            analyst.wake(HOST)

    try:
        with closing(analyst), table, screen.taken_over(), suppress(Quit, EOFError):
            Game(table, screen, settings, review_in_background).play()
    finally:
        if record and table.saved.daily and not table.match.is_over:
            print("No record is written, since it would show every hand.", file=sys.stderr)
        elif record:
            write_record(table.match, record, table.seats)


def _ready_the_coach() -> None:
    """Load the policy and the search while the person thinks, so that a hint comes at once."""
    timer = Timer(COACH_DELAY, lambda: Bots().prepare(["hard", SEARCHER]))
    timer.daemon = True
    timer.start()


def _leave_tidily_on_signals() -> None:
    """A closed terminal or a `kill` still ends the outside bots and writes the record."""
    for name in ("SIGHUP", "SIGTERM"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
