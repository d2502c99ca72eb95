from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, Rules
from cardtable.hearts.replay import choices
from cardtable.store import Store
from cardtable.table import Table
from cardtable.table.endings import is_settled
from tests.store.playing import finish, finish_deal, position, start, step, steps
from tests.variants import play_out

TWO_PEOPLE = ("human", "human", "random")


@pytest.fixture(autouse=True)
def a_coach_that_shows_what_it_saw(monkeypatch):
    monkeypatch.setattr("cardtable.coach.quick.hint", lambda view: view)


@given(st.integers(0, 99), st.integers(3, 5), st.sampled_from(["house", "basic"]), st.data())
def test_undo_walks_back_through_the_persons_decisions(seed, players, preset, data):
    seat = data.draw(st.integers(0, players - 1))
    seats = ["human" if other == seat else "random" for other in range(players)]
    table, decisions = start(None, seats, seed=seed, rules=Rules.preset(preset)), []
    for _ in range(data.draw(st.integers(0, 50))):
        if (
            not table.bot_turn()
            and len((view := table.view(seat)).legal) > 1
            and not is_settled(view)
        ):
            decisions.append(position(table.match))
        step(table)
    for decision in reversed(decisions):
        assert table.can_undo
        table.undo()
        assert position(table.match) == decision
    assert not table.can_undo and table.saved.assisted == bool(decisions)


def test_undo_passes_over_an_ending_with_no_points_left():
    table = start(None, seed=next(filter(ends_idly, range(99))))
    finish_deal(table).undo()
    assert not is_settled(table.view(0)) and len(table.view(0).legal) > 1


def ends_idly(seed):
    *_, last = choices(finish_deal(start(None, seed=seed)).match.deal, 0)
    return is_settled(last.before.view(0))


def test_an_undo_is_saved():
    table = steps(start(Store()), 20)
    table.undo()
    resumed = Table.resume(Store())
    assert resumed.view(0) == table.view(0) and resumed.saved.assisted


def test_undo_stops_at_the_start_of_the_deal():
    table = steps(finish_deal(start(None)), 2)
    with pytest.raises(BadInput, match="nothing to undo"):
        table.undo()
    assert len(table.match.deals) == 2 and not table.saved.assisted


def test_undo_is_for_one_person():
    table = steps(start(None, TWO_PEOPLE), 20)
    assert not table.can_undo
    with pytest.raises(BadInput, match="one person"):
        table.undo()


def test_the_coach_sees_the_view_alone_and_the_match_is_marked_first():
    table = start(Store())
    later = table.hint_later(0)
    assert Store().load(table.id).assisted
    assert later() == table.view(0)


def test_a_hint_out_of_turn_is_refused_and_costs_nothing():
    table = start(None)
    table.pass_cards(0, table.view(0).hand[:3])
    with pytest.raises(OutOfTurn):
        table.hint_later(0)
    assert not table.saved.assisted


def test_hints_are_off_for_several_people_in_browsers():
    table = start(None, TWO_PEOPLE)
    assert table.hint_later(1)().seat == 1
    table.seating.sit(2, "guest", "Bo")
    with pytest.raises(BadInput, match="more than one person"):
        table.hint_later(1)


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_any_finished_deal_is_played_again_with_its_cards_and_its_pass(number):
    seats = ["human"] + ["random"] * 4
    table = finish(start(Store(), seats, seed=None, rules=Rules.preset("omnibus", deals=5)))
    before, first = position(table.match), table.match.deals[number - 1]
    again = finish(Table.resume(Store(), steps(table.play_again(number), 3).id))
    [deal] = again.match.deals
    assert (deal.dealt, deal.pass_offset, deal.rules.jack) == (first.dealt, first.pass_offset, True)
    assert position(table.match) == position(Store().load(table.id).match) == before


def test_only_a_finished_deal_is_played_again():
    table = start(None)
    with pytest.raises(BadInput, match="no deal has been finished"):
        table.play_again()
    steps(finish_deal(table), 5)
    assert table.play_again().match.deal.dealt == table.match.deals[0].dealt
    with pytest.raises(BadInput, match="from 1 to 1"):
        table.play_again(2)


def test_a_deal_played_again_keeps_its_opener_and_drops_the_reset():
    match = Match(Rules.preset("black-maria", reset_to=50), 3, seed=1)
    play_out(match.deal, Random(1))
    match.next_deal()
    play_out(match.deal, Random(1))
    again = Table.start(match, ["human", "random", "random"]).play_again().match
    assert (again.deal.opener, again.rules.deals, again.rules.reset_to) == (1, 1, None)
