"""The drawing of the table and of the score sheet."""

import re
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from rich.text import Text

from cardtable.cards import parse_cards as cards
from cardtable.cards import short_name
from cardtable.hearts import Match, Rules
from cardtable.hearts.trick import Play
from cardtable.table import Table
from cardtable.terminal.columns import draw_columns
from cardtable.terminal.messages import help_sheet, welcome
from cardtable.terminal.scene import Scene
from cardtable.terminal.scores import score_sheet, verdict
from cardtable.terminal.screen import Size
from cardtable.terminal.settings import Settings
from cardtable.terminal.words import column_name
from tests.support import move_at_random, random_deal
from tests.terminal.keyboard import CARD
from tests.variants import after_a_sun, finished_match


def plain(rows):
    return [row.plain for row in rows]


def test_the_columns_are_laid_out_as_specified():
    view = replace(Match(Rules(deals=1), seed=0).view(3), points=(1, 7, 14, 0), ask=None)
    hands = [cards(hand) for hand in ("KS 9H 8C", "9S QD", "AH 3H", "6S TH 7D")]
    assert plain(draw_columns(view, hands)) == [
        "HAND 1          HAND 2          HAND 3          HAND 4",
        "--------------  --------------  --------------  --------------",
        "1 point         7 points        14 points       0 points",
        "--------------  --------------  --------------  --------------",
        "Spade King      Spade 9         Heart Ace       Spade 6",
        "Heart 9         Diamond Queen   Heart 3         Heart 10",
        "Club 8                                          Diamond 7",
    ]


def test_the_prompt_follows_the_cards_on_the_table():
    plays = tuple(map(Play, (1, 2), cards("4D KD")))
    view = replace(Match(seed=0).view(3), ask="play", plays=plays)
    assert plain(Scene(view, [13, 12, 12, 13], 3, is_passing=False).draw())[-3:] == [
        "HAND 2 led 4♦, HAND 3 K♦. Your turn, HAND 4.",
        "CURRENT PLAY:",
        "Diamond 4  Diamond King  enter card: ",
    ]


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_position_fits_with_open_hands_totals_and_a_message(players):
    rng = Random(players)
    for _ in range(4):
        deal = random_deal(rng, players, Rules.preset("omnibus", deals=5_000))
        while not deal.is_over:
            seat = deal.waiting_on[0]
            view = deal.view(seat, totals=[10_025] * players, deal_number=5_000)
            scene = Scene(view, deal.hands, seat, deal.is_passing)
            rows = plain(scene.draw([Text("a message"), Text("of two lines")], Size(80, 24)))
            assert len(rows) <= 24
            assert max(map(len, rows)) <= 80
            page = "\n".join(rows[:-1])
            assert page.startswith("Deal 5000 of 5000")
            assert ("Last trick" in page) == bool(deal.tricks)
            assert f"HAND {seat + 1}.\na message\nof two lines" in page
            assert len(re.findall(CARD, page)) == sum(map(len, deal.hands))
            marked = set() if deal.is_passing else set(map(column_name, view.legal))
            assert set(re.findall(rf"({CARD})\*", page)) == marked
            move_at_random(deal, rng)


def test_three_hands_fit_however_the_longest_names_fall():
    view = replace(Match(players=3, seed=0).view(0), ask="play")
    filler = cards("2C 3C 4C 5C 6C 7C 8C 9C")
    for longest in permutations(cards("QD KD JD AD QS QH")):
        hands = [[longest[seat], *filler, longest[seat + 3]] for seat in range(3)]
        rows = draw_columns(replace(view, legal=longest[2::3]), hands)
        assert max(map(len, rows)) <= 80


def test_a_long_message_takes_the_place_of_notes_and_never_of_cards():
    match = Match(Rules(passing="none"), seed=0)
    (seat,) = match.waiting_on
    scene = Scene(match.view(seat), match.deal.hands, seat, is_passing=False)
    rows = plain(scene.draw([Text("hint")] * 4, Size(80, 24)))
    assert len(rows) == 24
    assert rows[0].startswith("HAND 1")
    assert len(re.findall(CARD, "\n".join(rows))) == 52


def test_a_long_match_sums_its_early_deals_to_fit():
    rng, match = Random(0), Match(Rules(deals=15), 5, seed=0)
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        move_at_random(match.deal, rng)
    table = Table.start(match, ["random"] * 5)
    rows = [row.replace("moon", "").split() for row in plain(score_sheet(table))[4:-2]]
    assert [row[0] for row in rows] == ["1-5", *map(str, range(6, 16))]
    assert tuple(sum(int(row[seat]) for row in rows) for seat in range(1, 6)) == match.totals
    assert f"HAND {match.winners[0] + 1}" in verdict(table)[-1].plain


