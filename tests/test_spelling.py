"""Every way to type a card."""

import unicodedata
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable import Card, Hand, InvalidCard, Suit
from cardtable.cards import PACK, parse_cards, short_name
from cardtable.terminal.words import column_name

EMOJI = "\N{VARIATION SELECTOR-16}"
SUITS = {
    Suit.CLUBS: f"c club clubs ♣ ♧ ♣{EMOJI}",
    Suit.DIAMONDS: f"d diamond diamonds ♦ ♢ ♦{EMOJI}",
    Suit.HEARTS: f"h heart hearts ♥ ♡ ♥{EMOJI} ❤ ❤{EMOJI}",
    Suit.SPADES: f"s spade spades ♠ ♤ ♠{EMOJI}",
}
VALUES = (
    "a ace, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, 9 nine, 10 t ten,"
    " j jack, q queen, k king"
)
FORMS = ("{v}{s}", "{s}{v}", "{v} {s}", "{s} {v}", "{v}-{s}", "\tthe {v}  of  {s}. \r\n")


@pytest.mark.parametrize("card", PACK, ids=lambda card: card.code)
def test_every_spelling_in_either_order_and_any_case(card):
    values, suits = VALUES.split(",")[card.value - 1].split(), SUITS[card.suit].split()
    for value, suit, form in product(values, suits, FORMS):
        text = form.format(v=value, s=suit)
        assert {Card.parse(typed) for typed in (text, text.upper(), text.title())} == {card}, text


def test_every_spelling_that_is_printed_can_be_read():
    for spell in (str, short_name, column_name, lambda card: card.code):
        assert tuple(Card.parse(spell(card)) for card in PACK) == PACK
        assert tuple(parse_cards(" ".join(map(spell, PACK)))) == PACK


@pytest.mark.parametrize(
    "text",
    [
        "qs, ah kh",
        "Spade Queen Heart Ace Heart King",
        "queen of spades,ace of hearts,king of hearts,",
        "\N{BYTE ORDER MARK}Q♠\N{NO-BREAK SPACE}♥A ＫＨ",
        "qs, ah and kh",
        "qs; ah; kh",
        "Q♠A♥K♥",
        "qsahkh",
        "SQHAHK",
        "queenofspadesaceheartskingheart",
        "pass qs ah kh",
        "play “qs” & ‘ah’ + (kh)!",
        "['QS', 'AH', 'KH']",
        "🂭🂱 🂾",
    ],
)
def test_several_cards_are_read_whatever_is_between_them(text):
    assert [card.code for card in Hand.parse(text)] == ["QS", "AH", "KH"]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("AKQ2.T94.J3.8765", "AS KS QS 2S TH 9H 4H JD 3D 8C 7C 6C 5C"),
        ("♠AKQ2 ♥T94 ♦J3 ♣8765", "AS KS QS 2S TH 9H 4H JD 3D 8C 7C 6C 5C"),
        (' "a10.-..q"\r\n', "AS TS QC"),
        ("AK..Q2.", "AS KS QD 2D"),
        ("♠AK ♥— ♦Q2 ♣—", "AS KS QD 2D"),
        ("S: A 10, C: Q", "AS TS QC"),
        ("spades ace king, hearts 2", "AS KS 2H"),
        ("sa kh dq 2c", "AS KH QD 2C"),
        ("spade ace, king of hearts, diamond queen, 2 of clubs", "AS KH QD 2C"),
    ],
)
def test_a_hand_may_be_written_by_suits(text, codes):
    assert [card.code for card in Hand.parse(text)] == codes.split()


def test_each_picture_of_a_card_is_that_card():
    for code in range(0x1F0A0, 0x1F0E0):
        name = unicodedata.name(chr(code), "").removeprefix("PLAYING CARD ")
        if " OF " in name and "KNIGHT" not in name:
            assert Card.parse(chr(code)) == Card.parse(name)
        else:
            with pytest.raises(InvalidCard):
                Hand.parse(f"QS {chr(code)}")


@pytest.mark.parametrize(
    ("text", "readings"),
    [("hks", "KH or KS"), ("queen spades king", "QS or KS"), ("Q♠A♥K", "QS AH or AS KH")],
)
def test_text_with_two_readings_is_refused_with_both(text, readings):
    with pytest.raises(InvalidCard, match=f"could be {readings};"):
        Hand.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "Q",
        "spades",
        "1S",
        "11H",
        "0C",
        "QX",
        "QSS",
        "QS AH",
        "of",
        "qsah",
        "2\x1b[D",
        None,
        12,
        b"QS",
    ],
)
def test_what_is_no_card_is_quoted_with_an_example(text):
    with pytest.raises(InvalidCard, match="try QS") as refusal:
        Card.parse(text)
    assert repr(text) in str(refusal.value)


@given(st.text(max_size=500))
def test_any_text_is_a_card_or_gets_one_short_line(text):
    try:
        assert Card.parse(text) in PACK
    except InvalidCard as error:
        assert str(error).isprintable()
        assert len(str(error)) < 160
