import json
import re
from io import StringIO
from random import Random

import pytest

from cardtable.cli import app
from cardtable.coach import Option, mistakes
from cardtable.coach.verdict import Verdict
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.hearts.record import MAX_BYTES, to_record
from cardtable.store import Store
from cardtable.terminal.words import short_names
from tests.known_answers import duck_the_queen, known_answers
from tests.store import playing
from tests.support import cards, move_at_random, random_deal, run


@pytest.fixture
def judged(monkeypatch):
    """Call every decision a mistake, at once, and note the deal and the seat of each."""
    seen = set()

    def blame(decision):
        view, chosen = decision
        seen.add((view.deal_number, view.seat))
        own = Option(chosen, 5.0)
        return Verdict(view, own, own, 13 - len(view.plays) / 10, "Because.", (own,))

    monkeypatch.setattr(mistakes, "judge", blame)
    return seen


def review(*arguments):
    return app.run(["review", *map(str, arguments)])


def save(seats, finished=1):
    """A saved match with some deals finished, and another in play."""
    rng, match = Random(1), Match(Rules(), len(seats), seed=1)
    while len(match.deals) <= finished or len(match.deal.plays) < 20:
        if match.deal.is_over:
            match.next_deal()
        move_at_random(match.deal, rng)
    return playing.save(match, seats).id


def record(deal, seats=()):
    return json.dumps(to_record([deal], seats))


def test_the_real_command_shows_the_position_the_better_card_and_the_loss(tmp_path):
    ((deal, _),) = known_answers(duck_the_queen, [4])
    (seat,), trick = deal.waiting_on, len(deal.tricks) + 1
    deal.play(seat, *cards("KD"))
    (path := tmp_path / "my deal.json").write_text(record(deal), encoding="utf-8-sig")
    done = run("review", path, "--seat", seat + 1)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"HAND {seat + 1}, deal 1: ")
    blunder = next(part for part in done.stdout.split("\n\n") if f"trick {trick}:" in part)
    for words in ("points lost", "9♦ (HAND", "Q♠ (HAND", "K♦ 6♦", "Played   K♦", "Better   6♦"):
        assert words in blunder
    assert max(map(len, done.stdout.splitlines())) < 80


def test_the_last_match_is_the_default_and_a_lone_player_sees_the_deal_in_play(judged, capsys):
    save(("human", "easy", "easy"))
    save(("easy", "easy", "human", "easy"))
    review("--top", 2)
    assert judged == {(1, 2), (2, 2)}
    shown = capsys.readouterr().out
    assert shown.count("points lost") == shown.count("the pass: 13.0 points lost") == 2
    assert "add --top" in shown


def test_one_deal_of_a_match(judged):
    review(save(("human", "easy", "easy"), finished=2), "--deal", 2)
    assert judged == {(2, 0)}


def test_a_deal_in_play_shows_no_hand_at_a_shared_table_and_no_bot_s_hand(judged):
    review(save(("human", "easy", "human")))
    review(save(("human", "easy", "easy")), "--seat", 2)
    assert judged == {(1, 0), (1, 2), (1, 1)}
    with pytest.raises(BadInput, match="deal 2 is still in play"):
        review(1, "--deal", 2, "--seat", 1)
    with pytest.raises(BadInput, match="deal 1 is still in play"):
        review(save(("human", "human", "easy"), finished=0))


def test_a_line_of_an_arena_s_log(judged, tmp_path, capsys):
    log = tmp_path / "log.jsonl"
    app.run(["arena", "easy", "random", "--deals", "2", "--jobs", "1", "--log", str(log)])
    hands = []
    for flags in ((), ("--line", 1), ("--line", 4)):
        capsys.readouterr()
        review(log, *flags)
        shown = capsys.readouterr()
        assert ("--line N" in shown.err) == (not flags)
        hands.append(shown.out)
    assert hands[0] == hands[1] != hands[2]
    with pytest.raises(BadInput, match=r"no line 5: .* has 4"):
        review(log, "--line", 5)


