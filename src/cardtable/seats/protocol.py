"""The bot protocol: a view as a line of JSON, and the line that answers it."""

import json
from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap
from typing import Any, Literal

import msgspec

from cardtable.cards import Card
from cardtable.errors import BadInput, InvalidCard, quote
from cardtable.hearts.record import codes, decode, known_rules
from cardtable.hearts.rules import Rules
from cardtable.hearts.trick import Play
from cardtable.hearts.view import View

VERSION = 1
MAX_ANSWER_BYTES = 64 * 1024
MAX_ERROR_LENGTH = 300

_card = lru_cache(256)(Card.parse)


class BadAnswer(BadInput):
    """A bot gave no move that can be made. The message follows the bot's name in a sentence."""

    def __init__(self, message: str, traceback: str | None = None) -> None:
        super().__init__(message)
        self.traceback = traceback


class _Answer(msgspec.Struct):
    cards: list[str] | None = None
    error: Any = None
    traceback: Any = None


class _Request(msgspec.Struct, kw_only=True):
    protocol: int = VERSION
    ask: Literal["pass", "play"] | None
    seat: int
    players: int
    pass_offset: int
    deal_number: int = 1
    seed: int = 0
    points: tuple[int, ...]
    totals: tuple[int, ...]
    hand: list[str]
    legal: list[str]
    passed: list[str]
    received: list[str]
    rules: msgspec.Raw
    plays: list[tuple[int, str]]
    trick: list[tuple[int, str]] = []
    opener: int | None = None


def as_line(message: object) -> bytes:
    """A request or an answer, as it is sent."""
    return msgspec.json.format(msgspec.json.encode(message), indent=0) + b"\n"


def write_request(view: View) -> bytes:
    """The line that asks a bot for its move."""
    return as_line(
        _Request(
            ask=view.ask,
            seat=view.seat,
            players=view.players,
            pass_offset=view.pass_offset,
            deal_number=view.deal_number,
            seed=view.seed,
            points=view.points,
            totals=view.totals,
            hand=codes(view.hand),
            legal=codes(view.legal),
            passed=codes(view.passed),
            received=codes(view.received),
            rules=_write_rules(view.rules),
            plays=_pairs(view.plays),
            trick=_pairs(view.trick),
            opener=view.opener,
        )
    )


def read_request(line: bytes) -> View:
    """The view in a request. Its form is checked, but not that a deal could have led to it."""
    try:
        request = _decode(line)
        rules = _read_rules(bytes(request.rules))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"this is no request of the bot protocol: {error!s:.200}") from None
    if request.protocol != VERSION:
        raise BadInput(f"the protocol is {quote(request.protocol)}; this speaks {VERSION}")
    return View(
        ask=request.ask,
        seat=request.seat,
        players=request.players,
        pass_offset=request.pass_offset,
        deal_number=request.deal_number,
        seed=request.seed,
        points=request.points,
        totals=request.totals,
        hand=tuple(map(_card, request.hand)),
        legal=tuple(map(_card, request.legal)),
        passed=tuple(map(_card, request.passed)),
        received=tuple(map(_card, request.received)),
        rules=rules,
        plays=tuple(starmap(_play, request.plays)),
        opener=request.opener,
    )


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
    return list(cards)


@lru_cache(128)
def _read_cards(line: bytes) -> tuple[Card, ...]:
    if len(line) > MAX_ANSWER_BYTES:
        raise BadAnswer(f"flooded its output past the limit of {MAX_ANSWER_BYTES // 1024} KiB")
    try:
        answer = msgspec.convert(json.loads(line), _Answer)
    except (ValueError, RecursionError, msgspec.ValidationError):
        answer = _Answer()
    if answer.cards is None:
        if isinstance(answer.error, str):
            traceback = answer.traceback if isinstance(answer.traceback, str) else None
            raise BadAnswer(f"failed with {quote(answer.error, MAX_ERROR_LENGTH)}", traceback)
        shown = quote(line.decode(errors="replace"), 60)
        raise BadAnswer(f'answered {shown}, which is not JSON like {{"cards": ["5C"]}}')
    try:
        return tuple(map(_card, answer.cards))
    except InvalidCard as error:
        raise BadAnswer(f"answered with a bad card: {error}") from None


def _decode(line: bytes) -> _Request:
    try:
        return msgspec.json.decode(line, type=_Request)
    except msgspec.ValidationError:  # It may have 13.0 for 13, as a record may.
        return msgspec.json.decode(msgspec.json.encode(decode(line)), type=_Request)


def _pairs(plays: Iterable[Play]) -> list[tuple[int, str]]:
    return [(seat, card.code) for seat, card in plays]


@lru_cache(1024)
def _play(seat: int, code: str) -> Play:
    return Play(seat, _card(code))


@lru_cache(16)
def _write_rules(rules: Rules) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(rules.as_dict()))


@lru_cache(16)
def _read_rules(text: bytes) -> Rules:
    return known_rules(msgspec.convert(decode(text), dict[str, Any]), "the request")
