"""Flags that `hearts` and `resume` share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from cardtable.bots.levels import LEVELS, check_samples
from cardtable.errors import BadInput, quote
from cardtable.seats import check_timeout

_DISPLAY = "Display"
_BOTS = "Bots"

Seats = Annotated[
    list[str] | None,
    Option(
        metavar="A,B,C,D",
        help=f"Who sits where, from HAND 1: human, {', '.join(LEVELS)}, a .py file,"
        " py:module:Name or cmd:COMMAND. It may be repeated.",
    ),
]
Record = Annotated[
    Path | None, Option(metavar="FILE", help="Write the match there, as JSON, on leaving.")
]
Open = Annotated[bool, Option("--open", help="Show every hand.", rich_help_panel=_DISPLAY)]
Pace = Annotated[
    float,
    Option(
        metavar="SECONDS",
        help="Wait this long for a bot's card; 0 for no waiting.",
        rich_help_panel=_DISPLAY,
    ),
]
Auto = Annotated[
    bool, Option("--auto", help="Let forced cards play themselves.", rich_help_panel=_DISPLAY)
]
Tutor = Annotated[
    bool, Option("--tutor", help="Be warned before a choice that costs two points or more.")
]
Samples = Annotated[
    int | None,
    Option(metavar="N", help="Deals that expert may draw for a move.", rich_help_panel=_BOTS),
]
BotTimeout = Annotated[
    float | None,
    Option(metavar="SECONDS", help="An outside bot's time for a move (10).", rich_help_panel=_BOTS),
]


def check_flags(samples: int | None, bot_timeout: float | None) -> None:
    """Refuse now what would otherwise fail in the middle of a match."""
    check_samples(samples)
    check_timeout(bot_timeout)


def read_totals(text: str) -> list[int]:
    """The numbers of `--totals`."""
    try:
        return [int(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise BadInput(f"--totals takes numbers such as 20,80,90,70, not {quote(text)}") from None
