"""`cardtable export`: a saved match as a record file."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.runtime.text import printable
from cardtable.store import Store, write_record

EXAMPLES = """\
Examples:

  cardtable export 3 match.json    write match 3 to a file
  cardtable review match.json      go through it, on any machine
  cardtable export 3 match.pbn     its deals, for a bridge program or --deal"""


def export(
    match_id: Annotated[int, Argument(metavar="ID", help="As cardtable history lists it.")],
    file: Annotated[
        Path,
        Argument(
            metavar="FILE",
            help="Where to write the JSON; or PBN, if it ends in .pbn.",
            readable=False,
        ),
    ],
) -> None:
    """Write a saved match to a record file."""
    saved = (store := Store()).load(match_id)
    match = store.deals.whole(saved)
    if (saved.daily or len(saved.seated) > 1) and not match.deal.is_over:
        if not saved.finished:
            raise BadInput("a record shows every hand, so finish the deal first")
        match = Match.from_deals(match.deals[:-1], totals=match.starting_totals)
    write_record(match, file, saved.seats)
    print(f"Wrote match {match_id} to {printable(str(file))}", file=sys.stderr)
