"""Deals given as text."""

from random import Random

import pytest

from cardtable import Hand
from cardtable.cards import short_name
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


def marked(pbn, form="♠{} ♥{} ♦{} ♣{}", gap=" "):
    hands = [form.format(*hand.split(".")) if "." in hand else hand for hand in pbn[2:].split()]
    return pbn[:2] + gap.join(hands)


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
        marked(PBN),
        f"North: {NORTH}\nWest: {WEST}\nEast: {EAST}\nSouth: {SOUTH}",
        "\n".join(map("{} {}".format, "NESW", marked(PBN, gap="|")[2:].split("|"))),
        "\n".join(map("{}: {}".format, "NESW", marked(PBN, "S{} H{} D{} C{}", "|")[2:].split("|"))),
        marked(PBN, gap="\n").removeprefix("N:"),
        marked(PBN, "♠\ufe0f {} ♥\ufe0f {} ♦\ufe0f {} ♣\ufe0f {}", " / ").removeprefix("N:"),
        marked(PBN.replace("..", ".—.").replace("T", "10"), "S:{} H:{} D:{} C:{}"),
        marked(PBN, "♣{3} ♦{2} ♠{0} ♥{1}"),
        marked(f"W:{WEST} - {EAST} {SOUTH}", "♠{}\n♥{}\n♦{}\n♣{}", "\n\n"),
    ],
)
def test_north_is_hand_one_however_the_deal_is_written(text):
    assert [parse_deal(text)] == parse_deals(text) == [parse_deal(LISTED)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PBN.replace("N:", "X:"), "starts with N:"),
        (f"N:{NORTH} {EAST} {SOUTH}", "four hands with spaces between them, not 3"),
        (f"N:{NORTH} - {NORTH} -", "appears more than once"),
        (f"N:{NORTH[1:]} - - -", "HAND 1 has 12 cards"),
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
        ('[Deal "#"]', None, "line 1: .* none before it"),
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


@pytest.mark.parametrize("gap", ["", "\n", "\r\n"])
@pytest.mark.parametrize("deal_first", [{4, 5, 6}, {5, 6}, {5}, {4}])
def test_a_games_tags_come_in_any_order(deal_first, gap):
    deals, games = {4: PBN, 5: OTHER, 6: f"E{OTHER[1:]}"}, []
    for number, deal in deals.items():
        tags = [f'[Board "{number}"]\n', '[Site "?"]\n', f'[Deal "{deal}"]\n']
        games.append("".join(tags[::-1] if number in deal_first else tags))
    for number, deal in deals.items():
        assert parse_deals(gap.join(games), number) == [parse_deal(deal)]


def test_a_board_counts_once_from_whichever_seat_it_is_written():
    other_room = f"W:{WEST} {NORTH.replace('AKT', '10KA')} {EAST} {SOUTH.replace('..', '.-.')}"
    text = "\n".join(f'[Board "1"]\n[Deal "{deal}"]\n' for deal in (PBN, other_room, "#"))
    assert parse_deals(text) == [parse_deal(PBN)]


def test_a_hash_repeats_the_deal_before():
    games = enumerate([PBN, "#", "#", OTHER], start=1)
    text = "\n".join(f'[Board "{number}"]\n[Deal "{deal}"]\n' for number, deal in games)
    assert parse_deals(text) == [*[parse_deal(PBN)] * 3, parse_deal(OTHER)]
    assert parse_deals(text, board=2) == [parse_deal(PBN)]


def test_unknown_hands_are_dealt_at_random_and_a_seed_repeats_them():
    text = f'[Deal "N:- - {SOUTH} -"]'
    deals = [*parse_deals(f"{text}\n{text}", seed=1), parse_deal(text), parse_deal(text)]
    assert [deal[2] for deal in deals] == [parse_deal(PBN)[2]] * 4
    assert len({tuple(deal[0]) for deal in deals}) == 4
    assert parse_deals(f"{text}\n{text}", board=2, seed=1) == [deals[1]]
    assert parse_deal("N:- - - -", 1) == parse_deal("N:- - - -", 1) != parse_deal("N:- - - -", 2)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("form", ["{}.{}.{}.{}", "♠{} ♥{} ♦{} ♣{}"])
def test_hands_between_slashes_may_go_by_suits_at_any_table(form, players):
    for seed in range(20):
        hands = shuffled_hands(players, Random(seed))
        suits = [
            ["".join(card.code[0] for card in hand if card.suit == suit) for suit in (3, 2, 1, 0)]
            for hand in hands
        ]
        for text in (
            " / ".join(form.format(*each) for each in suits),
            " / ".join(" ".join(map(short_name, hand)) for hand in hands),
            " / ".join(" ".join(card.code[::-1] for card in hand) for hand in hands),
        ):
            assert [*map(set, *parse_deals(text))] == [*map(set, hands)]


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
