"""Flags that `arena`, `tournament` and `bot` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from cardtable.bots.levels import LEVELS
from cardtable.cli.rule_flags import PLAYERS_HELP

SEATS_HELP = f"{', '.join(LEVELS)}, a .py file, py:module:Name or cmd:COMMAND"


def count_option(help: str) -> object:
    """A flag that takes a number, and whose `help` gives the default."""
    return Option(metavar="N", help=help, show_default=False)


Players = Annotated[int, count_option(PLAYERS_HELP)]
Samples = Annotated[int | None, count_option("Deals that expert may draw for a move.")]
Timeout = Annotated[
    float | None, Option(metavar="SECONDS", help="An outside bot's time for a move (10).")
]
Log = Annotated[
    Path | None, Option(metavar="FILE", help="Write each play of a deal as a line of JSON.")
]
