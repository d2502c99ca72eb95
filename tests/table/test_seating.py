from dataclasses import replace

import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn
from cardtable.store import Store
from cardtable.store.saved import HOST, Member
from cardtable.table import Table
from cardtable.table.bots import Bots
from tests.store.playing import SOLO, finish, position, start, step, steps


def lobby(store):
    return Table(replace(start(None).saved, in_lobby=True), store, Bots()).open()


def stored(table):
    return Store().find(table.saved.code)


def test_a_lobby_with_its_people_is_stored():
    table = lobby(Store())
    table.seating.sit(2, "guest", "Bo")
    table.seating.set_level(1, "easy")
    table.seating.set_clock(30)
    saved = stored(table)
    assert (saved.in_lobby, saved.clock, saved.names) == (True, 30, ("", "", "Bo", ""))
    assert saved.seats == ("human", "easy", "human", "random")
    assert [saved.seat_of(person) for person in (HOST, "guest", "other", "")] == [0, 2, None, None]
    table.seating.begin()
    steps(table, 9)
    assert not stored(table).in_lobby and position(stored(table).match) == position(table.match)


def test_nobody_moves_in_the_lobby():
    table = lobby(None)
    assert table.waiting_on == () and table.bot_turn() is None
    with pytest.raises(OutOfTurn, match="not begun"):
        table.pass_cards(0, table.view(0).hand[:3])


def test_a_smaller_table_moves_people_in_and_leaves_nobody_out():
    table = lobby(Store())
    table.seating.change_match(Match(players=6))
    table.seating.sit(5, "bo", "Bo")
    table.seating.sit(1, "cy", "Cy")
    table.seating.change_match(Match(players=3))
    assert stored(table).members == (Member(HOST, 0), Member("bo", 2), Member("cy", 1))
    assert stored(table).names == ("", "Cy", "Bo")
    table.seating.change_match(Match(players=4))
    table.seating.sit(3, "di", "Di")
    with pytest.raises(BadInput, match="4 people"):
        table.seating.change_match(Match(players=3))


def test_a_seat_given_up_goes_to_a_bot_but_the_last_person_stays():
    table = start(Store())
    table.seating.sit(1, "guest", "Bo")
    table.seating.vacate(1)
    assert (stored(table).seats, stored(table).names[1]) == (SOLO, "")
    assert Store().history(person="guest") == []
    with pytest.raises(BadInput, match="last person"):
        table.seating.vacate(0)


def test_a_rematch_takes_the_link_and_leaves_the_old_match_whole():
    table = start(Store())
    table.seating.sit(1, "guest", "Bo")
    with pytest.raises(OutOfTurn, match="not over"):
        table.seating.rematch()
    old = finish(table).saved
    table.seating.rematch()
    new = Store().find(old.code)
    assert (new.id, new.members, new.names) == (old.id + 1, old.members, old.names)
    assert new.match.rules == old.match.rules and not new.finished_deals
    assert position(Store().load(old.id, "guest").match) == position(old.match)


def test_a_solo_match_moves_between_terminal_and_browser():
    steps(start(Store()), 7)
    browser = Table.resume(Store())
    step(browser)
    terminal = steps(Table.resume(Store()), 3)
    assert browser.refresh() and position(browser.match) == position(terminal.match)


def test_seats_must_fit_the_match():
    with pytest.raises(BadInput, match="3 seats for 4 players"):
        Table.start(Match(), SOLO[:3])
    start(Store())
    with pytest.raises(BadInput, match="has 4 seats, not 3"):
        Table.resume(Store(), seats=SOLO[:3])
    with pytest.raises(BadInput, match="at least one human"):
        Table.resume(Store(), seats=["random"] * 4)


def test_changing_chairs_counts_as_help():
    start(Store()).seating.sit(1, "guest", "Bo")
    assert not Table.resume(Store(), seats=["human", "human", "easy", "easy"]).saved.assisted
    moved = Table.resume(Store(), seats=SOLO[::-1]).saved
    assert moved.assisted and not any(moved.names) and moved.members == (Member(HOST, 3),)


def test_neither_a_lobby_nor_a_practice_deal_is_the_match_to_resume():
    played = steps(start(Store()), 60)
    lobby(Store())
    played.play_again()
    assert Table.resume(Store()).id == played.id
