from cardtable.cards import PACK
from cardtable.hearts import Rules
from cardtable.store import Stats, Store
from cardtable.table import seating
from tests.store.playing import SOLO, finish, finish_deal, reseat, resume, start, steps

A_SUIT_EACH = [PACK[:13], PACK[13:26], PACK[26:39], PACK[39:]]
"""Whoever holds the clubs takes every trick."""


def moon(store, seats, **options):
    rules = Rules.preset("basic", deals=1)
    return finish(start(store, seats, rules=rules, hands=A_SUIT_EACH, **options))


def rows(store):
    return [(row.opponents, row.assisted, row.matches, row.deals) for row in store.stats()]


def test_wins_points_queens_and_moons_are_the_persons():
    store = Store()
    moon(store, SOLO)
    moon(store, SOLO[::-1])
    moon(store, SOLO[::-1])
    [row] = store.stats()
    assert row == Stats("random", False, 26, 3, 1, 3, 52, 52 / 3, 1, moons_shot=1, moons_allowed=2)


def test_games_with_different_stakes_are_never_averaged():
    store = Store()
    moon(store, SOLO)
    moon(store, SOLO[::-1])
    finish(
        start(
            store,
            SOLO[::-1],
            rules=Rules.preset("spot", deals=1, passing="none"),
            hands=A_SUIT_EACH,
        )
    )
    assert [(row.stake, row.points_a_deal) for row in store.stats()] == [(26, 13), (129, 129)]
    assert [each.rules for each in store.history()] == ["Custom", "Basic", "Basic"]


def test_each_kind_of_opponent_has_its_row_and_help_is_counted_apart():
    store = Store()
    moon(store, SOLO, assisted=True)
    moon(store, ("human", "random", "human", "random"))
    moon(store, ("human", "random", "easy", "random"))
    moon(store, ("human", "easy", "easy", "easy"))
    moon(store, SOLO)
    assert rows(store) == [
        ("random", False, 1, 1),
        ("easy", False, 1, 1),
        ("mixed", False, 1, 1),
        ("people", False, 1, 1),
        ("random", True, 1, 1),
    ]


def test_an_unfinished_match_adds_only_its_finished_deals():
    store = Store()
    table = steps(start(store), 30)
    assert rows(store) == []
    steps(finish_deal(table), 30)
    assert rows(store) == [("random", False, 0, 1)]


def test_a_match_counts_once_however_often_it_is_resumed():
    store = Store()
    finish_deal(start(store))
    finish(resume())
    assert rows(store) == [("random", False, 1, 2)]


def test_a_deal_played_again_is_left_out():
    store = Store()
    table = moon(store, SOLO)
    before = store.stats()
    finish(table.play_again())
    assert store.count() == 2 and store.stats() == before


def test_changing_opponents_midway_makes_the_match_mixed():
    store = Store()
    finish_deal(start(store))
    finish(resume(seats=["human", "easy", "easy", "easy"]))
    assert rows(store) == [("mixed", False, 1, 2)]


def test_partners_share_a_moon_a_queen_and_a_win():
    store = Store()
    rules = Rules.preset("basic", deals=1, partners=True)
    finish(start(store, ("random", "random", "human", "random"), rules=rules, hands=A_SUIT_EACH))
    [row] = store.stats()
    assert (row.won, row.points, row.queens, row.moons_shot, row.moons_allowed) == (1, 0, 1, 1, 0)


def test_points_are_those_scored_whatever_a_reset_does_to_the_total():
    store = Store()
    rules = Rules.preset("basic", target=26, reset_to=0)
    table = finish_deal(start(store, SOLO[::-1], rules=rules, hands=A_SUIT_EACH))
    assert table.match.totals[3] == 0 and store.stats()[0].points == 26


def test_a_latecomer_counts_from_their_first_deal():
    store = Store()
    table = steps(finish_deal(start(store)), 1)
    reseat(table, seating.with_member, "guest", 1, "Bo")
    finish(table)
    [row] = store.stats("guest")
    assert (row.deals, row.points) == (1, table.whole().sheet[1].scores[1])
