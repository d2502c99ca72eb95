"""What is fuzzed. A target takes any bytes, and may raise nothing but `BadInput`.

Whatever a target accepts must be usable, and must read back the same when written again.
"""

import json
import re
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardtable.cards import Card, parse_cards, short_name
from cardtable.cli.respell import respell
from cardtable.errors import BadInput, Notice
from cardtable.hearts import Deal, Match, Rules
from cardtable.hearts.describe import rules_as_flags, rules_in_force
from cardtable.hearts.pbn import parse_deal, parse_deals, to_pbn
from cardtable.hearts.record import codes, decode, match_from_record, to_record
from cardtable.hearts.values import parse_values
from cardtable.piles import parse_hands
from cardtable.seats.protocol import parse_answer
from cardtable.store.saved import Member, Room, SavedMatch
from cardtable.table import Table
from cardtable.thinker.pool import ThinkerPool
from cardtable.web.live.group import Group
from cardtable.web.live.session import Session
from cardtable.web.wire import forms, messages, parsing

LONGEST_MESSAGE = 500
RECORD = (Path(__file__).parents[1] / "tests/fixtures/record-v1.json").read_bytes()
PBN = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
PASSING = Deal(parse_deal(PBN), pass_offset=1)
PLAYING = Deal(parse_deal(PBN))
PLAYING.play(3, Card.parse("2C"))


class Target(NamedTuple):
    read: Callable[[bytes], None]
    seeds: list[bytes]

    def check(self, data: bytes) -> None:
        """Read `data`, and see that a refusal is one short line that is safe to print."""
        try:
            with warnings.catch_warnings(action="ignore", category=Notice):
                self.read(data)
        except BadInput as error:
            assert str(error).isprintable() and 0 < len(str(error)) <= LONGEST_MESSAGE, error


def typed(data: bytes) -> str:
    """Bytes as they reach us from a command line."""
    return data.decode(errors="surrogateescape")


def read_cards(data: bytes) -> None:
    cards = parse_cards(typed(data))
    for spell in (str, short_name):
        assert parse_cards(", ".join(map(spell, cards))) == cards
    assert [Card.parse(typed(data))] == cards


def read_hands(data: bytes) -> None:
    cards = [card for hand in parse_hands(typed(data)) for card in hand]
    assert len(cards) == len(set(cards))


def read_deal(data: bytes) -> None:
    hands = parse_deal(typed(data))
    written = " / ".join(" ".join(codes(list(hand))) for hand in hands)
    assert Deal(parse_deal(written)).dealt == Deal(hands).dealt


def read_deals(data: bytes) -> None:
    """The first byte, if it is a digit, picks a board."""
    board = int(data[:1]) if data[:1].isdigit() else None
    deals = parse_deals(typed(data[1:]), board)
    if len(deals[0]) == 4:
        assert to_pbn(parse_deals(to_pbn(deals))) == to_pbn(deals)


def read_flags(data: bytes) -> None:
    """A number that Typer could read as it stood keeps its value."""
    kinds = {"--games": "int", "--seats": "str", "--deal": "str", "--log": "path"}
    list(respell(typed(data).replace("\0", "").split("\n"), kinds))
    if re.fullmatch(rb"[0-9]{1,99}", data):
        assert list(respell(["--games", typed(data)], kinds)) == [f"--games={typed(data)}"]


def read_record(data: bytes) -> None:
    """A record is written again whole, with a score sheet that house rules make hard to add up."""
    match, seats = match_from_record(decode(data))
    record = to_record(match.deals, seats, match.starting_totals)
    again, seats = match_from_record(decode(json.dumps(record).encode()))
    assert again.sheet == match.sheet
    assert to_record(again.deals, seats, again.starting_totals) == record


def read_values(data: bytes) -> None:
    values = parse_values(typed(data).split(","))
    assert parse_values(f"{code}={cost}" for code, cost in values.items()) == values


def read_rules(data: bytes) -> None:
    """The first byte gives the players. Rules that a table accepts can be told, and played."""
    options = decode(data[1:])
    if not isinstance(options, dict):
        return
    match = Match(Rules.from_dict(options), data[0] - ord("0"), seed=0)
    assert all(rules_in_force(match.rules)) and rules_as_flags(match.rules)
    assert Rules.from_dict(match.rules.as_dict()) == match.rules
    assert _played(match).sheet


def _played(match: Match) -> Match:
    """`match` at the end of its deal, in which each seat took its first choice."""
    while waiting := match.waiting_on:
        legal = match.deal.legal(seat := waiting[0])
        if match.deal.is_passing:
            match.pass_cards(seat, legal[: match.rules.pass_size])
        else:
            match.play(seat, legal[0])
    return match


def _record(rules: Rules, players: int, totals: Sequence[int] = ()) -> bytes:
    match = _played(Match(rules, players, seed=0, totals=totals))
    return json.dumps(to_record(match.deals, [], totals)).encode()


