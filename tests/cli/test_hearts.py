"""`cardtable hearts` and `cardtable resume`, with piped input."""

import json
import shlex
import subprocess
import sys
from random import Random

import pytest

from cardtable.hearts import Match, Rules
from cardtable.store import Store
from cardtable.store.saved import Room
from tests.store.playing import save, stored
from tests.support import COMMAND, move_at_random, run
from tests.terminal.keyboard import ONE_SUIT_EACH

EASY = ("--seats", "human,easy,easy,easy")
MOON = (*EASY, "--deal", ONE_SUIT_EACH, "--pass", "none")


@pytest.fixture
def record(tmp_path):
    return tmp_path / "record.json"


def answers(deal):
    """The lines that play `deal` when every seat is a person."""
    passes = [", ".join(map(str, cards)) for cards in deal.passes if cards]
    return [*passes, *(card.code for _, card in deal.plays)]


@pytest.mark.parametrize("players", [3, 4, 5])
def test_each_line_answers_one_prompt_and_no_card_plays_itself(players, record):
    rng, match = Random(1), Match(Rules.preset("standard", deals=2), players, seed=5)
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        move_at_random(match.deal, rng)
    lines = [line for deal in match.deals for line in answers(deal)]
    seats = ",".join(["human"] * players)
    flags = ("--rules", "standard", "--deals", 2, "--seed", 5, "--auto", "--pace", 10)
    done = run("hearts", "--seats", seats, *flags, "--record", record, input="\n".join(lines))
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b" not in done.stdout
    assert done.stdout.count("SCORE SHEET") == 2
    written = json.loads(record.read_text())["deals"]
    assert [tuple(deal["scores"]) for deal in written] == [deal.scores for deal in match.deals]


def test_a_refused_line_is_reported_and_the_next_is_read(record):
    lines = [b"\xef\xbb\xbfLast", b"ac", b"", b"\xff\xfe", b"\x1b[2J", b"x" * 50_000, b" 2C "]
    command = [*COMMAND, "hearts", *MOON, "--record", record]
    done = subprocess.run(command, input=b"\r\n".join(lines), capture_output=True)
    assert done.returncode == 0
    assert len(done.stderr.splitlines()) == 5
    assert b"must open with the lowest club" in done.stderr
    assert b"No trick has been finished" in done.stdout
    assert b"\x1b" not in done.stdout + done.stderr
    (deal,) = json.loads(record.read_text())["deals"]
    assert (len(deal["plays"]), deal["scores"]) == (4, None)


def test_only_the_asked_hand_is_shown_unless_hands_are_open():
    assert "Spade" not in run("hearts", *MOON).stdout
    assert "Spade Ace" in run("hearts", *MOON, "--open").stdout


def test_bots_alone_play_the_same_match_for_a_seed_and_save_nothing(home):
    flags = ("--seats", "easy,random", "--seats", "Medium", "--target", 30, "--seed")
    first, second, other = (run("hearts", *flags, seed).stdout for seed in (1, 1, 2))
    assert first == second != other
    assert "wins the match" in first
    assert not home.exists()


def test_flags_override_the_preset(record):
    switches = ("--no-safe-first-trick", "--no-break-hearts", "--no-queen-breaks", "--no-jack")
    flags = ("--rules", "OMNIBUS", "--pass", "across", "--moon", "subtract", "--target", 50)
    done = run("hearts", *EASY, *switches, *flags, "--record", record)
    assert "Pass three cards to HAND 3" in done.stdout
    off = dict.fromkeys(("safe_first_trick", "break_hearts", "queen_breaks", "jack"), False)
    rules = off | {"pass": "across", "moon": "subtract", "target": 50, "deals": None}
    assert rules.items() <= json.loads(record.read_text())["rules"].items()


