"""Our own side of the bot protocol: answering the requests of someone else's program."""

from codecs import BOM_UTF8
from functools import partial
from typing import IO

from cardtable.cards import Card
from cardtable.errors import BadInput, saying_where
from cardtable.hearts.player import Player
from cardtable.hearts.record import codes
from cardtable.hearts.view import View
from cardtable.seats.position import check_position
from cardtable.seats.protocol import as_line, read_request

MAX_REQUEST_BYTES = 64 * 1024


def answer_requests(player: Player, requests: IO[bytes], answers: IO[bytes]) -> None:
    """Answer each line until there are no more. A bad one raises `BadInput`."""
    lines = iter(partial(requests.readline, MAX_REQUEST_BYTES + 1), b"")
    for number, line in enumerate(lines, start=1):
        if line.isspace():
            continue
        with saying_where(f"line {number}"):
            if len(line) > MAX_REQUEST_BYTES:
                raise BadInput(f"it is longer than the limit of {MAX_REQUEST_BYTES // 1024} KiB")
            cards = _choose(player, read_request(line.removeprefix(BOM_UTF8)))
        answers.write(as_line({"cards": codes(cards)}))
        answers.flush()


def _choose(player: Player, view: View) -> list[Card]:
    check_position(view)
    cards = list(player.choose_pass(view)) if view.ask == "pass" else [player.choose_card(view)]
    if not set(cards) <= set(view.legal):
        raise BadInput(f"legal lacks {' '.join(codes(cards))}, which these rules allow")
    return cards
