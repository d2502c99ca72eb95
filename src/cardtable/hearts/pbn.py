"""Deals written out as text: lists of cards, or Portable Bridge Notation."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardtable.cards import PACK, Card, display_order
from cardtable.errors import BadInput, InvalidCard, quote, saying_where
from cardtable.hearts.pack import check_hands
from cardtable.piles import Hand, parse_hands
from cardtable.spelling import has_many_cards

_COMPASS = "NESW"
_SUITS = "SHDC"
_CARDS = {card.code: card for card in sorted(PACK, key=display_order)}

_REMARK = re.compile(
    r"""\[\s*(?!(?:deal|board)\b)\w+\s*"[^\[\]\n]*\]  # a tag that is not needed
      | \{[^{}]*\}                                    # PBN's comments
      | ^[ \t]*[%;].*
      | (?<=\])[ \t]*;.*
      | ^[ \t]*\#(?!\d).*                             # everyone else's, but not "#1"
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_HAND = r"(?<![\w.-])(?=[\w.-]{12})[\w-]*+(?:\.[\w-]*+){2,3}"
_GAP = r"[\s,;/|]++"
_PBN = re.compile(
    rf"(?:\b(?P<seat>[a-z])(?:orth|ast|outh|est)?\s*+:\s*+(?P<unknown>(?:-{_GAP}){{0,3}}))?"
    rf"(?P<hands>{_HAND}(?:{_GAP}(?:{_HAND}|-(?![\w-]))){{1,3}})",
    re.IGNORECASE,
)
_WRAPPED = re.compile(rf"{_PBN.pattern}|/\s++|\n[ \t]*+/", re.IGNORECASE)
_BOARD = re.compile(r"\bboard\W{0,3}(\d{1,9})", re.IGNORECASE)


class _Board(NamedTuple):
    number: int | None
    text: str


def parse_deal(text: str) -> list[Hand]:
    """The hands of one deal: "AS 2C ... / KD 3H ... / ...", or PBN with any text around it."""
    text = _without_remarks(text)
    found = list(_PBN.finditer(text))
    if len(found) > 1:
        raise BadInput(f"there are {len(found):,} deals where one should be")
    hands = _parse_pbn(found[0]) if found else parse_hands(text.rpartition(":")[2])
    check_hands(hands)
    return hands


def parse_deals(text: str, board: int | None = None, most: int | None = None) -> list[list[Hand]]:
    """The first `most` of the deals in `text`, or else the one that is that `board`.

    Boards go by their own numbers if those tell them apart, and otherwise count from 1.
    """
    lines = _find_boards(text)
    if not lines:
        raise BadInput('there is no deal, such as "N:AK3.Q72... ..." or "AS 2C ... / KD ... / ..."')
    chosen = list(lines)[:most] if board is None else [_line_of(board, lines)]
    deals: list[list[Hand]] = []
    for line in chosen:
        with saying_where(f"line {line}"):
            deals.append(parse_deal(lines[line].text))
            if len(deals[-1]) != len(deals[0]):
                raise BadInput(f"it has {len(deals[-1])} hands, and the first deal {len(deals[0])}")
    return deals


def count_boards(text: str) -> int:
    """How many deals `text` seems to hold, sound or not."""
    return len(_find_boards(text))


def to_pbn(deals: Iterable[Sequence[Sequence[Card]]]) -> str:
    """A PBN file of these deals, each given as its four hands. North is HAND 1."""
    games = []
    for number, hands in enumerate(deals, start=1):
        check_pbn_players(len(hands))
        tags = {
            "Event": "Hearts",
            "Site": "?",
            "Date": "?",
            "Board": number,
            **dict.fromkeys(("West", "North", "East", "South"), "?"),
            "Dealer": _COMPASS[(number - 1) % len(_COMPASS)],
            "Vulnerable": "None",
            "Deal": f"N:{' '.join(map(_write_hand, hands))}",
            **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), "?"),
        }
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    return "% PBN 2.1\n" + "\n".join(games)


def check_pbn_players(players: int) -> None:
    """Refuse a table whose deals PBN cannot hold."""
    if players != len(_COMPASS):
        raise BadInput(f"PBN holds deals of four hands, not {players}")


def _without_remarks(text: str) -> str:
    """Word processors' dashes and ellipses are made plain too. Lines keep their numbers."""
    plain = re.sub("[–—]", "-", unicodedata.normalize("NFKC", text.lstrip("\ufeff")))
    return _REMARK.sub(lambda remark: "\n" * remark[0].count("\n"), plain)


def _find_boards(text: str) -> dict[int, _Board]:
    """The boards by the lines on which they begin. One played at several tables counts once."""
    boards: dict[int, _Board] = {}
    number, seen, at = None, set(), 1
    unwrapped = _WRAPPED.sub(lambda found: found[0].replace("\n", "\v"), _without_remarks(text))
    for line in unwrapped.split("\n"):
        if named := _BOARD.search(line):
            number = int(named[1])
        if _PBN.search(line) or (("/" in line or "." in line) and has_many_cards(line)):
            board = _Board(number, line.strip())
            if number is None or board not in seen:
                boards[at] = board
            seen.add(board)
        at += 1 + line.count("\v")
    return boards


def _line_of(number: int, boards: dict[int, _Board]) -> int:
    lines = {board.number: line for line, board in boards.items() if board.number is not None}
    if len(lines) < len(boards):
        lines = dict(enumerate(boards, start=1))
    if number not in lines:
        raise BadInput(f"there is no board {number}; they run from {min(lines)} to {max(lines)}")
    return lines[number]


def _parse_pbn(found: re.Match[str]) -> list[Hand]:
    """Four hands clockwise from the seat named, or from North. A hand "-" has what is left."""
    seat = (found["seat"] or "N").upper()
    if seat not in _COMPASS:
        raise BadInput(f"a PBN deal starts with N:, E:, S: or W:, unlike {quote(found[0])}")
    written = re.split(_GAP, f"{found['unknown'] or ''}{found['hands']}".upper())
    if len(written) != len(_COMPASS):
        raise BadInput(f"a PBN deal has four hands with spaces between them, not {len(written)}")
    if written.count("-") > 1:
        raise BadInput(f"only one hand of a PBN deal may be left as -, not {written.count('-')}")
    known = {hand: _parse_hand(hand) for hand in written if hand != "-"}
    dealt = {card for hand in known.values() for card in hand}
    known["-"] = Hand(card for card in _CARDS.values() if card not in dealt)
    first = _COMPASS.index(seat)
    return [known[hand] for hand in written[-first:] + written[:-first]]


def _parse_hand(text: str) -> Hand:
    holdings = text.replace("10", "T").replace("-", "").split(".")
    if len(holdings) != len(_SUITS):
        raise BadInput(f"a PBN hand is spades.hearts.diamonds.clubs, unlike {quote(text)}")
    codes = [rank + suit for suit, ranks in zip(_SUITS, holdings, strict=True) for rank in ranks]
    if not _CARDS.keys() >= set(codes):
        raise InvalidCard(f"the PBN hand {quote(text)} has a rank outside AKQJT98765432")
    return Hand(_CARDS[code] for code in codes)


def _write_hand(hand: Sequence[Card]) -> str:
    codes = [card.code for card in sorted(hand, key=display_order)]
    return ".".join("".join(code[0] for code in codes if code[1] == suit) for suit in _SUITS)
