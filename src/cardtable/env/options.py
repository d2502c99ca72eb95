"""The `options` of a reset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardtable.deal_files import given_deals
from cardtable.errors import BadInput, check_choice
from cardtable.hearts.pack import check_hands
from cardtable.piles import Hand
from cardtable.runtime.arguments import check_list, check_type, plain_int


def given_hands(options: Mapping[str, Any] | None, players: int, seed: int) -> list[Hand] | None:
    """The hands that the options give, if any. The `seed` deals cards that they leave unknown."""
    check_type("options", options := options or {}, Mapping, "a dict")
    for key in options:
        check_choice("an option", key, ("deal", "board"))
    deal, board = options.get("deal"), plain_int(options.get("board"))
    if isinstance(deal, str | Path):
        [hands] = given_deals(deal, "the deal", board, 1, seed)
    elif board is not None:
        raise BadInput("a board is one deal of a file, so it needs that file as the deal")
    elif deal is None:
        return None
    else:
        check_list("the deal", deal)
        check_hands(hands := [Hand.parse(it) if isinstance(it, str) else Hand(it) for it in deal])
    if len(hands) != players:
        raise BadInput(f"the deal has {len(hands)} hands for {players} players")
    return hands
