import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Match, OutOfTurn
from cardtable.store import Store
from cardtable.table import Table
from tests.store.playing import SOLO, position, start, step, steps


def after_a_restart(code):
    return Table.resume(Store(), Store().find_room(code))


def test_a_room_with_its_names_and_tokens_survives_a_restart():
    table = start(Store())
    code = table.seating.open_room(lobby=True)
    host, guest = table.seating.sit(0, "Ann"), table.seating.sit(2, "Bo")
    table = after_a_restart(code)
    assert (
        table.in_lobby and table.people == (0, 2) and table.seating.names == ("Ann", "", "Bo", "")
    )
    assert (table.seating.seat_of(host), table.seating.seat_of(guest)) == (0, 2)
    table.seating.begin()
    steps(table, 9)
    assert not after_a_restart(code).in_lobby
    assert position(after_a_restart(code).match) == position(table.match)


def test_nobody_moves_in_the_lobby():
    table = start(None)
    table.seating.open_room(lobby=True)
    assert table.waiting_on == () and table.bot_turn() is None
    with pytest.raises(OutOfTurn, match="not begun"):
        table.pass_cards(0, table.view(0).hand[:3])


def test_only_its_token_holds_a_seat():
    table = start(None, ["human", "human", "random"])
    assert table.seating.seat_of("") is None
    table.seating.open_room()
    token = table.seating.sit(0)
    assert len(token) >= 32 and table.seating.sit(0) == token
    for other in ("", "é", token[:-1], token + "x", table.seating.room.code):
        assert table.seating.seat_of(other) is None


def test_a_seat_given_up_goes_to_a_bot_but_the_last_person_stays():
    table = start(Store())
    code = table.seating.open_room()
    token = table.seating.sit(1, "Bo")
    table.seating.vacate(1, "random")
    table = after_a_restart(code)
    assert (
        table.seats == SOLO
        and table.seating.names[1] == ""
        and table.seating.seat_of(token) is None
    )
    assert table.seating.sit(1) != token
    table.seating.vacate(0, "random")
    with pytest.raises(BadInput, match="last person"):
        table.seating.vacate(1)


def test_a_solo_match_moves_between_terminal_and_browser():
    steps(start(Store()), 7)
    browser = Table.resume(Store())
    code, token = browser.seating.open_room(), browser.seating.sit(0)
    step(browser)
    terminal = steps(Table.resume(Store()), 3)
    assert browser.refresh() and position(browser.match) == position(terminal.match)
    assert browser.seating.open_room() == code and browser.seating.seat_of(token) == 0


def test_seats_must_fit_the_match():
    with pytest.raises(BadInput, match="3 seats for 4 players"):
        Table.start(Match(), SOLO[:3])
    start(Store())
    with pytest.raises(BadInput, match="has 4 seats, not 3"):
        Table.resume(Store(), seats=SOLO[:3])
    with pytest.raises(BadInput, match="at least one human"):
        Table.resume(Store(), seats=["random"] * 4)


def test_changing_chairs_counts_as_help():
    table = start(Store())
    table.seating.open_room()
    token = table.seating.sit(0, "Ann")
    assert not Table.resume(Store(), seats=SOLO).saved.assisted
    moved = Table.resume(Store(), seats=SOLO[::-1])
    assert (
        moved.saved.assisted
        and not any(moved.seating.names)
        and moved.seating.seat_of(token) is None
    )


def test_a_lobby_is_not_the_match_to_resume():
    played = start(Store())
    start(Store()).seating.open_room(lobby=True)
    assert Table.resume(Store()).id == played.id
