import json

import pytest

from cardtable.cli import app
from cardtable.hearts import Match, Rules
from cardtable.store import Store
from cardtable.store.saved import HOST, Member
from cardtable.study.rating import ANCHORS, NEWCOMER, rating_of
from cardtable.study.standings import Rival, comparison
from cardtable.table import Draft, Table, seating
from tests.store.playing import change, finish, finish_deal, reseat, resume, save, steps
from tests.web.support import A_SUIT_EACH


def begin(*people, level="easy", deals=1, rules=None, **more):
    """`people` sit from the first seat on, and `None` is a bot. That seat takes all the points."""
    match = Match(
        Rules.preset("basic", moon="none", deals=deals, **rules or {}), hands=A_SUIT_EACH, seed=1
    )
    seats = [*("human" if each else level for each in people), *[level] * (4 - len(people))]
    members = [Member(each, seat, each.title()) for seat, each in enumerate(people) if each]
    return Table.resume(Store(), save(match, seats, members, **more), ())


def win(**options):
    return finish(begin(None, HOST, **options))


def lose(**options):
    return finish(begin(HOST, **options))


def now(person=HOST):
    return rating_of(Store(), person)


def test_a_loss_lowers_it_a_win_raises_it_and_each_makes_it_surer():
    assert now() is None
    lose(), win(level="medium"), win(level="medium")
    first, second, third = now().history
    assert first.rating < second.rating < third.rating and first.rating < NEWCOMER.mu
    assert first.uncertainty > second.uncertainty > third.uncertainty
    assert (now().matches, now().rating, now().levels) == (3, third.rating, ANCHORS)


def test_the_suggested_level_is_the_nearest_and_falls_with_losses():
    lose(level="club")
    first = now()
    for _ in range(6):
        lose()
    assert ANCHORS[now().level] < ANCHORS[first.level]
    assert all(
        abs(ANCHORS[now().level] - now().rating) <= abs(it - now().rating)
        for it in ANCHORS.values()
    )


def test_losing_to_a_stronger_level_costs_less():
    finish(begin("ann", level="easy")), finish(begin("bo", level="club"))
    assert now("ann").rating < now("bo").rating


@pytest.mark.parametrize("kind", [{"assisted": True}, {"practice": True}, {"daily": "2031-12-25"}])
def test_help_from_the_start_practice_and_daily_deals_do_not_count(kind):
    win()
    before = now()
    lose(**kind)
    assert now() == before


def take_a_hint(table):
    change(table, Draft.mark_assisted)
    finish(table)


def let_a_bot_play(table):
    finish(reseat(table, seating.with_stand_in, table.saved.seat_of("ann")))


def give_up_the_seat(table):
    finish(reseat(table, seating.without_member, table.saved.seat_of("ann")))


ESCAPES = [lambda table: None, take_a_hint, let_a_bot_play, give_up_the_seat]


@pytest.mark.parametrize("escape", ESCAPES)
def test_leaving_a_bad_match_costs_what_losing_it_there_would(escape):
    for person in "ann", "bo":
        finish(begin(None, person))
    escape(finish_deal(begin("ann", "cy", deals=2)))
    finish(begin("bo", "di"))
    ann, bo = now("ann"), now("bo")
    assert ann.rating == bo.rating < ann.history[0].rating
    assert (ann.matches, ann.left) == (1, 1)


@pytest.mark.parametrize("escape", ESCAPES)
def test_leaving_a_good_match_gains_nothing(escape):
    finish(begin("ann"))
    before = now("ann")
    escape(finish_deal(begin("cy", "ann", deals=2, level="club")))
    assert now("ann") == before


def test_the_points_of_the_deal_in_play_count_until_the_match_is_finished():
    win()
    before, table = now(), steps(begin(HOST), 1)
    assert now() == before
    steps(table, 8)
    assert (now().left, now().rating < before.rating) == (1, True)
    finish(resume())
    assert (now().matches, now().left) == (2, 0)


def test_a_seat_counts_as_the_weakest_level_that_had_it():
    finish_deal(begin(HOST, deals=2, level="random"))
    finish(resume(seats=["human", "club", "club", "club"]))
    assert {("human", *["random"] * 3), ("human", *["club"] * 3)} == set(
        Store().outcomes.around([HOST])[0].seatings
    )
    assert now().rating <= NEWCOMER.mu + 5


def test_a_friend_counts_at_their_own_rating_and_a_latecomer_is_not_rated():
    for _ in range(3):
        finish(begin("weak"))
    finish(begin("ann", "weak")), finish(begin("bo", "new"))
    assert now("ann").rating < now("bo").rating
    finish(reseat(finish_deal(begin("bo", deals=2)), seating.with_member, "late", 1, "Late"))
    assert now("late") is None


def test_partners_rise_together_and_are_not_rivals():
    finish(begin("ann", "bo", "cy", "di", rules={"partners": True}))
    assert now("ann").rating == now("cy").rating < now("bo").rating == now("di").rating
    assert comparison(Store(), "ann").rivals == [Rival("Bo", 0, 1, 0), Rival("Di", 0, 1, 0)]


def test_deleted_data_leaves_nothing_behind():
    finish(begin("ann", "bo")), finish(begin("cy", "di"))
    finish(begin("ann"))
    (store := Store()).people.forget_match("ann", 3)
    assert now("ann").rating == now("cy").rating
    store.people.forget("ann")
    assert now("ann") is None and comparison(store, "bo").rivals == []
    assert now("bo").rating == now("di").rating


def test_the_record_against_a_friend_counts_leaving_as_a_loss():
    finish(begin("ann", "bo")), finish(begin("bo", "ann")), finish(begin(None, "ann", "bo"))
    give_up_the_seat(finish_deal(begin("bo", "ann", deals=2)))
    finish_deal(begin("ann", "bo", deals=2))
    assert comparison(Store(), "ann").rivals == [Rival("Bo", ahead=1, behind=2, tied=1)]


def test_stats_shows_it_beside_the_levels_and_over_time(capsys):
    win(), lose()
    app.run(["stats", "--json"])
    printed = json.loads(capsys.readouterr().out)
    assert printed["stats"][0]["stake"] == 26 and len(printed["rating"]["history"]) == 2
    assert printed["rating"]["rating"] == now().rating
    app.run(["stats"])
    text = capsys.readouterr().out
    assert now().in_words() in text and f"YOU {now().rating}" in text and "medium 1500" in text
    assert f"{now().history[0].rating} ± " in text