def read_answer(data: bytes) -> None:
    """The first byte says whether a pass or a card was asked for."""
    deal = (PASSING if data[:1] == b"p" else PLAYING).copy()
    cards = parse_answer(data[1:], deal.view(0))
    try:
        if deal.is_passing:
            deal.pass_cards(0, cards)
        else:
            deal.play(0, *cards)
    except BadInput as error:
        raise AssertionError("an illegal answer was accepted") from error


def read_message(data: bytes) -> None:
    """Hand the message to a table, where a refusal must change nothing."""
    message = parsing.parse_message(data)
    before = SavedMatch.of(
        Match(hands=PASSING.dealt),
        ("human", "human", "random", "random"),
        (Member("ann", 0, "Ann"), Member("bo", 1, "Bo")),
        room=Room(
            in_lobby=isinstance(message, messages.Begin | messages.Level | messages.Configure)
        ),
    )
    session = Session(Table(before), ThinkerPool(), stand_in_after=0, epoch="0")
    group = Group(session.table.draft(), session.attendance)
    try:
        session.act("ann", message, group)
    except BadInput:
        assert group.saved is before
        raise


def read_form(data: bytes) -> None:
    """The first byte says which form was posted."""
    if data[:1] == b"t":
        form = parsing.parse_form(data[1:], forms.NewTable)
        Match(form.rules(), form.players, seed=0)
    elif data[:1] == b"w":
        parsing.parse_form(data[1:], forms.NewWar)
    else:
        name = parsing.clean_name(parsing.parse_form(data[1:], forms.Sit).name)
        assert name.encode().decode().splitlines() == [name]


def _encoded(*seeds: str) -> list[bytes]:
    return [seed.encode() for seed in seeds]


TARGETS = {
    "cards": Target(
        read_cards, _encoded("QS", "ten of hearts", "♠️Q", "H10", "Spade Queen, ", "play “🂭”.")
    ),
    "hands": Target(
        read_hands, _encoded("AS 2C / KD 3H", "q♠, 10h / ace of clubs", "qsahkh/2c and 3c")
    ),
    "deals": Target(
        read_deal,
        _encoded(
            PBN,
            f'[Deal "{PBN.replace("N:", "w:").replace("T", "10")}"]',
            " / ".join(" ".join(codes(hand)) for hand in PASSING.dealt),
        ),
    ),
    "boards": Target(
        read_deals,
        _encoded(
            " " + to_pbn([PASSING.dealt]) + "{ a\nremark } ; another",
            f"2Board 1: {PBN[2:]}\nBoard 2, from Ann: {PBN.rpartition(' ')[0]} -",
        ),
    ),
    "flags": Target(
        read_flags,
        _encoded("--games\n1,000\n--games=2.5e6\n--log=~/a", "--seats\nhuman,\neasy\n12", "100"),
    ),
    "records": Target(
        read_record,
        [
            RECORD,
            json.dumps(to_record([PASSING], ["a"])).encode(),
            _record(Rules.preset("black-maria", pass_size=1), 6),
            _record(Rules(partners=True, moon="best", sun=True, reset_to=50), 4, [74, 90] * 2),
        ],
    ),
    "values": Target(read_values, _encoded("KS=10,ace of spades = 7", "10♦=-10")),
    "rules": Target(
        read_rules,
        _encoded(
            '6{"pass": "across", "pass_size": 4, "opening": "any-club", "values": {"7C": 7}}',
            '4{"pass": "left, right,across,hold", "pass_size": 5}',
            '4{"partners": true, "moon": "best", "sun": true, "target": 26, "reset_to": 0}',
            '3{"opening": "after-dealer", "forced_queen": false, "clean_bonus": true, "deals": 1}',
        ),
    ),
    "answers": Target(
        read_answer,
        _encoded('p{"cards": ["AS", "2s", "10♠"]}', 'c{"cards": ["KS"], "error": "none"}\r\n'),
    ),
    "messages": Target(
        read_message,
        _encoded(
            '{"type": "pass", "turn": "0.1.pass", "cards": ["AS", "KS", "QS"]}',
            '{"type": "vacate", "turn": "0.1.pass", "seat": 1}',
            '{"type": "begin", "turn": "0.1.pass"}',
            '{"type": "configure", "players": 3, "preset": "spot", "changes": {"pass_size": 2}}',
            '{"type": "level", "seat": 2, "level": "easy"}',
            '{"type": "clock", "seconds": 30}',
            '{"type": "hand_over", "seat": 1}',
        ),
    ),
    "forms": Target(
        read_form,
        _encoded(
            't{"players": 5, "level": "easy", "preset": "basic", "friends": true, "name": "Ann",'
            ' "changes": {"pass": "rotate", "moon": "add", "jack": true, "target": 50}}',
            'w{"down": 3, "pickup": "shuffled", "aces": "low"}',
            's{"seat": 1, "name": " Zo\\u00eb "}',
        ),
    ),
}
