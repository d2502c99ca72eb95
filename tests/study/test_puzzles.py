from collections import Counter
from io import StringIO

import msgspec
import pytest

from cardtable.cli import app
from cardtable.coach import hint
from cardtable.coach.themes import THEMES
from cardtable.errors import BadInput
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.drills import next_question, question, theme_named
from cardtable.study.puzzles import DIFFICULTIES, all_puzzles
from tests.support import cards
from training.puzzles import is_confirmed


def first_of(theme):
    return next(each for each in all_puzzles() if each.theme == theme)


def wrong_card(puzzle):
    return next(card for card in puzzle.view().legal if card not in cards(puzzle.answer))


def test_every_theme_and_difficulty_has_legal_puzzles():
    puzzles = all_puzzles()
    assert len({each.id for each in puzzles}) == len(puzzles) >= 300
    themes = Counter(each.theme for each in puzzles)
    assert set(themes) == set(THEMES) and min(themes.values()) >= 8
    assert {each.difficulty for each in puzzles} == set(DIFFICULTIES)
    assert all(set(cards(each.answer)) < set(each.view().legal) for each in puzzles)


@pytest.mark.parametrize("theme", THEMES)
def test_the_coach_gives_a_puzzle_s_answer_for_its_theme(theme):
    """After a change to the coach or the weights, run `python -m training.puzzles --check`."""
    advice = hint((puzzle := first_of(theme)).view())
    assert advice.cards[0] in cards(puzzle.answer) and advice.themes[0] == theme


def test_the_long_search_confirms_an_answer_and_no_other():
    puzzle = first_of("duck")
    assert is_confirmed(puzzle)
    assert not is_confirmed(msgspec.structs.replace(puzzle, answer=wrong_card(puzzle).code))


def test_a_newcomer_is_taught_a_theme_and_a_wrong_puzzle_goes_to_the_back(monkeypatch, capsys):
    first, second, *others = (each for each in all_puzzles() if each.theme == "void")
    typed = f"{wrong_card(first).code}\n{second.answer[:2].lower()}\nquit\n"
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    app.run(["drill", "--theme", " Making a VOID"])
    lesson, wrong, right, _ = " ".join(capsys.readouterr().out.split()).split(" puzzle: ")
    assert THEMES["void"].lesson in lesson
    assert "This one will come back" in wrong and "Right" in right
    view = first.view()
    assert wrong.count("(HAND ") == len(view.plays) and ("Passed" in wrong) == bool(view.passed)
    asked = next_question(Store(), HOST, "void")
    assert (asked.id, asked.left) == (others[0].id, len(others) + 1)


def test_answers_move_with_a_person_and_go_with_their_data():
    store, puzzle = Store(), all_puzzles()[0]
    store.people.remember("guest", "Guest")
    question(store, "guest", puzzle.id).mark(store, "guest", is_solved=True)
    assert next_question(store, HOST).id == puzzle.id
    store.people.merge("guest", HOST)
    assert next_question(store, HOST).id != puzzle.id
    store.people.forget(HOST)
    assert store.reviews.puzzles(HOST) == store.reviews.puzzles("guest") == {}


@pytest.mark.parametrize("name", ["", "p0", "9" * 30, "١"])
def test_an_unknown_theme_or_question_is_refused(name):
    with pytest.raises(BadInput, match="the themes are score, moon"):
        theme_named(name)
    with pytest.raises(BadInput, match="solved or deleted"):
        question(Store(), HOST, name)
