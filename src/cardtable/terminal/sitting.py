"""One sitting at a table, and what is left behind however it ends."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import date
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from cardtable.hearts.match import MatchState
from cardtable.store import Store, StoreFailure, write_record
from cardtable.store.saved import HOST
from cardtable.study.rating import rating_of
from cardtable.table import Table
from cardtable.terminal import messages
from cardtable.terminal.daily import daily_results
from cardtable.terminal.game import Game, Quit, review
from cardtable.terminal.scores import score_sheet, verdict
from cardtable.terminal.screen import Screen
from cardtable.terminal.settings import Settings
from cardtable.terminal.signals import leave_tidily_on_signals
from cardtable.thinker import Thinker

if TYPE_CHECKING:
    from cardtable.study.analyst import Analyst


def sit_down(table: Table, thinker: Thinker, settings: Settings, record: Path | None) -> None:
    """Play until the match ends or the person leaves. Then close the table and write the record."""
    day, screen, has_people = table.saved.daily, Screen(), bool(table.saved.people)
    if not has_people and not (settings.pace and screen.is_terminal):
        screen.is_attended = False  # Nobody plays, and nobody is watching.
    thinker.prepare_coach(is_awaited=has_people and screen.is_attended)
    leave_tidily_on_signals()
    try:
        _play(table, thinker, screen, settings, record)
    except KeyboardInterrupt:
        screen.print("", *messages.farewell(table))
        raise
    if screen.is_attended and table.saved.finished:
        screen.print(*score_sheet(table), *verdict(table), "")
    if day and table.match.is_over and table.store and table.is_saved:
        screen.print(*daily_results(table.store, date.fromisoformat(day)), "")
    elif table.match.is_over and screen.is_attended and not table.saved.practice:
        _suggest_a_level(table, screen)
    screen.print(*messages.farewell(table))


def step_through(deals: Sequence[MatchState], seats: Sequence[str], seat: int, number: int) -> None:
    """Replay finished deals for `seat`, from deal `number`, until the person leaves."""
    screen = Screen()
    with screen.taken_over():
        review(deals, seats, seat, number, screen, Settings())


def _play(
    table: Table, thinker: Thinker, screen: Screen, settings: Settings, record: Path | None
) -> None:
    try:
        with (
            _reviews(table.store if screen.is_attended else None) as review_in_background,
            closing(table),
            screen.taken_over(),
            suppress(Quit, EOFError),
        ):
            Game(table, thinker, screen, settings, review_in_background).play()
    finally:
        if record and table.saved.daily and not table.match.is_over:
            print("No record is written, since it would show every hand.", file=sys.stderr)
        elif record:
            write_record(table.whole(), record, table.saved.seats)


@contextmanager
def _reviews(store: Store | None) -> Iterator[Callable[[], None]]:
    """A call that has the host's finished deals reviewed. Nothing is loaded until the first."""

    @cache
    def analyst(store: Store) -> "Analyst":
        from cardtable.study.analyst import Analyst
        from cardtable.thinker.pool import ThinkerPool

        return started.enter_context(closing(Analyst(store, ThinkerPool(workers=1))))

    with ExitStack() as started:
        yield lambda: analyst(store).wake(HOST) if store else None


def _suggest_a_level(table: Table, screen: Screen) -> None:
    """The rating is the host's, so it says nothing to several people."""
    with suppress(StoreFailure):
        if table.store and len(table.saved.people) == 1 and (rating := rating_of(table.store)):
            screen.print(rating.in_words(), "")
