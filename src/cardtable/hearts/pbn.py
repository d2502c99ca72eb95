"""Deals written out as text: lists of cards, or Portable Bridge Notation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random, SystemRandom
from typing import NamedTuple

from cardtable.cards import PACK, Card, display_order
from cardtable.errors import BadInput, InvalidCard, quote, saying_where
from cardtable.hearts.deal_text import COMPASS, GAP, HAND, SUITS, plain, write_hand
from cardtable.hearts.pack import PACKS, check_hands
from cardtable.piles import Deck, Hand, parse_hands
from cardtable.runtime.seeds import derive_seed
from cardtable.spelling import has_many_cards

_CARDS = {card.code: card for card in sorted(PACK, key=display_order)}

_ANY_HAND = rf"(?:{HAND}|-(?![\w-]))"
_PBN = re.compile(
    r"(?:\b(?P<seat>[a-z])(?:orth|ast|outh|est)?\s*+:\s*+)?"
    rf"(?P<hands>(?(seat){_ANY_HAND}|{HAND})(?:{GAP}{_ANY_HAND}){{1,3}}(?:\s*+/\s*+{HAND}){{0,2}})",
    re.IGNORECASE,
)
_WRAPPED = re.compile(rf"{_PBN.pattern}|/\s++|\n[ \t]*+/", re.IGNORECASE)
_BOARD = re.compile(r"\bboard\W{0,3}(\d{1,9})", re.IGNORECASE)
_BOARD_TAG = re.compile(r"\[\s*board\b", re.IGNORECASE)
_SAME_DEAL = re.compile(r'\[\s*deal\s*"#"', re.IGNORECASE)


class _Board(NamedTuple):
    number: int | None
    text: str


def parse_deal(text: str, seed: int | None = None) -> list[Hand]:
    """The hands of one deal: "AS 2C ... / KD 3H ... / ...", or PBN with any text around it.

    The `seed` shuffles the cards of hands that are left unknown.
    """
    text = plain(text)
    found = list(_PBN.finditer(text))
    if len(found) > 1:
        raise BadInput(f"there are {len(found):,} deals where one should be")
    rng = SystemRandom() if seed is None else Random(seed)
    hands = _parse_pbn(found[0], rng) if found else parse_hands(text.rpartition(":")[2])
    check_hands(hands)
    return hands


def parse_deals(
    text: str, board: int | None = None, most: int | None = None, seed: int | None = None
) -> list[list[Hand]]:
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
            own_seed = None if seed is None else derive_seed(seed, line)
            deals.append(parse_deal(lines[line].text, own_seed))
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
            "Dealer": COMPASS[(number - 1) % len(COMPASS)],
            "Vulnerable": "None",
            "Deal": f"N:{' '.join(map(write_hand, hands))}",
            **dict.fromkeys(("Scoring", "Declarer", "Contract", "Result"), "?"),
        }
        games.append("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    return "% PBN 2.1\n" + "\n".join(games)


def check_pbn_players(players: int) -> None:
    """Refuse a table whose deals PBN cannot hold."""
    if players != len(COMPASS):
        raise BadInput(f"PBN holds deals of four hands, not {players}")


def _find_boards(text: str) -> dict[int, _Board]:
    """The boards by the lines on which they begin. One played at several tables counts once."""
    boards: dict[int, _Board] = {}
    games, seen = _games(text), set()
    tables = Counter(board.number for board in games.values())
    for line, board in games.items():
        is_shared = board.number is not None and tables[board.number] > 1
        key = (board.number, _gist(board.text)) if is_shared else line
        if key not in seen:
            boards[line] = board
        seen.add(key)
    return boards


def _gist(deal: str) -> tuple[object, ...]:
    """What stays the same when a deal is written from another seat, or with ranks reordered."""
    if not (found := _PBN.search(deal)):
        return (deal,)
    return tuple(frozenset(suit) - {"-"} for hand in _by_seat(found) for suit in hand.split("."))


def _games(text: str) -> dict[int, _Board]:
    """Each deal, with the last number before it. In one game of PBN, the tags have any order.

    So a deal whose number `is_used` already is `unnumbered`, until a tag or a blank line follows.
    """
    games: dict[int, _Board] = {}
    number, is_used, unnumbered, deal, at = None, True, 0, "", 1
    unwrapped = _WRAPPED.sub(lambda found: found[0].replace("\n", "\v"), plain(text))
    for line in unwrapped.split("\n"):
        if named := _BOARD.search(line):
            number, is_used = int(named[1]), False
            if unnumbered and _BOARD_TAG.search(line):
                games[unnumbered], is_used = games[unnumbered]._replace(number=number), True
        if named or not line:
            unnumbered = 0
        is_repeat = _SAME_DEAL.search(line)
        if is_repeat and not deal:
            raise BadInput(f'line {at}: [Deal "#"] repeats a deal, and there is none before it')
        if is_repeat or _PBN.search(line) or (re.search("[/.]", line) and has_many_cards(line)):
            deal = deal if is_repeat else line.strip()
            games[at], unnumbered, is_used = _Board(number, deal), at if is_used else 0, True
        at += 1 + line.count("\v")
    return games


def _line_of(number: int, boards: dict[int, _Board]) -> int:
    lines = {board.number: line for line, board in boards.items() if board.number is not None}
    if len(lines) < len(boards):
        lines = dict(enumerate(boards, start=1))
    if number not in lines:
        raise BadInput(f"there is no board {number}; they run from {min(lines)} to {max(lines)}")
    return lines[number]


def _by_seat(found: re.Match[str]) -> list[str]:
    """The hands, which are written clockwise from the seat named, from North."""
    written = re.split(GAP, found["hands"].upper().replace("10", "T"))
    first = max(COMPASS.find((found["seat"] or "N").upper()), 0)
    return written[-first:] + written[:-first]


def _parse_pbn(found: re.Match[str], rng: Random) -> list[Hand]:
    """The hands that are given as "-" share out what is left."""
    if (found["seat"] or "N").upper() not in COMPASS:
        raise BadInput(f"a PBN deal starts with N:, E:, S: or W:, unlike {quote(found[0])}")
    written = _by_seat(found)
    if len(written) != len(COMPASS) and (found["seat"] or "/" not in found[0]):
        raise BadInput(f"a PBN deal has four hands with spaces between them, not {len(written)}")
    hands = [Hand() if hand == "-" else _parse_hand(hand) for hand in written]
    pack = PACKS.get(len(hands), ())
    dealt = {card for hand in hands for card in hand}
    rest = Deck(card for card in pack if card not in dealt)
    if unknown := [hand for hand in hands if hand.is_empty]:
        rest.shuffle(rng)
    for hand in unknown:
        for card in rest.deal(min(len(pack) // len(hands), len(rest))):
            hand.add_card(card)
        hand.sort()
    return hands


def _parse_hand(text: str) -> Hand:
    holdings = text.replace("-", "").split(".")
    if len(holdings) != len(SUITS):
        raise BadInput(f"a PBN hand is spades.hearts.diamonds.clubs, unlike {quote(text)}")
    codes = [rank + suit for suit, ranks in zip(SUITS, holdings, strict=True) for rank in ranks]
    if not _CARDS.keys() >= set(codes):
        raise InvalidCard(f"the PBN hand {quote(text)} has a rank outside AKQJT98765432")
    return Hand(_CARDS[code] for code in codes)
