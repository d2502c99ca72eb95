"""`--deal` and `--board`: deals from a file, or pasted on the command line."""

from typing import Annotated

from typer import Option

from cardtable.deal_files import given_deals
from cardtable.errors import BadInput
from cardtable.hearts import Rules
from cardtable.piles import Hand

DEALS_TO_A_TARGET = 100
"""A match to a target reads this many of a file's deals, or one for each point if that is more."""

Deal = Annotated[
    str | None,
    Option(
        metavar="HANDS|FILE",
        help='The first deal, as "AS 2C ... / KD 3H ... / ..." or PBN; or a file of deals.',
    ),
]
Board = Annotated[int | None, Option(metavar="N", help="Take only this board of --deal.")]


def read_deals(
    given: str | None, board: int | None, rules: Rules, seed: int | None = None
) -> list[list[Hand]]:
    """The hands of the match's first deals: none, where it is left to the shuffle."""
    if given is None:
        if board is not None:
            raise BadInput("--board picks one deal of a file, so it needs --deal FILE")
        return []
    most = rules.deals or max(rules.target or 0, DEALS_TO_A_TARGET)
    return given_deals(given, "--deal", board, most, seed)
