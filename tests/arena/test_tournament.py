import json
from math import hypot
from statistics import mean

import pytest

from cardtable import Player
from cardtable.arena import compare, tournament
from cardtable.arena.round_robin import schedule
from cardtable.errors import BadInput
from cardtable.hearts.pack import QUEEN_OF_SPADES
from tests.arena.contests import contest_of
from tests.outside import LOWEST
from tests.support import parse_record

LEVELS = ["random", "easy", "medium", "random"]
LATE_SEED = contest_of(3).start(14).view(1).seed
"""That of one pass, long after the trial, for three players and the seed 1."""


def test_the_standings_follow_from_pairings_that_the_arena_would_give(tmp_path):
    log = tmp_path / "log"
    result = tournament(LEVELS, deals=6, seed=2, rules="standard", log=log, jobs=1)
    assert [each.rank for each in result.standings] == [1, 2, 3, 4]
    assert (len(result.pairings), result.done) == (6, 1)
    for each in result.standings:
        own = [one for one in result.pairings if each.name in (one.first, one.second)]
        margins = [one.margin if one.first == each.name else -one.margin for one in own]
        assert each.margin == pytest.approx(mean(margins))
        assert each.ci95 == pytest.approx(hypot(*(one.ci95 for one in own)) / 3)
    alone = compare("random", "easy", deals=6, start=7, seed=2, rules="standard", jobs=1)
    assert (result.pairings[0].margin, result.pairings[0].ci95) == (alone.margin, alone.ci95)

    held = {each.name: [] for each in result.standings}
    for record in map(json.loads, log.read_text().splitlines()):
        for name, hand in zip(record["seats"], record["deals"][0]["hands"], strict=True):
            held[name].append(tuple(hand))
    assert len({frozenset(hands) for hands in held.values()}) == 1, "all hold the same cards"
    assert len(held["easy"]) == len(set(held["easy"])) == 3 * 6 * 4, "and each hand once"

    hands = [
        (deal, seat)
        for (deal,), seats in map(parse_record, log.read_bytes().splitlines())
        for seat, name in enumerate(seats)
        if name == "random"
    ]
    own = next(each for each in result.standings if each.name == "random")
    assert own.queens == mean(QUEEN_OF_SPADES in deal.taken[seat] for deal, seat in hands)
    assert own.moons_shot == mean(deal.shooter == seat for deal, seat in hands)
    assert own.moons_allowed == mean(deal.shooter not in (None, seat) for deal, seat in hands)


def test_a_late_fault_takes_an_entry_out_alike_however_the_work_is_split(tmp_path, monkeypatch):
    class Shaky(Player):
        def choose_pass(self, view):
            return 1 / 0 if view.seed == LATE_SEED else view.hand[:3]

        def choose_card(self, view):
            return view.legal[0]

    def run(jobs):
        log, entries = tmp_path / str(jobs), ["easy", Shaky, "random", "random"]
        return tournament(entries, deals=9, players=3, seed=1, jobs=jobs, log=log), log.read_text()

    result, log = run(1)
    *ranked, out = result.standings
    assert (out.name, out.rank, out.margin, out.ci95) == ("Shaky", None, None, None)
    assert '"Shaky"' in log and len(result.pairings) == 3
    assert sum(each.margin for each in ranked) == pytest.approx(0, abs=1e-8)
    with pytest.raises(RuntimeError) as replayed:
        eval(out.replay, {"compare": compare, "Shaky": Shaky})
    assert str(replayed.value) == out.fault
    monkeypatch.setattr(schedule, "CHUNK_SECONDS", 0.01)
    assert run(2) == (result, log)


def test_a_lone_survivor_is_first_with_no_margin():
    result = tournament(["cmd:./no-such-bot", "easy"], jobs=1)
    assert [(each.name, each.rank, each.margin) for each in result.standings] == [
        ("easy", 1, None),
        ("cmd:./no-such-bot", None, None),
    ]
    assert "cannot start" in result.standings[1].fault


@pytest.mark.parametrize(
    ("entries", "options", "message"),
    [
        (["easy"], {}, "two entries or more"),
        (["easy"] * 201, {}, "limit of 200"),
        (["easy", "clas"], {}, "'clas' is not a folder"),
        (["easy", "."], {}, "holds no Python file"),
        (["easy", "absent.py"], {}, "cannot read 'absent.py'"),
        (["easy", 5], {}, "an entry must be"),
        (None, {}, "entries must be a list"),
        (LEVELS, {"deals": 0}, "number of deals"),
        (LEVELS, {"players": 3, "rules": "partners"}, "four players"),
    ],
)
def test_bad_input_is_refused(entries, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=message):
        tournament(entries, **options)


WITH_GLOBALS = """import random
from cardtable import Player
seen = []
class Bot(Player):
    def choose_pass(self, view):
        assert view.seed != {fatal_seed}
        seen.clear()
        return random.sample(view.hand, 3)
    def choose_card(self, view):
        assert len(seen) == len(view.tricks), "another deal has come between"
        seen.append(view)
        return random.choice(view.legal)
"""


@pytest.mark.parametrize("fatal_seed", [None, LATE_SEED], ids=["sound", "with a rare fault"])
def test_deals_played_at_once_go_as_in_the_arena_though_a_bot_has_globals(
    fatal_seed, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(WITH_GLOBALS.format(fatal_seed=fatal_seed))
    options = {"deals": 20, "players": 3, "seed": 1, "jobs": 1}
    result = tournament(["bot.py", "easy"], log="together", **options)
    try:
        alone = compare("bot.py", "easy", log="alone", **options).margin
        assert result.pairings[0].margin == alone
    except RuntimeError as fault:
        assert result.standings[-1].fault == str(fault)
    assert bool(result.pairings) == (fatal_seed is None)
    together, alone = ((tmp_path / name).read_text() for name in ("together", "alone"))
    assert together == alone.replace("bot.py", "bot") != ""


WITH_A_GENERATOR = "import random\nrng = random.Random(7)\n" + LOWEST.replace("min(", "rng.choice(")


def test_a_bot_with_its_own_generator_scores_the_same_whatever_the_jobs(tmp_path):
    (bot := tmp_path / "bot.py").write_text(WITH_A_GENERATOR)
    options = {"deals": 53, "players": 3, "seed": 1}
    together = tournament([bot, "easy"], jobs=1, **options).pairings[0]
    assert tournament([bot, "easy"], jobs=2, **options).pairings[0] == together
    assert compare(bot, "easy", jobs=2, **options).margin == together.margin


def test_a_table_is_built_once_for_each_seat_and_not_for_each_deal(tmp_path):
    build = "self.table = getattr(self, 'table', 0) or open('built', 'a').write('x')\n        "
    (tmp_path / "bot.py").write_text(LOWEST.replace("return sorted", build + "return sorted"))
    tournament([tmp_path / "bot.py", "easy"], deals=20, players=3, jobs=1)
    assert 3 <= len((tmp_path / "built").read_text()) <= 4 * 3


def test_the_replay_of_a_trial_starts_early_enough_for_a_bot_that_never_forgets():
    class Hoarder(Player):
        passes = 0

        def choose_pass(self, view):
            self.passes += 1
            return view.hand[self.passes :][: 4 - self.passes]

        def choose_card(self, view):
            return view.legal[0]

    out = tournament([Hoarder, "easy"], players=3, jobs=1).standings[-1]
    with pytest.raises(RuntimeError, match=r"in deal 2, the pass.*passed 2 cards"):
        eval(out.replay, {"compare": compare, "Hoarder": Hoarder})
