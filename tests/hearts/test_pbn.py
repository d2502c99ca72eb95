"""Deals given as text."""

from random import Random

import pytest

from cardtable import Hand
from cardtable.errors import BadInput
from cardtable.hearts.pack import shuffled_hands
from cardtable.hearts.pbn import parse_deal, parse_deals, to_pbn

NORTH, EAST = "AKT3.Q72.J54.986", "QJ9.AKT.Q632.754"
SOUTH, WEST = "87652..AKT987.AK", "4.J986543..QJT32"
LISTED = (
    "AS KS TS 3S QH 7H 2H JD 5D 4D 9C 8C 6C / QS JS 9S AH KH TH QD 6D 3D 2D 7C 5C 4C /"
    "8S 7S 6S 5S 2S AD KD TD 9D 8D 7D AC KC / 4S JH 9H 8H 6H 5H 4H 3H QC JC TC 3C 2C"
)
PBN = f"N:{NORTH} {EAST} {SOUTH} {WEST}"
OTHER = "N:AKQ2.T94.J3.8765 J98.AKQ2.T94.J32 T76.J87.AKQ2.T94 543.653.8765.AKQ"
CLUB_NIGHT = f"""\
% PBN 2.1
; exported on club night: {OTHER}
[Event "Pairs; {{final}} \\"A\\" {{"]
[Board "7"]
{{ a remark, as on board 9,
  over two lines: {OTHER} }}
[Deal "{PBN}"] ; not {OTHER}
[DoubleDummyTricks "7766885599776688559977.66"]
[Play "E"]
SQ S8 S4 SA
[Result "?"]

[Board "7"]
[Room "Closed"]
[Deal "{PBN}"]

[Board "8"]
[Deal ""]

[Board "12"]
[Deal "{OTHER}"]
"""


@pytest.mark.parametrize(
    "text",
    [
        PBN,
        f"E:{EAST} {SOUTH} {WEST} {NORTH}",
        f"S:{SOUTH} {WEST} {NORTH} {EAST}",
        f"W:{WEST} {NORTH} {EAST} {SOUTH}",
        f'\ufeff[Deal "{PBN}"]\r\n',
        f"  {PBN.lower().replace(' ', '   ').replace(':', ': ')} ",
        PBN.replace("T", "10").replace("..", ".-."),
        PBN.replace("..", ".–."),
        PBN.removeprefix("N:"),
        PBN.replace(WEST, "-"),
        f"West: - {NORTH} {EAST} {SOUTH}",
        f"- {NORTH}, {EAST}, {SOUTH}, {WEST}",
        f"Hi Ann, see www.example.org/a/b... N/S had fun on “{PBN}”.\r\n- Bob",
        f"It was {PBN}. What would you pass?",
        f'[Deal "N:{NORTH} {EAST}\n{SOUTH} {WEST}"]',
        CLUB_NIGHT.partition("\n\n")[0],
        f"Deal 1: {LISTED}",
        LISTED.replace(" /", " /\n"),
        LISTED.replace(" /", "\n/"),
        LISTED.replace(" ", ""),
    ],
)
def test_north_is_hand_one_however_the_deal_is_written(text):
    assert [parse_deal(text)] == parse_deals(text) == [parse_deal(LISTED)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PBN.replace("N:", "X:"), "starts with N:"),
        (f"N:{NORTH} {EAST} {SOUTH}", "four hands with spaces between them, not 3"),
        (f"N:{NORTH} - {SOUTH} -", "only one hand"),
        (PBN.replace("AKT3.", "AKT3"), "spades.hearts.diamonds.clubs"),
        (f"{PBN} {OTHER}", "2 deals where one should be"),
        (PBN.replace("AKT3", "AKX3"), "'AKX3.Q72.J54.986' has a rank outside"),
        (PBN.replace("AKT3", "AKQ3"), "Queen of Spades .QS. appears more than once"),
        (PBN.replace("AKT3", "AKT"), "HAND 1 has 12 cards"),
        (LISTED.replace("AS", "1S"), "is not a card"),
        ("AS / KS", "number of hands"),
    ],
)
def test_a_bad_deal_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_deal(text)


def test_a_club_file_gives_each_board_once_and_by_its_number():
    first, second = parse_deal(PBN), parse_deal(OTHER)
    assert parse_deals(CLUB_NIGHT) == [first, second]
    assert parse_deals(CLUB_NIGHT, most=1) == parse_deals(CLUB_NIGHT, board=7) == [first]
    assert parse_deals(CLUB_NIGHT, board=12) == [second]


@pytest.mark.parametrize("label", ["", "Board 1: "])
def test_boards_count_from_one_where_numbers_do_not_tell_them_apart(label):
    text = f"For Tuesday, 3/11/2026\n\n{label}{LISTED}\n# {PBN}\n{label}{OTHER}\n"
    assert parse_deals(text) == [parse_deal(PBN), parse_deal(OTHER)]
    assert parse_deals(text, board=2) == [parse_deal(OTHER)]


@pytest.mark.parametrize(
    ("text", "board", "cause"),
    [
        ("Dear Ann,\nI forgot the deals.", None, "there is no deal"),
        (CLUB_NIGHT, 8, "there is no board 8; they run from 7 to 12"),
        (CLUB_NIGHT.replace("AKQ2.T94", "AKQ.T94"), 12, "line 21: HAND 1 has 12 cards"),
        (f"{PBN.replace(' ', chr(10))}\n{LISTED.replace('JD', 'XD')}", None, "line 5: 'XD 5D"),
        (f"{PBN}\n{LISTED.replace('/', '', 2)}", None, "line 2: the number of hands"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(text, board, cause):
    with pytest.raises(BadInput, match=cause):
        parse_deals(text, board)


def test_written_pbn_reads_back():
    deals = [[*map(Hand, shuffled_hands(4, Random(seed)))] for seed in range(30)]
    for hands in deals:
        for hand in hands:
            hand.sort()
    assert parse_deals(to_pbn(deals)) == deals
    assert '[Board "1"]\n' in to_pbn(deals)
    assert f'[Deal "{PBN}"]\n' in to_pbn([parse_deal(LISTED)])
    with pytest.raises(BadInput, match="four hands, not 3"):
        to_pbn([shuffled_hands(3, Random(0))])
