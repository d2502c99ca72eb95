import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from cardtable.bots.random import RandomBot
from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.seats import BotFailure
from cardtable.store import SavedMatch, Store
from cardtable.table import Table, bots
from tests.store.playing import finish_deal, position, start, steps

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
    seats, make_player = [], bots.make_player

    def make(seat, **options):
        seats.append(seat)
        return RandomBot() if seat in ("hard", "expert") else make_player(seat, **options)

    monkeypatch.setattr(bots, "make_player", make)
    monkeypatch.setattr(bots, "_warm_up_once", lambda level: None)
    return seats


def test_bots_move_one_at_a_time_and_never_for_a_person():
    table = start(None)
    assert [table.play_bot().view.seat for _ in range(3)] == [1, 2, 3]
    assert table.play_bot() is None and table.waiting_on == (0,)


def test_a_bot_is_made_once_and_only_when_it_has_to_think(made):
    table = start(None, ["human", "expert", "hard"])
    turn = table.bot_turn()
    assert made == []
    table.apply(turn.think())
    assert made == ["expert"]
    finish_deal(table)
    assert made == ["expert", "hard"]


def test_a_bot_thinks_elsewhere_while_a_person_passes():
    table = start(Store())
    before, turn = position(table.match), table.bot_turn()
    with ThreadPoolExecutor() as pool:
        move = pool.submit(turn.think).result()
    assert position(table.match) == before and turn.view == table.view(1)
    table.pass_cards(0, table.view(0).hand[:3])
    assert table.apply(move) and table.match.deal.passes[1] == move.cards


def test_a_move_whose_turn_has_gone_is_dropped():
    table = steps(start(None), 12)
    while not (turn := table.bot_turn()):
        steps(table, 1)
    move = turn.think()
    assert table.apply(move) and not table.apply(move)
    table.undo()
    before = table.saved
    assert not table.apply(move) and table.saved is before


def test_a_bot_stands_in_and_gives_the_seat_back():
    table = steps(start(Store(), ["human", "human", "random"]), 1)
    table.seating.away.add(1)
    move = table.bot_turn().think()
    table.seating.away.discard(1)
    assert not table.apply(move) and table.bot_turn() is None
    table.seating.away.add(1)
    assert table.play_bot().view.seat == 1 and not table.saved.members[0].had_stand_in
    assert Store().load(table.id).people == (0, 1)
    table.seating.away.add(0)
    assert table.play_bot().view.seat == 0 and table.saved.members[0].had_stand_in


def test_an_outside_bot_plays_and_is_ended_with_the_table():
    before = children()
    with finish_deal(
        start(Store(), ["human", command(FIRST_LEGAL), command(FIRST_LEGAL)])
    ) as table:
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
def test_hard_takes_over_from_an_outside_bot_that_fails(code, fault):
    before = children()
    table = finish_deal(start(Store(), ["human", command(code), "random"]))
    [notice] = table.take_notices()
    assert notice.startswith("hard takes over HAND 2") and fault in notice
    assert Store().load(table.id).seats == ("human", "hard", "random")
    assert children() <= before


def test_with_no_person_a_failure_stops_the_match():
    seats = [command("raise SystemExit(3)"), "random", "random"]
    with start(None, seats) as table, pytest.raises(BotFailure):
        table.play_bot()


def test_a_bot_that_cannot_be_found_starts_no_match_and_leaves_no_process():
    before = children()
    with pytest.raises(BadInput, match="no-such-program"):
        start(Store(), ["human", command(FIRST_LEGAL), "cmd:no-such-program"])
    assert Store().count() == 0 and children() <= before


def test_nothing_stored_is_run_unless_it_is_named_again(made):
    seats = ("human", command(FIRST_LEGAL), "py:this:Bot")
    Store().save(SavedMatch(match=Match(players=3), seats=seats, names=("",) * 3))
    table = Table.resume(Store())
    assert [notice[:17] for notice in table.take_notices()] == [
        "hard takes HAND 2",
        "hard takes HAND 3",
    ]
    with Table.resume(Store(), seats=[*seats[:2], "random"]) as named:
        assert steps(named, 3).take_notices() == [] and made == [seats[1], "random"]
    made.clear()
    assert table.refresh() and finish_deal(table).seats == ("human", "hard", "random")
    assert sorted(made) == ["hard", "random"]
