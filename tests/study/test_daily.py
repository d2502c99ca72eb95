from datetime import date, timedelta

import pytest

from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.store import Store
from cardtable.store.backup import back_up
from cardtable.store.saved import HOST
from cardtable.study import daily
from cardtable.table import Draft, Table, seating
from cardtable.table.draft import can_undo
from tests.store.playing import change, play_in_order, reseat, steps

DAY = date(2031, 12, 25)


def sit(person=HOST, day=DAY, store=None):
    store = store or Store()
    return Table.resume(store, store.load(daily.begin(store, person, day).match_id, person))


def play(table, cards=52, pick=0):
    return play_in_order(table, cards, pick)


def test_the_cards_depend_on_the_day_and_the_secret_and_not_on_the_person(tmp_path):
    first = sit().match
    assert sit("ann").match.deal.dealt == first.deal.dealt
    assert sit(day=DAY + timedelta(1)).match.deal.dealt != first.deal.dealt
    assert sit(store=Store(tmp_path / "other")).match.deal.dealt != first.deal.dealt


def test_the_stored_seed_does_not_deal_the_cards():
    match = sit().match
    assert Match(match.rules, seed=match.seed).deal.dealt != match.deal.dealt


def test_the_same_moves_meet_the_same_replies():
    assert play(sit("ann")).match.deal.plays == play(sit("bo")).match.deal.plays


def test_a_backup_keeps_the_cards(tmp_path):
    dealt = sit().match.deal.dealt
    restored = Store(tmp_path)
    back_up(Store(), restored.path)
    assert sit("ann", store=restored).match.deal.dealt == dealt


def test_two_processes_that_begin_at_once_share_one_match(monkeypatch):
    late, secret = Store(), Store().dailies.secret()
    monkeypatch.setattr(late.dailies, "secret", lambda: sit() and secret)
    assert daily.begin(late, HOST, DAY).match_id == Store().count() == 1


@pytest.mark.parametrize("cards", [8, 52])
def test_deleting_the_match_gives_no_second_attempt(cards):
    table = play(sit(), cards)
    Store().people.forget_match(HOST, table.saved.id)
    attempt = daily.begin(Store(), HOST, DAY)
    assert daily.is_spent(attempt) and Store().count() == 0
    assert attempt.score == (table.match.totals[0] if cards == 52 else None)


def test_there_is_no_help_and_no_other_table():
    table = play(sit(), 8)
    while table.match.waiting_on != (0,):
        steps(table, 1)
    before = table.saved
    for act in (
        lambda: change(table, Draft.undo),
        lambda: change(table, Draft.mark_assisted),
        lambda: change(table, Draft.consult, 0),
        lambda: reseat(table, seating.reseated, ["human", "random", "random", "random"]),
    ):
        with pytest.raises(BadInput, match="daily deal"):
            act()
    assert table.saved is before and not can_undo(before)


def test_the_score_is_saved_again_with_a_match_whose_database_was_deleted():
    table = play(sit(), 8)
    Store().path.unlink()
    assert play(table).match.totals[0] == Store().dailies.attempt(str(DAY), HOST).score


def test_playing_it_again_is_practice_and_changes_no_score():
    table = play(sit())
    practice = play(table.play_again(), pick=-1)
    assert practice.saved.is_private and not practice.saved.daily
    assert [each.score for each in Store().dailies.finished(str(DAY))] == [table.match.totals[0]]


def test_it_counts_as_a_deal_and_not_as_a_match():
    play(sit())
    (row,) = Store().stats()
    assert (row.opponents, row.deals, row.matches, row.won) == ("hard", 1, 0, 0)


def score(person, points, day=DAY):
    daily.begin(store := Store(), person, day)
    with store.database.writing() as db:
        query = "UPDATE attempts SET score = ? WHERE person = ? AND day = ?"
        db.execute(query, (points, person, str(day)))


def test_standings_share_ranks_and_always_hold_the_reader(monkeypatch):
    monkeypatch.setattr(daily, "LEADERS", 3)
    for person, points in {"a": 5, "b": 0, "c": 5, "d": 6, "e": 14}.items():
        Store().people.remember(person, person.upper())
        score(person, points)
    sit("f")
    standings = daily.standings(Store(), "e", DAY)
    assert (standings.players, standings.mean) == (5, 6)
    assert [(each.rank, each.name, each.is_own) for each in standings.places] == [
        (1, "B", False),
        (2, "A", False),
        (2, "C", False),
        (5, "E", True),
    ]
    for person in "f", "stranger":
        with pytest.raises(BadInput, match="once you have played"):
            daily.standings(Store(), person, DAY)


def test_a_streak_lasts_through_the_next_day_and_an_unfinished_deal_breaks_it():
    for back in 0, 1, 3:
        score(HOST, 4, DAY - timedelta(back))
    sit(day=DAY - timedelta(2))
    assert [daily.streak(Store(), HOST, DAY + timedelta(on)) for on in range(3)] == [2, 2, 0]


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_of_two_people_who_become_one_the_first_attempt_stands(order):
    people = Store().people
    for points, person in zip((20, 0), order, strict=True):
        people.remember(person, "")
        score(person, points)
    score("old", 3, DAY - timedelta(1))
    people.merge("old", "new")
    assert [(each.person, each.score) for each in Store().dailies.finished(str(DAY))] == [
        ("new", 20)
    ]
    assert daily.streak(Store(), "new", DAY) == 2


@pytest.mark.parametrize(("begun", "finished"), [("old", "new"), ("new", "old")])
def test_a_finished_attempt_stands_over_one_that_was_only_begun(begun, finished):
    sit(begun)
    score(finished, 9)
    Store().people.merge("old", "new")
    assert Store().dailies.attempt(str(DAY), "new").score == 9
    assert daily.streak(Store(), "new", DAY) == 1


def test_a_person_who_is_forgotten_leaves_the_standings():
    play(sit("ann"))
    Store().people.forget("ann")
    assert Store().dailies.finished(str(DAY)) == []
