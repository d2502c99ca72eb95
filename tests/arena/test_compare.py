from dataclasses import replace
from math import sqrt
from statistics import mean, stdev

import numpy as np
import pytest

from cardtable.arena import compare, run
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.store import read_records
from tests.outside import CMD, LOWEST, PY
from tests.support import parse_record


def untimed(result):
    return replace(result, ms_per_move=None)


def read_log(path):
    """Each play as its deal and its seats, checked by the referee."""
    records = map(parse_record, path.read_bytes().splitlines())
    return [(deal, seats) for (deal,), seats in records]


def scores_of(bot, plays):
    return [
        deal.scores[seat] for deal, seats in plays for seat, name in enumerate(seats) if name == bot
    ]


@pytest.mark.parametrize(("players", "solo"), [(3, False), (4, False), (6, False), (5, True)])
def test_the_figures_follow_from_the_log(players, solo, tmp_path):
    log = tmp_path / "log"
    options = {"players": players, "solo": solo, "rules": "omnibus", "jobs": 1}
    result = compare("easy", "random", deals=40, seed=3, log=log, **options)
    plays, size = read_log(log), players if solo else 2
    rounds = [plays[at : at + size] for at in range(0, len(plays), size)]
    margins = [mean(scores_of("random", one)) - mean(scores_of("easy", one)) for one in rounds]
    shooters = [seats[deal.shooter] for deal, seats in plays if deal.shooter is not None]

    assert result.deals == len(rounds) == 40
    assert all(len({deal.dealt for deal, _ in one}) == 1 for one in rounds)
    assert result.margin == pytest.approx(mean(margins))
    assert result.ci95 == pytest.approx(1.96 * stdev(margins) / sqrt(40), rel=1e-4)
    assert result.margin > 0
    for side, bot in enumerate(result.bots):
        assert result.mean_points[side] == pytest.approx(mean(scores_of(bot, plays)))
        assert result.moon_rate[side] == shooters.count(bot) / len(scores_of(bot, plays))


@pytest.mark.parametrize("rules", [Rules(target=30), Rules(deals=1)], ids=["target", "shared wins"])
def test_the_share_of_wins_follows_from_the_log(rules, tmp_path):
    log = tmp_path / "log"
    result = compare("random", "easy", matches=20, rules=rules, seed=2, log=log, jobs=1)
    wins, deals = [], []
    for deal, seats in read_log(log):
        deals.append(deal)
        if winners := Match.from_deals(deals).winners:
            wins.append(mean(seats[seat] == "random" for seat in winners))
            deals = []
    pairs = [mean(pair) for pair in zip(wins[::2], wins[1::2], strict=True)]
    assert (result.matches, result.deals, result.margin) == (len(pairs), None, None)
    assert result.win_rate == pytest.approx(mean(pairs))
    assert result.ci95 == pytest.approx(1.96 * stdev(pairs) / sqrt(20), rel=1e-4)


@pytest.mark.parametrize("solo", [False, True])
def test_partners_share_their_moons_and_their_wins(solo, tmp_path):
    rules, log = Rules.preset("partners", deals=1), tmp_path / "log"
    result = compare("easy", "random", matches=15, rules=rules, solo=solo, seed=1, log=log, jobs=1)
    plays = read_log(log)
    shooters = [seats[seat] for deal, seats in plays for seat in deal.shooters]
    assert result.moons == (shooters.count("easy"), shooters.count("random")) != (0, 0)
    leads = [13 - min(deal.scores[seats.index("easy")], 26) for deal, seats in plays]
    assert result.win_rate == pytest.approx(mean((np.sign(leads) + 1) / 2))


def test_the_log_of_a_match_has_what_the_best_moon_really_scored(tmp_path):
    queen_alone = {f"{rank}H": 0 for rank in "23456789TJQKA"}  # So every deal has a moon.
    rules, log = Rules(moon="best", target=60, values=queen_alone), tmp_path / "log"
    result = compare("random", "random", matches=4, rules=rules, seed=1, log=log, jobs=1)
    scores = [score for match in read_records(log) for score in match.sheet[0].scores]
    assert min(scores) == -13
    assert mean(scores) == pytest.approx(mean(result.mean_points))


def test_numpy_integers_are_integers():
    numbers = {"deals": 2, "players": 3, "seed": 1, "start": 2, "jobs": 1}
    result = compare("easy", "random", **{key: np.int64(n) for key, n in numbers.items()})
    assert untimed(result) == untimed(compare("easy", "random", **numbers))


