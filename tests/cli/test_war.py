"""`cardtable war`, as people type it."""

import io
import json
import re
import shlex
from importlib.metadata import version

import pytest

from cardtable.cli.app import run as run_in_process
from cardtable.errors import BadInput
from cardtable.war.rules import Rules
from tests.support import run
from tests.terminal.keyboard import Keyboard

TWO_ROUNDS = "7H 2C AD / 7S 3C 4C 5C"


@pytest.fixture
def war(capsys):
    def output(flags):
        assert run_in_process(["war", *shlex.split(flags)]) == 0
        return capsys.readouterr().out

    return output


def read_until(keyboard, pattern):
    while not re.search(pattern, keyboard.text):
        keyboard.read()


@pytest.mark.parametrize(
    ("flags", "ending"),
    [
        (f"--hands '{TWO_ROUNDS}'", "Player 1 wins after 2 rounds and 1 war."),
        ("--hands 'ace of spades/2♦' --aces LOW", "Player 2 wins after 1 round and 0 wars."),
        ("--hands 7H/7S", "a draw after 1 round and 1 war."),
        ("--hands '5S JS / TS 4S 7S'", "endless: the same position returns every 6 rounds."),
        ("--seed 7 --max-rounds 3", "unfinished after 3 rounds and 2 wars."),
    ],
)
def test_a_game_ends_with_its_outcome_and_counts(war, flags, ending):
    assert war(flags).endswith(f"{ending}\n")
    assert war(f"{flags} --show").endswith(f"{ending}\n")


def test_json_is_one_object():
    finished = run("war", "--hands", "5S JS / TS 4S 7S", "--seed", 1, "--json")
    assert (finished.returncode, finished.stderr) == (0, "")
    expected = {"outcome": "endless", "rounds": None, "wars": None, "cycle_length": 6, "seed": 1}
    made_by = {"rules": vars(Rules()), "version": version("cardtable")}
    assert json.loads(finished.stdout) == expected | made_by


def test_an_unseeded_game_names_the_seed_that_repeats_it(war):
    first = war("--pickup shuffled")
    assert war(f"--pickup shuffled --seed {re.search(r'seed ([0-9]+)', first)[1]}") == first


def test_show_prints_every_card_laid(war):
    assert war(f"--hands '{TWO_ROUNDS}' --show").splitlines()[1:6] == [
        "Round  Player 1  Player 2  Winner        Cards",
        "    1     7♥        7♠     War!",
        "         (2♣)      (3♣)",
        "          A♦        4♣     Player 1       6 to 1",
        "    2     A♦        5♣     Player 1       7 to 0",
    ]
    assert "\n       no card             Player 2" in war("--hands '7H / 7S 2C' --show")


@pytest.mark.parametrize(
    ("typed", "ending"),
    [("\n\n", "Player 1 wins"), (" A\r\n", "Player 1 wins"), ("\nq\n", "round 2"), ("", "round 1")],
)
def test_step_takes_a_line_for_each_round(war, monkeypatch, typed, ending):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert ending in war(f"--hands '{TWO_ROUNDS}' --step").splitlines()[-1]


@pytest.mark.posix
def test_step_waits_at_a_terminal_that_has_no_suit_symbols():
    keyboard = Keyboard("war", "--hands", TWO_ROUNDS, "--step", encoding="ascii")
    read_until(keyboard, "Round")
    keyboard.child.sendline()
    read_until(keyboard, "6 to 1")
    assert "5C" not in keyboard.text
    assert keyboard.finish("\n") == 0
    assert "6 to 1\n    2     AD        5C" in keyboard.text


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--hands 'AS KX / 2D'", "'KX' is not a card"),
        ("--hands 'AS / AS'", "more than once"),
        ("--hands 'AS /'", "two piles"),
        ("--hands 'AS / KD / 2C'", "two piles"),
        ("--hands ''", "two piles"),
        ("--show --step", "--show and --step"),
        ("--step --json", "--step and --json"),
        ("--games 5 --hands AS/KD", "must be shuffled"),
        ("--games 5 --show", "--games and --show"),
        ("--plot war.png", "needs --games"),
        ("--jobs 2", "needs --games"),
        ("--games 0", "number of games"),
        ("--games many", "--games"),
        ("--down 26", "0 to 25"),
        ("--pickup neat", "winner-first"),
        ("--seed -1", "seed"),
    ],
)
def test_bad_input_is_refused_before_play(war, capsys, flags, complaint):
    with pytest.raises(BadInput, match=complaint):
        war(flags)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "rules",
    [
        "",
        "--pickup shuffled --down 3",
        "--pickup reshuffle --aces low",
        "--pickup seat-order --max-rounds 5000",
    ],
)
def test_the_commands_in_a_summary_replay_their_games(war, rules):
    summary = json.loads(war(f"--games 600 --seed 1 {rules} --json"))
    report = war(f"--games 600 --seed 1 {rules}")
    assert max(map(len, report.splitlines())) <= 80
    assert summary["games"] == sum(summary["outcomes"].values()) == 600
    assert all(summary[key] > 0 for key in ("mean_rounds", "median_rounds", "mean_wars"))
    assert summary["games_per_second"] > 0
    assert (summary["endless"] is not None) == ("seat-order" in rules)
    for game in filter(None, (summary["shortest"], summary["longest"], summary["endless"])):
        assert game["command"] in report
        again = json.loads(war(f"{game['command'].removeprefix('cardtable war')} --json"))
        assert (again["rounds"], again["cycle_length"]) == (game["rounds"], game["cycle_length"])


@pytest.mark.posix
def test_a_terminal_shows_progress_and_ctrl_c_prints_the_figures_so_far():
    keyboard = Keyboard("war", "--games", 10**10)
    read_until(keyboard, r"0%.* [\d,]+ games")
    assert keyboard.finish("\x03") == 130
    assert re.search(r"figures so far.\s+[\d,]+ games of War", keyboard.output)
    assert "The longest game" in keyboard.text
