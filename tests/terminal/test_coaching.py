from io import StringIO
from random import Random

import pytest

from cardtable.coach.decisions import Decision
from cardtable.errors import BadInput
from cardtable.hearts import Match
from cardtable.store import SavedMatch, Store
from cardtable.store.saved import HOST, Member
from cardtable.table import Draft, Table
from cardtable.terminal.game import Game
from cardtable.terminal.screen import Screen
from cardtable.terminal.settings import Settings
from cardtable.thinker import Thinker
from tests.known_answers import duck_the_queen, known_answers
from tests.positions import redealt
from tests.store.playing import change
from tests.support import cards
from tests.terminal.keyboard import ONE_SUIT_EACH


def table_at(deal, guests=()):
    (seat,) = deal.waiting_on
    members = (Member(HOST, seat), *(Member("guest", (seat + step) % 4) for step in guests))
    seats = tuple("human" if at in [each.seat for each in members] else "easy" for at in range(4))
    match = Match.from_deals([deal], seed=1)
    return Table(SavedMatch.of(match, seats, members), Store()).opened()


@pytest.fixture
def duck():
    return known_answers(duck_the_queen, [4])[0][0]


@pytest.mark.parametrize(
    ("typed", "played", "warnings"),
    [("tutor kd kd", "KD", 1), ("tutor kd 6d", "6D", 1), ("tutor 6d", "6D", 0), ("kd", "KD", 0)],
)
def test_the_tutor_warns_once_and_lets_the_player_choose_again(
    typed, played, warnings, duck, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", StringIO("\n".join(typed.split())))
    table = table_at(duck)
    with pytest.raises(EOFError):
        Game(table, Thinker(), Screen(), Settings()).play()
    assert table.match.deal.plays[len(duck.plays)].card.code == played
    assert capsys.readouterr().out.count("Tutor: That costs about") == warnings
    assert Store().load(table.saved.id).assisted == ("tutor" in typed)


def test_a_warning_depends_on_no_hidden_card(duck):
    other = redealt(duck, *duck.waiting_on, Random(1))
    assert other.hands != duck.hands
    views = (change(table_at(deal), Draft.consult, *deal.waiting_on) for deal in (duck, other))
    first, second = (Thinker().check(Decision(view, tuple(cards("KD")))) for view in views)
    assert first == second and "take the queen" in first


def test_a_shared_table_has_no_tutor_and_no_news_of_the_queen(duck, monkeypatch, capsys):
    table = table_at(duck, guests=[1])
    with pytest.raises(BadInput, match="more than one person"):
        change(table, Draft.consult, *duck.waiting_on, cards("KD"))
    monkeypatch.setattr("sys.stdin", StringIO("queen\ntutor\nkd\n"))
    with pytest.raises(EOFError):
        Game(table, Thinker(), Screen(), Settings(has_tutor=True)).play()
    shown = capsys.readouterr()
    assert shown.err.count("more than one person") == 2 and "Tutor" not in shown.out
    assert len(table.match.deal.plays) > len(duck.plays)


def test_a_settled_ending_is_skipped_and_the_sheet_offers_a_review(hearts):
    person = hearts("--deal", ONE_SUIT_EACH, "--pass", "none")
    assert "Type skip" in person.text
    assert "shot the moon" in person.type("skip").text and '"review"' in person.prompt
    person.child.sendline("review")
    assert "Deal 1, trick 1." in person.until("Replay:").text
    assert "SCORE SHEET" in person.type("q").text
    assert "may still change the score" in person.type().type("skip").text