def test_a_bot_draws_exactly_with_itself():
    for options in ({"players": 3}, {"solo": True}):
        result = compare("easy", "easy", deals=6, jobs=1, **options)
        assert (result.margin, result.ci95) == (0, 0)
    result = compare("easy", "easy", matches=2, jobs=1)
    assert (result.win_rate, result.ci95) == (0.5, 0)


def test_neither_jobs_nor_chunks_change_a_digit(tmp_path, monkeypatch):
    def measure(jobs, log):
        result = compare("easy", "random", deals=50, players=3, seed=5, jobs=jobs, log=log)
        return untimed(result), log.read_bytes()

    usual = measure(1, tmp_path / "usual")
    monkeypatch.setattr(run, "MAX_CHUNK", 1)
    assert measure(3, tmp_path / "split") == usual


def test_a_fresh_seed_is_reported_and_a_run_can_start_anywhere(tmp_path):
    whole, tail = tmp_path / "whole", tmp_path / "tail"
    tail.write_text("an older log\n" * 999)
    seed = compare("easy", "random", deals=7, rules="standard", log=whole, jobs=1).seed
    compare("easy", "random", deals=2, start=6, rules="standard", seed=seed, log=tail)
    assert tail.read_text().splitlines() == whole.read_text().splitlines()[-4:]


def test_progress_counts_up_to_the_result():
    seen = []
    result = compare("easy", "random", deals=20, jobs=1, progress=seen.append)
    assert (seen[0].deals, seen[0].ci95) == (1, None)
    assert seen[-1] == result


def test_a_long_run_seats_a_light_bot_at_many_tables_and_changes_no_figure(tmp_path, monkeypatch):
    (bot := tmp_path / "lowest.py").write_text(LOWEST)

    def measure(is_long):
        monkeypatch.setattr("cardtable.arena.run.is_long", lambda bots, deals: is_long)
        result = compare(bot, "medium", deals=70, seed=1, jobs=1, log=tmp_path / "log")
        return replace(result, ms_per_move=None), (tmp_path / "log").read_text()

    assert measure(is_long=True) == measure(is_long=False)


def test_an_outside_bot_has_one_process_for_each_seat_and_the_same_seeds_on_either_side(pids):
    result = compare(PY, CMD, deals=12, players=3, seed=1, jobs=1)
    assert result.margin == 0  # They draw alike, from the seeds in their views.
    assert sorted("".join(set(seats)) for seats in pids.notes().values()) == list("001122")
    assert all(len(seats) == 12 * 18 for seats in pids.notes().values())
    pids.assert_all_ended()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"first": "human"}, "the arena is for bots"),
        ({"first": "best"}, "'best' is not a seat"),
        ({"first": "cmd:./no-such-bot"}, "cannot start"),
        ({"first": "py:no_such_module:Bot"}, "no module"),
        ({"deals": 0}, "number of deals"),
        ({"matches": -1}, "number of matches"),
        ({"deals": 1, "matches": 1}, "not both"),
        ({"start": 0}, "the start"),
        ({"players": 7}, "number of players"),
        ({"players": 3, "rules": Rules(passing="across")}, "needs four players"),
        ({"rules": "mine"}, "the rules must be"),
        ({"seed": 2**63}, "the seed"),
        ({"samples": 0}, "samples"),
        ({"bot_timeout": 0}, "timeout"),
        ({"jobs": 257}, "1 to 256"),
        ({"log": "/"}, "cannot write the log"),
        ({"first": 5}, "first must be a seat's name or a subclass of Player"),
        ({"second": dict}, "second must be"),
        ({"rules": {"jack": True}}, "rules must be a Rules"),
        ({"deals": "10"}, "number of deals"),
        ({"bot_timeout": "10"}, "timeout must be a number"),
        ({"log": True}, "log must be a path"),
        ({"cluster": 8786}, "cluster must be"),
        ({"progress": True}, "progress must be a function"),
    ],
)
def test_bad_input_is_refused_and_an_older_log_is_kept(options, message, tmp_path):
    log = tmp_path / "log"
    log.write_text("kept")
    with pytest.raises(BadInput, match=message):
        compare(**{"first": "easy", "second": "random", "log": log, "jobs": 1} | options)
    assert log.read_text() == "kept"
