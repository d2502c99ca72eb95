"""A match to and from JSON. Loading replays every move through the rules."""

import json
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import msgspec

from cardtable.cards import Card
from cardtable.errors import BadInput, Notice, quote, saying_where
from cardtable.hearts.deal import Deal
from cardtable.hearts.match import Match, MatchState, last_line, states
from cardtable.hearts.replay import replay_moves
from cardtable.hearts.rules import OPTIONS, Rules
from cardtable.hearts.scoring import check_totals

FORMAT = "cardtable-hearts"
VERSION = 2
MAX_BYTES = 5_000_000


class _Header(msgspec.Struct):
    format: Literal["cardtable-hearts"]
    version: int


class _Deal(msgspec.Struct):
    hands: list[list[str]]
    pass_offset: int
    passes: list[list[str]]
    plays: list[str]
    scores: list[int] | None = None
    opener: int | None = None


class _Record(msgspec.Struct):
    version: int
    rules: dict[str, Any]
    deals: list[_Deal]
    seats: list[Any] = []
    starting_totals: list[int] = []


def to_record(
    deals: Sequence[Deal], seats: Sequence[str], totals: Sequence[int] = ()
) -> dict[str, Any]:
    """The record of `deals`, ready for `json.dumps`.

    `seats` says who sat where, and `totals` are those before the first of the deals.
    """
    written = list(map(deal_record, states(deals, totals)))
    return record_header(deals[0].rules, seats, totals) | {"deals": written}


def record_header(rules: Rules, seats: Sequence[str], totals: Sequence[int]) -> dict[str, Any]:
    """All of a record but its `deals`."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": rules.as_dict(),
        "seats": list(seats),
        **({"starting_totals": list(totals)} if any(totals) else {}),
    }


def deal_record(match: MatchState) -> dict[str, Any]:
    """The latest deal of a match, as one of a record's `deals`."""
    deal = match.deal
    return {
        "hands": [codes(hand) for hand in deal.dealt],
        "pass_offset": deal.pass_offset,
        **({"opener": deal.opener} if deal.rules.opening == "after-dealer" else {}),
        "passes": [codes(cards) for cards in deal.passes],
        "plays": [play.card.code for play in deal.plays],
        "scores": _scores(match),
    }


def read_deal(text: str, rules: Rules, number: int) -> Deal:
    """The deal in the JSON of a `deal_record`."""
    return _deal(msgspec.json.decode(text, type=_Deal), rules, number)


def codes(cards: Sequence[Card]) -> list[str]:
    """Cards as JSON holds them."""
    return [card.code for card in cards]


def decode(data: bytes) -> object:
    """The JSON in the bytes of a record."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"the record is larger than the limit of {MAX_BYTES // 10**6} MB")
    try:
        return json.loads(data, parse_float=_number)
    except RecursionError:
        raise BadInput("the record is nested deeper than the limit") from None
    except ValueError as error:
        raise BadInput(f"the record is not JSON: {error}") from None


def match_from_record(content: object, **options: Any) -> tuple[Match, list[str]]:
    """The match in a record, ready to go on, and its seats. `options` are as for any `Match`.

    A seat that is not text is called by its number.
    """
    record = _convert(content)
    match = Match.from_deals(_deals(record), totals=record.starting_totals, **options)
    return match, _seats(record, match.players)


def known_rules(options: Mapping[str, Any], source: str, version: int = VERSION) -> Rules:
    """The rules that a `source`, such as "the record", has. Unknown keys get a `Notice`."""
    known = _keys(version)
    if unknown := [key for key in options if key not in known]:
        notice = f"{source}'s rules have unknown keys, which are ignored: {quote(unknown, 200)}"
        warnings.warn(notice, Notice, stacklevel=1)
    return Rules.from_dict({key: options.get(key) for key in known})


def _scores(match: MatchState) -> list[int] | None:
    return list(last_line(match).scores) if match.deal.is_over else None


def _number(text: str) -> float:
    """Some programs write 13 as 13.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _keys(version: int) -> list[str]:
    return [key for key, option in OPTIONS.items() if option.since <= version]


def _convert(content: object) -> _Record:
    try:
        if not 1 <= (version := msgspec.convert(content, _Header).version) <= VERSION:
            raise BadInput(f"the record has version {quote(version)}; this reads 1 to {VERSION}")
        return msgspec.convert(content, _Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadInput(f"this is not a Hearts record: {quote(str(error), 120)}") from None


def _rules(record: _Record) -> Rules:
    for key in _keys(1):
        if record.rules.get(key) is None and OPTIONS[key].default is not None:
            raise BadInput(f"this is not a Hearts record: its rules lack {key}")
    if record.rules.get("target") is None and record.rules.get("deals") is None:
        raise BadInput("the record's rules have neither a target nor a number of deals")
    return known_rules(record.rules, "the record", record.version)


def _seats(record: _Record, players: int) -> list[str]:
    named = dict(enumerate(record.seats))
    return [
        name if isinstance(name := named.get(seat), str) else f"HAND {seat + 1}"
        for seat in range(players)
    ]


def _deals(record: _Record) -> list[Deal]:
    if not record.deals:
        raise BadInput("the record holds no deal")
    rules = _rules(record)
    deals: list[Deal] = []
    for number, written in enumerate(record.deals, start=1):
        if deals and not deals[-1].is_over:
            raise BadInput(f"deal {number - 1} is unfinished, but is not the last")
        if len(written.hands) != len(record.deals[0].hands):
            raise BadInput(f"deal {number} has another number of hands than deal 1")
        deals.append(_deal(written, rules, number))
    if record.starting_totals:
        check_totals(rules, deals[0].players, record.starting_totals)
    for written, state in zip(record.deals, states(deals, record.starting_totals), strict=True):
        if written.scores not in (None, scores := _scores(state)):
            raise BadInput(
                f"deal {state.deal_number}: the scores are {quote(written.scores)};"
                f" the play gives {scores or 'none yet'}"
            )
    return deals


def _deal(written: _Deal, rules: Rules, number: int) -> Deal:
    with saying_where(f"deal {number}"):
        hands = [map(Card.parse, hand) for hand in written.hands]
        deal = Deal(hands, rules, written.pass_offset, written.opener)
        if deal.pass_offset not in rules.pass_offsets(deal.players):
            raise BadInput(f"these rules never have a pass offset of {deal.pass_offset}")
        if written.opener is None and rules.opening == "after-dealer":
            raise BadInput("the opener is missing, which the opening after-dealer needs")
    replay_moves(deal, written.passes, written.plays, f"deal {number}")
    return deal
