import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn, Rules
from cardtable.store import Store
from cardtable.store.saved import HOST, Member
from cardtable.table import Draft, Table, seating
from cardtable.table.draft import bot_turn
from tests.store.playing import (
    SOLO,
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
from tests.web.support import A_SUIT_EACH


def lobby(store):
    change(table := start(store), Draft.set_room, in_lobby=True)
    return table


def sit(table, seat, name):
    return reseat(table, seating.with_member, name.lower(), seat, name)


def in_room(table):
    return Store().in_room(table.saved.room.code)


def test_nobody_moves_in_the_lobby():
    table = lobby(None)
    assert bot_turn(table.saved) is None
    with pytest.raises(OutOfTurn, match="not begun"):
        change(table, Draft.pass_cards, 0, table.view(0).hand[:3])


def test_a_smaller_table_moves_people_in_and_leaves_nobody_out():
    table = reseat(lobby(Store()), seating.with_rules, Match(players=6))
    reseat(sit(sit(table, 5, "Bo"), 1, "Cy"), seating.with_rules, Match(players=3))
    assert in_room(table).members == (Member(HOST, 0), Member("bo", 2, "Bo"), Member("cy", 1, "Cy"))
    assert in_room(table).seats == ("human",) * 3 and in_room(table).room.in_lobby
    sit(reseat(table, seating.with_rules, Match(players=4)), 3, "Di")
    with pytest.raises(BadInput, match="4 people"):
        seating.with_rules(table.saved, Match(players=3))


def test_a_seat_given_up_goes_to_a_bot_and_the_deals_played_stay_with_their_player():
    table = reseat(sit(start(Store()), 1, "Bo"), seating.without_member, 1)
    assert Store().history(person="bo") == []
    reseat(steps(finish_deal(sit(table, 1, "Bo")), 9), seating.without_member, 1)
    assert (in_room(table).seats, in_room(table).names) == (SOLO, ("",) * 4)
    first, second = Store().deals.all(finish(table).saved)
    assert [(deal.seat_of("bo"), deal.seats[1]) for deal in (first, second)] == [
        (1, "human"),
        (None, "random"),
    ]
    (line,), (row,) = Store().history(person="bo"), Store().stats("bo")
    assert (line.has_left, line.won, line.code) == (True, False, None)
    assert (row.matches, row.deals, row.points) == (0, 1, first.result.scores[1])


def test_a_rematch_takes_the_room_and_leaves_the_old_match_whole_at_its_address():
    table = finish(sit(sit(start(Store()), 1, "Bo"), 2, "Cy"))
    old, moves = table.saved, position(table)
    new = in_room(reseat(table, seating.rematch, {0, 2}))
    assert (new.id, new.names, new.room.code) == (old.id + 1, ("", "", "Cy", ""), old.room.code)
    assert new.match.rules == old.match.rules and new.seats[1] == "random" and not new.finished
    kept = Store().at_address(old.address)
    assert (kept.members, kept.room.code, position(stored(old.id, "bo"))) == (
        old.members,
        "",
        moves,
    )


def test_seats_must_fit_the_match():
    with pytest.raises(BadInput, match="3 seats for 4 players"):
        Table.start(Match(), SOLO[:3])
    start(Store())
    with pytest.raises(BadInput, match="has 4 seats, not 3"):
        resume(seats=SOLO[:3])
    with pytest.raises(BadInput, match="at least one human"):
        resume(seats=["random"] * 4)


def test_changing_chairs_counts_as_help():
    sit(start(Store()), 1, "Bo")
    assert not resume(seats=["human", "human", "easy", "easy"]).saved.assisted
    step(resume(seats=SOLO[::-1]))
    moved = Store().load(1)
    assert moved.assisted and moved.members == (Member(HOST, 3),) and moved.seats == SOLO[::-1]


def test_neither_a_lobby_nor_a_practice_deal_is_the_match_to_resume():
    played = steps(start(Store()), 60)
    lobby(Store())
    played.play_again()
    assert resume().saved.id == played.saved.id


def test_a_room_counts_the_wins_of_each_seat_until_it_changes_hands():
    match = Match(Rules.preset("basic", deals=1, moon="none"), hands=A_SUIT_EACH)
    table = reseat(
        finish(sit(sit(Table.start(match, SOLO, Store()), 1, "Bo"), 2, "Cy")),
        seating.rematch,
        {0, 1},
    )
    assert (in_room(table).room.earlier_matches, in_room(table).room.wins) == (1, (1, 3))
    assert in_room(sit(table, 3, "Di")).room.wins == (1,)
    assert in_room(reseat(table, seating.without_member, 1)).room.wins == ()
