"""Deals that someone gives: as text, or as the name of a file."""

import os
from pathlib import Path

from cardtable.errors import BadInput, quote_path, saying_where
from cardtable.hearts.pbn import count_boards, parse_deal, parse_deals
from cardtable.piles import Hand
from cardtable.runtime.files import open_text, user_path
from cardtable.spelling import has_many_cards

MAX_FILE = 5_000_000


def given_deals(
    given: str | Path, name: str, board: int | None, most: int, seed: int | None
) -> list[list[Hand]]:
    """As `parse_deals`, of a file or of the text itself, which errors call by this `name`."""
    if isinstance(given, Path) or _names_a_file(given):
        with open_text(user_path(given)) as file, saying_where(quote_path(given)):
            text = file.read(MAX_FILE + 1)
            if len(text) > MAX_FILE:
                raise BadInput(f"a file of deals may hold {MAX_FILE // 10**6} MB at most")
            return parse_deals(text, board, most, seed)
    with saying_where(name):
        if board is None and count_boards(given) <= 1:
            return [parse_deal(given, seed)]
        return parse_deals(given, board, most, seed)


def _names_a_file(text: str) -> bool:
    """A missing file is told from a mistyped deal, so that each gets its own error."""
    is_a_deal = has_many_cards(text) or " /" in text or not text.strip() or count_boards(text)
    return not is_a_deal or os.path.exists(text)  # noqa: PTH110 (Path's own fails on long text)
