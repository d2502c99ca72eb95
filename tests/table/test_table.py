from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardtable.coach.decisions import view_in
from cardtable.engine.knowledge import from_view
from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, Rules
from cardtable.hearts.replay import choices, positions
from cardtable.store import Store
from cardtable.table import Draft, Table, rewind, seating
from cardtable.table.draft import bot_turn, can_undo
from cardtable.table.endings import is_settled
from tests.store.playing import (
    change,
    finish,
    finish_deal,
    position,
    reseat,
    resume,
    start,
    step,
    steps,
    stored,
)
from tests.variants import play_out

TWO_PEOPLE = ("human", "human", "random")


@given(st.integers(0, 99), st.integers(3, 5), st.sampled_from(["house", "basic"]), st.data())
def test_undo_walks_back_through_the_persons_decisions(seed, players, preset, data):
    seat = data.draw(st.integers(0, players - 1))
    seats = ["human" if other == seat else "random" for other in range(players)]
    table, decisions = start(None, seats, seed=seed, rules=Rules.preset(preset)), []
    for _ in range(data.draw(st.integers(0, 49))):
        if (
            not bot_turn(table.saved)
            and len((view := table.view(seat)).legal) > 1
            and not is_settled(view)
        ):
            decisions.append(position(table))
        step(table)
    for decision in reversed(decisions):
        assert can_undo(table.saved)
        change(table, Draft.undo)
        assert position(table) == decision
    assert not can_undo(table.saved) and table.saved.assisted == bool(decisions)


def test_undo_passes_over_an_ending_with_no_points_left():
    table = start(None, seed=next(filter(ends_idly, range(99))))
    change(steps(table, 55), Draft.undo)
    assert not is_settled(table.view(0)) and len(table.view(0).legal) > 1


def ends_idly(seed):
    *_, last = choices(steps(start(None, seed=seed), 55).match.deal, 0)
    return is_settled(last.before.view(0))


def test_an_undo_is_saved():
    table = steps(start(Store()), 20)
    change(table, Draft.undo)
    resumed = resume()
    assert resumed.view(0) == table.view(0) and resumed.saved.assisted


def test_undo_stops_at_the_start_of_the_deal():
    table = steps(finish_deal(start(None)), 2)
    with pytest.raises(BadInput, match="nothing to undo"):
        change(table, Draft.undo)
    assert table.match.deal_number == 2 and not table.saved.assisted


@pytest.mark.parametrize("play", [finish_deal, finish])
def test_a_finished_deal_stays_finished(play):
    table = play(start(Store()))
    assert not can_undo(table.saved)
    with pytest.raises(BadInput, match="play it again as practice"):
        change(table, Draft.undo)
    assert stored().deal.is_over


def test_undo_is_for_one_person():
    table = steps(start(None, TWO_PEOPLE), 20)
    assert not can_undo(table.saved)
    with pytest.raises(BadInput, match="one person"):
        change(table, Draft.undo)


def test_the_coach_sees_the_view_alone_and_the_match_is_marked_first():
    table = start(Store())
    view = change(table, Draft.consult, 0)
    assert Store().load(table.saved.id).assisted
    assert view == replace(table.view(0), seed=0)


def test_a_hint_out_of_turn_is_refused_and_costs_nothing():
    table = start(None)
    change(table, Draft.pass_cards, 0, table.view(0).hand[:3])
    with pytest.raises(OutOfTurn):
        change(table, Draft.consult, 0)
    assert not table.saved.assisted


def test_hints_are_off_for_several_people_in_browsers():
    table = start(None, TWO_PEOPLE)
    assert change(table, Draft.consult, 1).seat == 1
    reseat(table, seating.with_member, "guest", 2, "Bo")
    with pytest.raises(BadInput, match="more than one person"):
        change(table, Draft.consult, 1)


@pytest.mark.parametrize("number", [1, 2, 3, 4, 5])
def test_any_finished_deal_is_played_again_with_its_cards_and_its_pass(number):
    seats = ["human"] + ["random"] * 4
    table = finish(start(Store(), seats, seed=None, rules=Rules.preset("omnibus", deals=5)))
    before, first = position(table), table.whole().deals[number - 1]
    again = finish(resume(steps(table.play_again(number), 3).saved.id))
    [deal] = again.whole().deals
    assert (deal.dealt, deal.pass_offset, deal.rules.jack) == (first.dealt, first.pass_offset, True)
    assert position(table) == position(stored(table.saved.id)) == before


def test_only_a_finished_deal_is_played_again():
    table = start(None)
    with pytest.raises(BadInput, match="no deal has been finished"):
        table.play_again()
    steps(finish_deal(table), 5)
    assert table.play_again().match.deal.dealt == table.whole().deals[0].dealt
    with pytest.raises(BadInput, match="from 1 to 1"):
        table.play_again(2)


def test_a_deal_played_again_keeps_its_opener_and_its_totals():
    match = Match(Rules.preset("black-maria", reset_to=50), 3, seed=1)
    play_out(match.deal, Random(1))
    match.next_deal()
    play_out(match.deal, Random(1))
    again = Table.start(match, ["human", "random", "random"]).play_again().match
    assert (again.deal.opener, again.rules, again.totals) == (1, match.rules, match.earlier_totals)


@pytest.mark.parametrize(
    "rules", [Rules.preset("standard"), Rules.preset("black-maria", deals=4), Rules(deals=2)]
)
def test_practice_from_any_step_is_the_same_position_and_ends_with_its_deal(rules):
    match = Match(rules, seed=1, totals=(10, 20, 30, 40))
    play_out(match.deal, Random(1))
    match.next_deal()
    play_out(match.deal, Random(2))
    for deal in list(positions(match.deal))[:-1:10]:
        seat = deal.waiting_on[0]
        saved = rewind.play_on(match.copy(deal), ["random"] * 4, seat)
        table = resume(Table(saved, Store()).opened().saved.id)
        asked, reviewed = change(table, Draft.consult, seat), view_in(match, deal, seat)
        assert (from_view(asked), asked.seed) == (from_view(reviewed), reviewed.seed)
    ended = resume(finish_deal(table).saved.id).match
    assert ended.is_over and bool(ended.winners) == (rules.deals == 2)
