"""A match to and from JSON. Loading replays every move through the rules."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

import msgspec

from cardtable.cards import Card
from cardtable.errors import BadInput, quote, quote_path, trying_to
from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match
from cardtable.hearts.rules import Rules

FORMAT = "cardtable-hearts"
VERSION = 1
MAX_BYTES = 5_000_000


class _Header(msgspec.Struct):
    format: Literal["cardtable-hearts"]
    version: int


class _Rules(msgspec.Struct, rename={"passing": "pass"}):
    passing: str
    moon: str
    safe_first_trick: bool
    break_hearts: bool
    queen_breaks: bool
    jack: bool
    target: int | None = None
    deals: int | None = None


class _Deal(msgspec.Struct):
    hands: list[list[str]]
    pass_offset: int
    passes: list[list[str]]
    plays: list[str]
    scores: list[int] | None = None


class _Record(msgspec.Struct):
    rules: _Rules
    deals: list[_Deal]
    seats: list[Any] = []


def to_record(deals: Sequence[Deal], seats: Sequence[str]) -> dict[str, Any]:
    """The record of `deals`, ready for `json.dumps`. `seats` says who sat where."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": deals[0].rules.as_dict(),
        "seats": list(seats),
        "deals": [deal_record(deal) for deal in deals],
    }


def deal_record(deal: Deal) -> dict[str, Any]:
    """One of a record's `deals`."""
    return {
        "hands": [codes(hand) for hand in deal.dealt],
        "pass_offset": deal.pass_offset,
        "passes": [codes(cards) for cards in deal.passes],
        "plays": [play.card.code for play in deal.plays],
        "scores": list(deal.scores) if deal.scores else None,
    }


def codes(cards: Sequence[Card]) -> list[str]:
    """Cards as JSON holds them."""
    return [card.code for card in cards]


def read_record(path: Path) -> tuple[list[Deal], list[str]]:
    """The deals and the seats in a record file."""
    with trying_to(f"read {quote_path(path)}"), path.open("rb") as file:
        return parse_record(file.read(MAX_BYTES + 1))


def parse_record(data: bytes) -> tuple[list[Deal], list[str]]:
    """The deals and the seats in the bytes of a record."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"the record is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        content = json.loads(data, parse_float=_number)
    except RecursionError:
        raise BadInput("the record is nested deeper than the limit") from None
    except ValueError as error:
        raise BadInput(f"the record is not JSON: {error}") from None
    return from_record(content)


def from_record(content: object) -> tuple[list[Deal], list[str]]:
    """The deals and the seats in a record. A seat that is not text is called by its number."""
    try:
        if (version := msgspec.convert(content, _Header).version) != VERSION:
            raise BadInput(f"the record has version {quote(version)}; this reads {VERSION}")
        record = msgspec.convert(content, _Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"this is not a Hearts record: {quote(str(error), 120)}") from None
    if not record.deals:
        raise BadInput("the record holds no deal")
    rules = Rules(**msgspec.structs.asdict(record.rules))
    deals: list[Deal] = []
    for number, written in enumerate(record.deals, start=1):
        if deals and not deals[-1].is_over:
            raise BadInput(f"deal {number - 1} is unfinished, but is not the last")
        if len(written.hands) != len(record.deals[0].hands):
            raise BadInput(f"deal {number} has another number of hands than deal 1")
        deals.append(_replay(written, rules, f"deal {number}"))
    named = dict(enumerate(record.seats))
    return deals, [
        name if isinstance(name := named.get(seat), str) else f"HAND {seat + 1}"
        for seat in range(deals[0].players)
    ]


def replay_match(deals: Sequence[Deal], seed: int | None = None) -> Match:
    """The match that `deals` make from its start, ready to go on."""
    match = Match(deals[0].rules, deals[0].players, seed=seed, hands=deals[0].dealt)
    for number, deal in enumerate(deals, start=1):
        if number > 1:
            with _at(f"deal {number}"):
                match.next_deal(deal.dealt)
        match.deals[-1] = deal.copy()
    return match


def _number(text: str) -> float:
    """Some programs write 13 as 13.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _replay(written: _Deal, rules: Rules, where: str) -> Deal:
    with _at(where):
        deal = Deal([map(Card.parse, hand) for hand in written.hands], rules, written.pass_offset)
        if deal.pass_offset not in rules.pass_offsets(deal.players):
            raise BadInput(f"these rules never have a pass offset of {deal.pass_offset}")
        if len(written.passes) > deal.players:
            raise BadInput(f"there are {len(written.passes)} passes for {deal.players} players")
    for seat, cards in enumerate(written.passes):
        if cards:
            with _at(f"{where}, the pass, {_seat(seat)}"):
                deal.pass_cards(seat, map(Card.parse, cards))
    for count, code in enumerate(written.plays):
        if deal.is_over:
            raise BadInput(f"{where}: there are more plays than cards")
        seat = deal.waiting_on[0]
        with _at(f"{where}, trick {count // deal.players + 1}, {_seat(seat)}, {quote(code)}"):
            deal.play(seat, Card.parse(code))
    if written.scores is not None and tuple(written.scores) != deal.scores:
        played = list(deal.scores) if deal.scores else "none yet"
        raise BadInput(f"{where}: the scores are {quote(written.scores)}; the play gives {played}")
    return deal


def _seat(seat: int) -> str:
    return f"seat {seat} (HAND {seat + 1})"


@contextmanager
def _at(where: str) -> Iterator[None]:
    """Say where in the record an error lies."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{where}: {error}") from None