def test_six_hands_fit_however_the_longest_names_fall():
    view = replace(Match(players=6, seed=0).view(0), ask="play")
    longest = cards("QD KD JD AD QS QH")
    for marked in longest:
        rows = draw_columns(replace(view, legal=(marked,)), [[card] for card in longest])
        assert max(map(len, rows)) <= 80


def test_the_sheet_of_six_fits_with_long_names():
    match = finished_match(Match(Rules(deals=1), 6, seed=0), Random(0))
    name = "class/Ann van der Berg.py"
    table = Table.start(match, ["human", name, name, *["easy"] * 3])
    rows = plain(score_sheet(table))
    assert max(map(len, rows)) <= 80
    assert (rows[2].split()[1:5], rows[-1]) == (["human", "[1]", "[1]", "easy"], f"[1] {name}")
    assert name in welcome(table.saved.seats, match.rules)[0].plain


@pytest.mark.parametrize(
    ("options", "totals", "row", "said"),
    [
        ({"sun": True}, (), "1 sun 0 52 52 52", ["HAND 1 shot the sun!"]),
        (
            {"moon": "none", "deals": 1},
            (),
            "1 26 0 0 0",
            ["HAND 2, HAND 3 and HAND 4 share the win with a total of 0."],
        ),
        ({"moon": "best"}, (60, 80, 20, 30), "1 moon -26 0 0 0", ["HAND 1 shot the moon!"]),
        (
            {"moon": "none", "reset_to": 50},
            (74, 0, 0, 0),
            "1 reset 26 0 0 0",
            ["HAND 1 landed on exactly 100, and dropped to 50."],
        ),
        (
            {"partners": True},
            (5, 80, 5, 80),
            "1 moon 0 26 moon 0 26",
            [
                "HAND 1 and HAND 3 shot the moon!",
                "HAND 1 and HAND 3 win the match with a total of 5.",
            ],
        ),
    ],
)
def test_the_sheet_shows_what_house_rules_did(options, totals, row, said):
    table = Table.start(after_a_sun(totals, **options), ["random"] * 4)
    assert score_sheet(table)[4 + any(totals)].plain.split() == row.split()
    assert plain(verdict(table)) == said


def test_prompts_and_help_follow_the_rules():
    rules = Rules.preset("black-maria", pass_size=1, partners=True)
    page = plain(Scene(Match(rules, seed=0).view(0), [13] * 4, 0, is_passing=True).draw())
    assert (page[0], page[-1]) == (
        "Deal 1 | Pass to HAND 4 | HAND 4 dealt",
        "Pass one card to HAND 4: ",
    )
    assert page[3].startswith("team 0 points")
    sheet = "\n".join(plain(help_sheet(rules)))
    assert "K♠ 10" in sheet and "a pass as qs." in sheet and "moon" not in sheet
    who = welcome(["human", "easy", "hard", "easy"], rules)[0].plain
    assert who == "HAND 1 you and HAND 3 hard against HAND 2 easy and HAND 4 easy"


@pytest.mark.parametrize(("pace", "pause"), [(0, 0), (0.001, 0.75), (0.5, 1.25), (2, 5)])
def test_a_finished_trick_stays_unless_there_is_no_pace(pace, pause):
    assert Settings(pace=pace).trick_pause == pause


@pytest.mark.parametrize("players", [3, 4, 5, 6])
@pytest.mark.parametrize("size", [Size(120, 12), Size(80, 15), Size(55, 24), Size(40, 8)], ids=str)
def test_on_a_small_screen_the_hand_and_the_trick_stay_in_sight(players, size):
    rng = Random(players)
    deal = random_deal(rng, players)
    while not deal.is_over:
        seat = deal.waiting_on[0]
        view = deal.view(seat, totals=[10_025] * players)
        is_open, message = rng.random() < 0.5, [Text("a hint " * rng.randrange(60))]
        hands = [hand if is_open or at == seat else len(hand) for at, hand in enumerate(deal.hands)]
        rows = plain(Scene(view, hands, seat, deal.is_passing).draw(message, size))
        assert len(rows) <= size.height
        assert max(map(len, rows)) <= size.width
        for card in view.hand:
            mark = "*" if view.ask == "play" and card in view.legal else ""
            assert any(name(card) + mark in "\n".join(rows) for name in (column_name, short_name))
        assert cards(rows[-1].partition("enter card")[0] if view.trick else "") == [
            card for _, card in view.trick
        ]
        move_at_random(deal, rng)


@pytest.mark.parametrize("players", [4, 6])
def test_on_a_small_screen_the_sheet_keeps_its_numbers(players):
    match = finished_match(Match(Rules(deals=5), players, seed=0), Random(0))
    rows = plain(score_sheet(Table.start(match, ["random"] * players), Size(55, 12)))
    assert len(rows) == 8
    assert max(map(len, rows)) <= 55
    assert rows[-1].split() == ["Total", *map(str, match.totals)]
