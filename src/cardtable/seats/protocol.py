"""The bot protocol: a view as a line of JSON, and the line that answers it."""

import json
from collections.abc import Iterable
from typing import Any

import msgspec

from cardtable.cards import PACK, Card
from cardtable.errors import BadInput, InvalidCard, quote
from cardtable.hearts.record import codes
from cardtable.hearts.rules import OPTIONS, Rules
from cardtable.hearts.trick import Play
from cardtable.hearts.view import View

VERSION = 1
MAX_ANSWER_BYTES = 64 * 1024
MAX_ERROR_LENGTH = 300

_PLAIN_KEYS = ("ask", "seat", "players", "pass_offset", "deal_number", "seed")
_NUMBER_KEYS = ("points", "totals")
_CARD_KEYS = ("hand", "legal", "passed", "received")
_CARDS = {card.code: card for card in PACK}


class BadAnswer(BadInput):
    """A bot gave no move that can be made. The message follows the bot's name in a sentence."""


class _Answer(msgspec.Struct):
    cards: list[str] | None = None
    error: Any = None


def as_line(message: dict[str, Any]) -> bytes:
    """A request or an answer, as it is sent."""
    return json.dumps(message).encode() + b"\n"


def write_request(view: View) -> bytes:
    """The line that asks a bot for its move."""
    return as_line(
        {"protocol": VERSION}
        | {key: getattr(view, key) for key in _PLAIN_KEYS + _NUMBER_KEYS}
        | {key: codes(getattr(view, key)) for key in _CARD_KEYS}
        | {"rules": view.rules.as_dict(), "plays": _pairs(view.plays), "trick": _pairs(view.trick)}
        | {"opener": view.opener}
    )


def read_request(line: bytes) -> View:
    """The view from which `write_request` made `line`."""
    request = json.loads(line)
    fields: dict[str, Any] = (
        {key: request[key] for key in _PLAIN_KEYS}
        | {key: tuple(request[key]) for key in _NUMBER_KEYS}
        | {key: tuple(_CARDS[code] for code in request[key]) for key in _CARD_KEYS}
    )
    rules = Rules.from_dict({key: request["rules"].get(key) for key in OPTIONS})
    plays = tuple(Play(seat, _CARDS[code]) for seat, code in request["plays"])
    return View(rules=rules, plays=plays, opener=request.get("opener"), **fields)


def parse_answer(line: bytes, view: View) -> list[Card]:
    """The legal move that `line` holds. Whatever else it holds raises `BadAnswer`."""
    cards = _read_cards(line.rstrip(b"\r\n"))
    verb, wanted = ("passed", view.rules.pass_size) if view.ask == "pass" else ("played", 1)
    if len(cards) != wanted:
        raise BadAnswer(f"made an illegal move: it {verb} {len(cards)} cards, not {wanted}")
    for card in cards:
        if card not in view.legal:
            why = "the rules forbid" if card in view.hand else "it does not hold"
            raise BadAnswer(
                f"made an illegal move: it {verb} {card.code}, which {why}"
                f" (legal: {' '.join(codes(view.legal))})"
            )
        if cards.count(card) > 1:
            raise BadAnswer(f"made an illegal move: it {verb} {card.code} twice")
    return cards


def _read_cards(line: bytes) -> list[Card]:
    if len(line) > MAX_ANSWER_BYTES:
        raise BadAnswer(f"flooded its output past the limit of {MAX_ANSWER_BYTES // 1024} KiB")
    try:
        answer = msgspec.convert(json.loads(line), _Answer)
    except (ValueError, RecursionError, msgspec.ValidationError):
        answer = _Answer()
    if answer.cards is None:
        if isinstance(answer.error, str):
            raise BadAnswer(f"failed with {quote(answer.error, MAX_ERROR_LENGTH)}")
        shown = quote(line.decode(errors="replace"), 60)
        raise BadAnswer(f'answered {shown}, which is not JSON like {{"cards": ["5C"]}}')
    try:
        return [Card.parse(code) for code in answer.cards]
    except InvalidCard as error:
        raise BadAnswer(f"answered with a bad card: {error}") from None


def _pairs(plays: Iterable[Play]) -> list[tuple[int, str]]:
    return [(seat, card.code) for seat, card in plays]