def test_the_deal_sets_the_size_of_the_table_and_the_opponents_are_hard(record):
    hands = [[card.code for card in hand] for hand in Match(players=5, seed=0).deal.dealt]
    run("hearts", "--deal", " / ".join(map(" ".join, hands)), "--record", record)
    written = json.loads(record.read_text())
    assert written["deals"][0]["hands"] == hands
    assert written["seats"] == ["human", "hard", "hard", "hard", "hard"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--players 7", "from 3 to 6, not 7"),
        ("--players 0", "from 3 to 6, not 0"),
        ("--players four", "--players"),
        ("--players 3 --seats human,easy,easy,easy", "--players gives 3, --seats gives 4"),
        (f"--players 5 --deal '{ONE_SUIT_EACH}'", "--players gives 5, --deal gives 4"),
        ("--seats human,easy,wizard", "'wizard' is not a seat"),
        ("--seats human,easy,cmd:no-such-program", "no-such-program"),
        ("--target 50 --deals 2", "not both"),
        ("--players 3 --pass across", "needs four players"),
        ("--deal 'AS / AS / 2C'", "--deal: the Ace of Spades (AS) appears more than once"),
        ("--deal ''", "--deal"),
        ("--record no/such/folder/r.json", "cannot write"),
        ("--totals 100,20,30,40", "a match to 100 is over at those totals"),
        ("--totals 1,2,3 --players 4", "--players gives 4, --totals gives 3"),
        ("--totals 1,2,x,4", "--totals takes numbers"),
        ("--totals 1,2,3,4 --partners", "partners share one total"),
        ("--seed -1", "seed"),
        ("--pace nan", "--pace must be from 0 to 10"),
        ("--samples 0", "samples"),
        ("--bot-timeout 0", "time"),
    ],
)
def test_bad_flags_get_one_line_before_play_starts(flags, cause, home):
    done = run("hearts", *shlex.split(flags))
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert cause in line
    assert not home.exists()


def test_a_failing_outside_bot_gives_way_at_a_table_with_a_person():
    crash = f"cmd:{shlex.quote(sys.executable)} -c pass"
    flags = ("--seats", "human,easy,easy", "--seats", crash, *MOON[2:])
    done = run("hearts", *flags, input="2c\n")
    assert done.returncode == 0
    assert "hard takes over HAND 4" in done.stderr
    assert "Last trick: HAND 1" in done.stdout


def test_a_match_left_and_resumed_is_the_match_played_straight_through(record):
    flags = (*MOON, "--seed", 9)
    lines = [f"{value}c\n" for value in "23456789TJQKA"]
    run("hearts", *flags, input="".join(lines))
    run("hearts", *flags, input="".join(lines[:5]) + "quit\nnever read\n")
    done = run("resume", "--record", record, input="".join(lines[5:]))
    assert (done.returncode, done.stderr) == (0, "")
    straight, resumed = (stored(number).deals for number in (1, 2))
    assert [(deal.dealt, deal.plays) for deal in resumed] == [
        (deal.dealt, deal.plays) for deal in straight
    ]
    assert json.loads(record.read_text())["deals"][0]["scores"] == [0, 26, 26, 26]


def test_a_match_set_up_at_its_end_is_assisted_and_keeps_its_totals(record):
    lines = [f"{value}c\n" for value in "23456789TJQKA"]
    first = run("hearts", *MOON, "--totals", "50, 24, 80, 60", input="".join(lines[:5]))
    done = run("resume", "--record", record, input="".join(lines[5:]))
    assert (first.stderr, done.stderr) == ("", "") and Store().load(1).assisted
    words = " ".join(done.stdout.split())
    assert "Start 50 24 80 60 1 moon 0 26 26 26" in words and "Total 50 50 106 86" in words
    assert "HAND 1 and HAND 2 tie for the lowest total, so the match goes on." in words
    assert json.loads(record.read_text())["starting_totals"] == [50, 24, 80, 60]


def test_the_dealer_is_named_where_the_rules_use_one():
    assert "HAND 4 dealt" in run("hearts", *EASY, "--rules", "black-maria").stdout
    assert "dealt" not in run("hearts", *EASY).stdout


def test_resuming_with_open_hands_counts_as_assisted():
    run("hearts", *MOON)
    assert not Store().load(1).assisted
    assert "Spade Ace" in run("resume", 1, "--open").stdout
    assert Store().load(1).assisted


def test_a_table_that_waits_for_guests_is_not_resumed():
    done = run("resume", save(Match(), room=Room(in_lobby=True)).id)
    assert done.returncode == 2
    assert "waiting for its guests" in done.stderr


def test_there_may_be_nothing_to_resume():
    done = run("resume")
    assert done.returncode == 2
    assert "there is no unfinished match" in done.stderr
