"""The simulator's figures, its files, and its ways of spreading work."""

import csv
import json
import statistics
import sys
from dataclasses import replace
from math import comb

import numpy as np
import pytest
from distributed import LocalCluster
from matplotlib.image import imread

from cardtable import War
from cardtable.errors import BadInput, MissingExtra
from cardtable.war import play_games, simulate
from cardtable.war.simulator import run as simulator
from cardtable.war.stats import Spread, share


def figures(summary):
    return replace(summary, games_per_second=0)


def read_rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def no_games(monkeypatch):
    monkeypatch.setattr(simulator, "fan_out", lambda *_, **__: pytest.fail("games were played"))


@pytest.mark.parametrize(
    ("down", "pickup", "games", "mean", "sd", "median", "wars"),
    [
        (1, "winner-first", 1_000_000, 289.8, 229, 220, 22.49),
        (1, "loser-first", 500_000, 294.6, 231, 226, 22.76),
        (1, "seat-order", 8_000, 1557, 901, 1625, 14.73),
        (1, "shuffled", 40_000, 441.5, 363, 333, 27.71),
        (1, "reshuffle", 40_000, 433.4, 353, 328, 27.18),
        (3, "winner-first", 500_000, 175.5, 135, 136, 13.28),
        (3, "shuffled", 40_000, 235.8, 190, 180, 14.83),
        (3, "reshuffle", 40_000, 233.9, 187, 179, 14.67),
    ],
)
def test_figures_agree_with_an_independent_program(down, pickup, games, mean, sd, median, wars):
    summary = simulate(games, down=down, pickup=pickup, seed=1)
    error = 4 / sum(summary.finished_by_aces) ** 0.5
    assert summary.mean_rounds == pytest.approx(mean, abs=error * sd)
    assert summary.rounds.sd == pytest.approx(sd, abs=1 + 2 * error * sd)
    assert summary.median_rounds == pytest.approx(median, abs=1 + error * sd)
    assert summary.mean_wars == pytest.approx(wars, abs=error * summary.wars.sd)
    endless = 0.842 if pickup == "seat-order" else 0
    assert summary.outcomes["endless"] / games == pytest.approx(endless, rel=0.02)


def test_aces_are_dealt_fairly_and_each_one_helps():
    summary = simulate(200_000, seed=2)
    for aces, games in enumerate(summary.finished_by_aces):
        expected = 200_000 * comb(4, aces) * comb(48, 26 - aces) / comb(52, 26)
        assert games == pytest.approx(expected, abs=4 * expected**0.5)
    chances = [chance.value for chance in summary.win_by_aces]
    assert chances == sorted(chances)
    assert chances[0] + chances[4] == pytest.approx(1, abs=0.02)
    assert simulate(20_000, aces="low", seed=2).win_by_aces[4].high < 0.5


def test_the_summary_is_that_of_the_rows_with_no_endless_game_in_a_mean(tmp_path):
    options = {"pickup": "seat-order", "max_rounds": 3000}
    summary = simulate(2000, seed=3, csv=tmp_path / "war.csv", **options)
    rows = read_rows(tmp_path / "war.csv")
    assert [int(row["game"]) for row in rows] == list(range(1, 2001))
    for outcome, count in summary.outcomes.items():
        alike = [row for row in rows if row["outcome"] == outcome]
        assert len(alike) == count
        assert count or outcome == "draw"
        for row in alike[:1]:
            result = vars(War(seed=int(row["seed"]), **options).play())
            assert all(row[key] == str(value or "") for key, value in result.items())
    finished = [row for row in rows if row["outcome"].startswith("player")]
    for name in ("rounds", "wars", "wars_in_a_row"):
        counts, spread = [int(row[name]) for row in finished], getattr(summary, name)
        assert spread.mean.value == pytest.approx(statistics.mean(counts))
        assert spread.sd == pytest.approx(statistics.stdev(counts))
        assert (spread.percentiles[50].value, spread.most) == (
            statistics.median(counts),
            max(counts),
        )
    lengths = [int(row["rounds"]) for row in finished]
    assert (summary.shortest.rounds, summary.longest.rounds) == (min(lengths), max(lengths))
    wins = [row["outcome"] == "player1" for row in finished if row["player1_aces"] == "3"]
    assert summary.win_by_aces[3].value == pytest.approx(statistics.mean(wins))


@pytest.mark.parametrize(
    "options",
    [
        {"pickup": "seat-order", "max_rounds": 3000, "short": "last-card"},
        {"pickup": "shuffled", "hands": "AS 2C 7H / KD 7S 3C 9D"},
    ],
)
def test_the_arrays_are_the_columns_of_the_csv(options, tmp_path):
    summary = simulate(3000, seed=3, csv=tmp_path / "war.csv", plot=tmp_path / "a.svg", **options)
    rows, games = read_rows(tmp_path / "war.csv"), play_games(3000, seed=3, **options)
    assert list(games) == list(rows[0]) and list(games)[-1] == "player1_strength"
    for name, column in games.items():
        written = np.array([row[name] or "nan" for row in rows]).astype(column.dtype)
        np.testing.assert_array_equal(column, written)
    strength = max(summary.finished_by_strength, key=summary.finished_by_strength.get)
    outcomes = games["outcome"][games["player1_strength"] == strength]
    finished = outcomes[~np.isin(outcomes, ["endless", "unfinished"])]
    assert summary.win_by_strength[strength].value == np.mean(finished == "player1")
    assert ("strong hand" in (tmp_path / "a.svg").read_text()) == ("hands" not in options)
    assert ('--hands "AS 2C 7H / ' in summary.longest.command) == ("hands" in options)


