import shlex
import sys

import psutil
import pytest

from cardtable.bots.random import RandomBot
from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.seats import BotFailure
from cardtable.store import Store
from cardtable.table import Draft
from cardtable.table.draft import bot_turn
from cardtable.thinker import Thinker, local
from tests.store.playing import change, finish_deal, resume, save, start, step, steps

FIRST_LEGAL = """
import json, sys
for line in sys.stdin:
    view = json.loads(line)
    print(json.dumps({"cards": view["legal"][: 3 if view["ask"] == "pass" else 1]}), flush=True)
"""


def command(code):
    return f"cmd:{shlex.join([sys.executable, '-c', code])}"


def children():
    return set(psutil.Process().children())


@pytest.fixture(autouse=True)
def made(monkeypatch):
    """The seats for which a bot was made. The slow levels play at random."""
    seats, make_player = [], local.make_player

    def make(seat, **options):
        seats.append(seat)
        return RandomBot() if seat in ("hard", "expert") else make_player(seat, **options)

    monkeypatch.setattr(local, "make_player", make)
    monkeypatch.setattr(local, "_warm_up_once", lambda level: None)
    return seats


@pytest.fixture
def thinker():
    with Thinker() as thinker:
        yield thinker


def test_bots_move_one_at_a_time_and_never_for_a_person():
    table, seats = start(None), []
    while turn := bot_turn(table.saved):
        seats.append(turn[0].seat)
        step(table)
    assert seats == [1, 2, 3] and table.match.waiting_on == (0,)


def test_a_bot_is_made_once_and_only_when_it_has_to_think(made, thinker):
    table = start(None, ["human", "expert", "hard"])
    thinker.prepare(table.saved.seats)
    assert made == []
    step(table, thinker)
    assert made == ["expert"]
    finish_deal(table, thinker)
    assert [each for each in made if each != "random"] == ["expert", "hard"]


def test_a_finished_deal_knows_for_whom_a_bot_stood_in(thinker):
    table = steps(start(Store()), 3)
    assert bot_turn(table.saved) is None
    change(table, Draft.apply, thinker.move(*bot_turn(table.saved, away={0})))
    finish_deal(finish_deal(table))
    assert [deal.people[0].had_stand_in for deal in Store().load(1).finished] == [True, False]
    assert Store().history()[0].assisted


def test_an_outside_bot_plays_and_is_ended_with_the_thinker():
    before = children()
    with Thinker() as thinker:
        table = finish_deal(start(Store(), ["human", *[command(FIRST_LEGAL)] * 2]), thinker)
        assert len(children() - before) == 2 and table.take_notices() == []
    assert children() <= before
    assert Store().stats()[0].opponents == "outside"


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("raise SystemExit(3)", "status 3"),
        ("print('{\"cards\": []}', flush=True); input(); input()", "illegal move"),
    ],
)
def test_hard_takes_over_from_an_outside_bot_that_fails(code, fault, thinker):
    before = children()
    table = finish_deal(start(Store(), ["human", command(code), "random"]), thinker)
    [notice] = table.take_notices()
    assert notice.startswith("hard takes over HAND 2") and fault in notice
    assert Store().load(1).seats == ("human", "hard", "random")
    assert children() <= before


def test_with_no_person_a_failure_stops_the_match(thinker):
    with pytest.raises(BotFailure):
        step(start(None, [command("raise SystemExit(3)"), "random", "random"]), thinker)


def test_a_bot_that_cannot_be_found_leaves_no_process():
    before = children()
    with pytest.raises(BadInput, match="no-such-program"), Thinker() as thinker:
        thinker.prepare(["human", command(FIRST_LEGAL), "cmd:no-such-program"])
    assert children() <= before


def test_nothing_stored_is_run_unless_it_is_named_again(made, thinker):
    seats = ("human", command(FIRST_LEGAL), "py:this:Bot")
    save(Match(players=3), seats)
    notices = [notice[:17] for notice in resume().take_notices()]
    assert notices == ["hard takes HAND 2", "hard takes HAND 3"]
    assert steps(resume(seats=[*seats[:2], "random"]), 2, thinker).take_notices() == []
    assert made == [seats[1], "random"]
    finish_deal(resume(), thinker)
    assert Store().load(1).seats == ("human", "hard", "random") and made.count(seats[1]) == 1