def test_json_has_every_decision_of_a_whole_log(judged, tmp_path, capsys):
    log = tmp_path / "log.jsonl"
    app.run(["arena", "easy", "random", "--deals", "2", "--jobs", "1", "--log", str(log)])
    capsys.readouterr()
    review(log, "--json")
    rows = json.loads(capsys.readouterr().out)["decisions"]
    places = {(row["line"], row["seat"]) for row in rows}
    assert places == {(line, seat) for line in (1, 2, 3, 4) for seat in range(4)}
    assert {row["player"] for row in rows} == {"easy", "random"}
    assert all(set(row["chosen"]["cards"]) <= set(row["hand"]) for row in rows)
    review(log, "--json", "--line", 2, "--seat", 3)
    some = json.loads(capsys.readouterr().out)["decisions"]
    assert some == [row for row in rows if (row["line"], row["seat"]) == (2, 2)]


def test_one_player_of_a_log(judged, tmp_path, capsys):
    tables = ["a", "b", "a", "b"], ["b", "c", "c", "b"], ["c", "Dee", "c", "c"]
    deals = [random_deal(Random(seed), moves=56) for seed in range(3)]
    (log := tmp_path / "log").write_text("\n".join(map(record, deals, tables)))
    review(log, "--player", "C", "--json")
    printed = json.loads(capsys.readouterr().out)
    seats = {(row["line"], row["seat"]) for row in printed["decisions"]}
    assert seats == {(2, 1), (2, 2), (3, 0), (3, 2), (3, 3)}
    assert printed["rules"] == deals[0].rules.as_dict()
    review(log, "--player", "dee")
    assert set(re.findall("Line .*", capsys.readouterr().out)) == {"Line 3, HAND 2"}
    for more in ([], ["--json"]):
        with pytest.raises(BadInput, match=r"no seat there is 'e'.*'Dee'"):
            review(log, "--player", "e", *more)


def test_json_and_steps_leave_out_a_deal_in_play_at_a_shared_table(judged, capsys, monkeypatch):
    review(save(("human", "easy", "human")), "--json")
    assert {row["deal"] for row in json.loads(capsys.readouterr().out)["decisions"]} == {1}
    monkeypatch.setattr("sys.stdin", StringIO("deal 2\n"))
    review("--step")
    assert "must be a whole number from 1 to 1" in capsys.readouterr().out
    with pytest.raises(BadInput, match="deal 2 is still in play"):
        review("--step", "--deal", 2)
    assert judged == {(1, 0), (1, 2)}


def test_a_step_shows_other_hands_only_when_asked_and_plays_on(judged, capsys, monkeypatch):
    deal = playing.stored(save(("easy", "human", "easy", "easy"))).deals[0]
    monkeypatch.setattr("sys.stdin", StringIO("all\nall\n5\nm\nb\nn\nplay\nquit\n99\nq\n"))
    review("--step")
    hidden, shown, _, fifth, mistake, *_ = pages = capsys.readouterr().out.split("Replay: ")
    assert short_names(deal.dealt[1]) in hidden and short_names(deal.dealt[0]) not in hidden
    assert all(short_names(hand) in shown for hand in deal.dealt)
    assert "Deal 1, trick 5." in fifth and "Because." in mistake
    assert "enter card: " in pages[7] and "There is no trick '99'" in pages[8]
    assert len(Store().history()) == 1


def test_a_deal_without_a_decision_has_no_mistake(tmp_path, capsys):
    (path := tmp_path / "new.json").write_text(record(random_deal(Random(1)), ["hard", "human"]))
    review(path)
    assert capsys.readouterr().out == "HAND 2, deal 1: no clear mistake.\n"
    review(path, "--json")
    assert json.loads(capsys.readouterr().out)["decisions"] == []


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("7", "no match 7"),
        ("1 --seat 4", "seat must be .* 1 to 3"),
        ("1 --seat 0", "seat must be .* 1 to 3"),
        ("1 --deal 3", "deal must be .* 1 to 2"),
        ("1 --top 0", "--top"),
        ("1 --line 1", "--line is for"),
        ("missing.json", "cannot read"),
        ("missing.json --line 2", "cannot read"),
        (".", "cannot read"),
        ("text", "not JSON"),
        ("huge --line 9", "5 MB"),
    ],
)
def test_bad_input_is_named(arguments, why, judged, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(("human", "easy", "easy"))
    (tmp_path / "text").write_text("two\nlines\n")
    (tmp_path / "huge").write_bytes(b" " * (MAX_BYTES + 1))
    with pytest.raises(BadInput, match=why):
        review(*arguments.split())
    assert not judged
