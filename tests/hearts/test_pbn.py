"""A deal given as text."""

import pytest

from cardtable.errors import BadInput
from cardtable.hearts.pbn import parse_deal

NORTH, EAST = "AKT3.Q72.J54.986", "QJ9.AKT.Q632.754"
SOUTH, WEST = "87652..AKT987.AK", "4.J986543..QJT32"
LISTED = (
    "AS KS TS 3S QH 7H 2H JD 5D 4D 9C 8C 6C / QS JS 9S AH KH TH QD 6D 3D 2D 7C 5C 4C /"
    "8S 7S 6S 5S 2S AD KD TD 9D 8D 7D AC KC / 4S JH 9H 8H 6H 5H 4H 3H QC JC TC 3C 2C"
)
PBN = f"N:{NORTH} {EAST} {SOUTH} {WEST}"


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
    ],
)
def test_north_is_hand_one_however_the_deal_is_written(text):
    assert parse_deal(text) == parse_deal(LISTED)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PBN.replace("N:", "X:"), "starts with N:"),
        (f"N:{NORTH} {EAST} {SOUTH}", "four hands with spaces between them, not 3"),
        (f"N:{NORTH} - {SOUTH} -", "spades.hearts.diamonds.clubs"),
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