@pytest.mark.parametrize("pickup", ["winner-first", "reshuffle"])
def test_the_figures_depend_on_the_seed_alone(pickup, monkeypatch):
    alone = figures(simulate(6000, pickup=pickup, seed=4, jobs=1))
    monkeypatch.setattr(simulator, "FIRST_CHUNK", 97)
    assert figures(simulate(6000, pickup=pickup, seed=4, jobs=5)) == alone
    assert simulate(6000, pickup=pickup, seed=5).mean_rounds != alone.mean_rounds


def test_an_unseeded_run_can_be_repeated_from_the_seed_that_it_reports():
    summary = simulate(1000)
    assert figures(simulate(1000, seed=summary.seed)) == figures(summary)
    assert simulate(1).seed != summary.seed


def test_processes_and_a_cluster_give_the_same_figures_and_rows(tmp_path):
    def run(name, **options):
        summary = simulate(9000, seed=6, csv=tmp_path / name, **options)
        return summary.rounds, summary.longest.seed, (tmp_path / name).read_text()

    here = run("threads")
    assert run("processes", max_rounds=10**9, jobs=1) == here
    loopback = dict.fromkeys(("dashboard_address", "worker_dashboard_address"), "127.0.0.1:0")
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **loopback) as cluster:
        assert run("cluster", cluster=cluster.scheduler_address) == here


def test_an_interrupted_run_leaves_the_files_of_its_last_summary(tmp_path):
    summaries = []

    def interrupt_once(summary):
        summaries.append(summary)
        if len(summaries) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(
            10**10, csv=tmp_path / "war.csv", plot=tmp_path / "war.svg", progress=interrupt_once
        )
    assert len(read_rows(tmp_path / "war.csv")) == summaries[-1].games
    assert f"{summaries[-1].games:,} games of War" in (tmp_path / "war.svg").read_text()


@pytest.mark.parametrize(("games", "max_rounds"), [(1, 10_000), (50, 1)])
def test_a_run_with_little_to_say_still_reports_and_draws(tmp_path, games, max_rounds):
    summary = simulate(games, max_rounds=max_rounds, seed=1, plot=tmp_path / "war.PNG")
    assert (summary.mean_rounds is None) == (max_rounds == 1)
    assert "left out of the means" in str(summary)
    assert imread(tmp_path / "war.PNG", "png").std() > 0


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"games": 0}, "1 to 10,000,000,000"),
        ({"games": 10**10 + 1}, "1 to 10,000,000,000"),
        ({"games": 1e6}, "whole number"),
        ({"hands": "AS / KD"}, "always give the same game"),
        ({"hands": "AS", "pickup": "shuffled"}, "two piles"),
        ({"jobs": 257}, "1 to 256"),
        ({"seed": 2**63}, "seed"),
        ({"csv": "missing/war.csv"}, "cannot write 'missing/war.csv'"),
        ({"csv": "."}, "cannot write"),
        ({"csv": "kept.png", "plot": "missing/war.png"}, "cannot write"),
        ({"csv": "new.csv", "plot": "war.doc"}, "png, svg, pdf"),
        ({"csv": "kept.png", "plot": "./kept.png"}, "a file each"),
    ],
)
def test_bad_input_is_refused_before_any_game(tmp_path, monkeypatch, no_games, options, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.png").write_text("precious")
    with pytest.raises(BadInput, match=complaint):
        simulate(**{"games": 10} | options)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("kept.png", "precious")
    ]


def test_a_missing_extra_is_named_before_any_game(tmp_path, monkeypatch, no_games):
    monkeypatch.delitem(sys.modules, "cardtable.war.report.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(MissingExtra, match=r"\[plot\]"):
        simulate(10, plot=tmp_path / "war.png")


def test_intervals_hold_the_truth_nineteen_times_in_twenty():
    rng, hits = np.random.default_rng(1), []
    for _ in range(2000):
        draws = rng.integers(0, 2000, 400)
        spread = Spread.of(np.bincount(draws))
        truths = [
            (spread.mean, 999.5),
            (spread.percentiles[50], 999.5),
            (spread.percentiles[90], 1799.5),
            (share(int((draws < 200).sum()), 400), 0.1),
        ]
        hits.append([estimate.low <= truth <= estimate.high for estimate, truth in truths])
    assert np.mean(hits, axis=0) == pytest.approx([0.95] * 4, abs=0.025)


def test_numpy_integers_are_whole_numbers():
    summary = simulate(np.int64(50), down=np.int8(2), seed=np.int64(1), jobs=np.int64(1))
    assert json.loads(json.dumps(summary.as_dict()))["rules"]["down"] == 2
