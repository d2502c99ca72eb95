"""`cardtable resume`."""

from typing import Annotated

from typer import Argument

from cardtable.cli import table_options
from cardtable.errors import BadInput
from cardtable.seats import parse_seats
from cardtable.store import Store, check_record_path
from cardtable.store.saved import HOST
from cardtable.table import Table
from cardtable.terminal.settings import DEFAULT_PACE, Settings
from cardtable.terminal.sitting import sit_down
from cardtable.thinker import Thinker

EXAMPLES = """\
Examples:

  cardtable resume                                the last unfinished match
  cardtable resume 12                             match 12 of the history
  cardtable resume --seats human,easy,easy,easy   with other opponents"""


def resume(
    match_id: Annotated[
        int | None, Argument(metavar="ID", help="The match (the last unfinished one).")
    ] = None,
    seats: table_options.Seats = None,
    record: table_options.Record = None,
    is_open: table_options.Open = False,
    pace: table_options.Pace = DEFAULT_PACE,
    auto: table_options.Auto = False,
    samples: table_options.Samples = None,
    bot_timeout: table_options.BotTimeout = None,
    tutor: table_options.Tutor = False,
) -> None:
    """Go on with a saved match, from where it was left."""
    settings = Settings(is_open, pace, auto, tutor)
    table_options.check_flags(samples, bot_timeout)
    named = parse_seats(seats or ())
    store = Store()
    saved = store.load(store.latest(unfinished=True) if match_id is None else match_id)
    if saved.room.in_lobby:
        raise BadInput(f"match {saved.id} is waiting for its guests; begin it with cardtable serve")
    if saved.seat_of(HOST) is None and not saved.match.is_over:
        raise BadInput(
            f"you have left match {saved.id}; cardtable review {saved.id} has your deals"
        )
    if record:
        check_record_path(record, saved.match.players)
    table = Table.resume(store, saved, named)
    with Thinker(samples, bot_timeout) as thinker:
        if not saved.match.is_over:
            thinker.prepare(table.saved.seats)
            if is_open or (tutor and saved.daily):
                with table.changing() as draft:
                    draft.mark_assisted()
        sit_down(table, thinker, settings, record)
