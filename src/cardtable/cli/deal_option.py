"""`--deal` and `--board`: deals from a file, or pasted on the command line."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from cardtable.errors import BadInput, quote_path, saying_where
from cardtable.hearts import Rules
from cardtable.hearts.pbn import count_boards, parse_deal, parse_deals
from cardtable.piles import Hand
from cardtable.runtime.files import open_text
from cardtable.spelling import has_many_cards

MAX_FILE = 5_000_000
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
    if _names_a_file(given):
        with open_text(Path(given)) as file, saying_where(quote_path(given)):
            text = file.read(MAX_FILE + 1)
            if len(text) > MAX_FILE:
                raise BadInput(f"a file of deals may hold {MAX_FILE // 10**6} MB at most")
            return parse_deals(text, board, most, seed)
    with saying_where("--deal"):
        if board is None and count_boards(given) <= 1:
            return [parse_deal(given, seed)]
        return parse_deals(given, board, most, seed)


def _names_a_file(text: str) -> bool:
    """A missing file is told from a mistyped deal, so that each gets its own error."""
    is_a_deal = count_boards(text) or has_many_cards(text) or " /" in text or not text.strip()
    return not is_a_deal or os.path.exists(text)  # noqa: PTH110 (Path's own fails on long text)
