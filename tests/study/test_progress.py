import json
import sqlite3
from contextlib import closing
from io import StringIO
from random import Random

import pytest

from cardtable.cli import app
from cardtable.coach import Option, mistakes
from cardtable.coach.decisions import decisions, kind_of
from cardtable.coach.verdict import Verdict
from cardtable.hearts import Match, Rules
from cardtable.store import Store
from cardtable.store.saved import HOST, Member
from cardtable.study import drills
from cardtable.study.analyst import Analyst, review_next
from cardtable.study.progress import ThemeLoss, progress_of
from cardtable.thinker import Thinker
from cardtable.thinker.pool import ThinkerPool
from tests.store import playing
from tests.support import move_at_random
from tests.web.support import wait_until


@pytest.fixture
def strict(monkeypatch):
    """A coach for whom a lead of any but the first legal card loses 2 points."""

    def judge(decision):
        view, chosen = decision
        loss = 2.0 * (kind_of(view) == "lead" and chosen != view.legal[:1])
        return Verdict(
            view,
            Option(chosen, 9.5),
            Option(view.legal[:1], 7.5),
            loss,
            "So.",
            (),
            ("safe-lead", "void"),
        )

    monkeypatch.setattr(mistakes, "judge", judge)


def save(finished=2, more=9, people=(HOST,), rules=None, players=4, **options):
    """A match with some finished deals, and so many `more` moves."""
    rng, match = Random(1), Match(rules or Rules(), players, seed=1)
    while len(match.sheet) < finished or (more := more - 1) >= 0:
        if match.deal.is_over:
            match.next_deal()
        move_at_random(match.deal, rng)
    seats = ("human",) * len(people) + ("easy",) * (players - len(people))
    members = tuple(Member(person, seat) for seat, person in enumerate(people))
    return playing.save(match, seats, members, opponents="easy", **options)


def catch_up(person=HOST):
    while review_next(Store(), person, Thinker().review):
        pass
    return progress_of(Store(), person)


def bad_leads(saved):
    deals = Store().deals.whole(saved).deals[: saved.finished_count]
    leads = (each for each in decisions(deals, 0) if kind_of(each.view) == "lead")
    return sum(chosen != view.legal[:1] for view, chosen in leads)


def rows():
    with closing(sqlite3.connect(Store().path)) as db:
        query = "SELECT person, match_id FROM reviews UNION SELECT person, match_id FROM mistakes"
        return set(db.execute(query))


def test_finished_deals_are_summed_up_and_split_into_luck_and_play(strict, capsys):
    saved = save()
    save(practice=True)
    assert progress_of(Store(), HOST).waiting == 2
    progress, lost = catch_up(), 2 * bad_leads(saved)
    assert (progress.waiting, progress.drills) == (0, lost / 2) and lost
    assert progress.lately.losses == {"pass": 0, "lead": lost / 2, "follow": 0, "discard": 0}
    (split,), totals = progress.matches, saved.match.totals
    assert (split.result, split.play, split.dealt) == (totals[0] - sum(totals) / 4, lost, 2)
    assert split.luck + split.play == split.result
    app.run(["progress", "--json"])
    assert json.loads(capsys.readouterr().out)["drills"] == progress.drills
    app.run(["progress"])
    printed = capsys.readouterr().out
    assert "You, last 2 deals" in printed and "cardtable drill --theme safe-lead" in printed
    assert progress.themes == [ThemeLoss("safe-lead", "Choosing a safe lead", lost / 2, lost / 2)]


def test_losses_are_in_classic_points_under_other_values(strict):
    saved = save(1, rules=Rules.preset("spot"))
    assert catch_up().lately.losses["lead"] == pytest.approx(2 * bad_leads(saved) * 26 / 129)


def test_a_drill_comes_back_until_it_is_right(strict, monkeypatch, capsys):
    save()
    left, store = catch_up().drills, Store()
    first = drills.next_question(store, HOST)
    assert drills.next_question(store, HOST, "safe-lead").id == first.id
    assert drills.next_question(store, HOST, "void").difficulty == "easy"
    monkeypatch.setattr("sys.stdin", StringIO(f"nonsense\n{first.view.legal[1].code}\nquit\n"))
    app.run(["drill"])
    assert "This one will come back" in capsys.readouterr().out
    asked = []
    while (drill := drills.next_question(store, HOST)).match:
        asked.append(drill.id)
        monkeypatch.setattr("sys.stdin", StringIO(drill.view.legal[0].code))
        app.run(["drill"])
    assert (len(asked), asked[-1]) == (left, first.id) and left > 1


def test_reviews_move_with_a_person_and_go_with_their_matches(strict):
    save(1, people=("ann", "bob"))
    save(1, people=("ann",))
    catch_up("ann")
    catch_up("bob")
    people = Store().people
    people.remember("ann", "Ann")
    people.merge("ann", HOST)
    assert rows() == {(HOST, 1), (HOST, 2), ("bob", 1)}
    people.forget_match(HOST, 1)
    assert rows() == {(HOST, 2), ("bob", 1)}
    people.forget("bob")
    assert rows() == {(HOST, 2)}


def test_a_review_of_a_match_that_was_deleted_meanwhile_is_dropped(strict):
    save(1)

    def delete_first(decisions):
        Store().people.forget(HOST)
        return Thinker().review(decisions)

    assert review_next(Store(), HOST, delete_first) and not rows()


def test_the_analyst_works_in_another_process(monkeypatch):
    save(1, players=6)
    monkeypatch.setattr("cardtable.thinker.workers.NICENESS", 0)  # The machine may be busy.
    monkeypatch.setattr(mistakes, "judge", None)
    with closing(Analyst(Store(), ThinkerPool(1))) as analyst:
        analyst.wake(HOST, is_awaited=True)
        wait_until(lambda: progress_of(Store(), HOST).lately)
