"""Questions to practise on: a person's own mistakes, and when those are solved, puzzles."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.coach.decisions import Decision, decisions_in
from cardtable.coach.hints import check_choice
from cardtable.errors import BadInput, quote
from cardtable.hearts import View
from cardtable.store import SavedMatch, Store
from cardtable.store.reviews import Drill
from cardtable.study.analyst import played_deal
from cardtable.study.puzzles import Difficulty, all_puzzles


class Question(NamedTuple):
    """A position, from a person's `match` or a puzzle of some `difficulty`."""

    id: str
    view: View
    left: int
    """How many of its kind have yet to be solved, itself included."""
    match: SavedMatch | None = None
    difficulty: Difficulty | None = None

    def answered(self, cards: Sequence[Card]) -> Decision:
        """An answer, for the coach to judge: any that is no mistake is right. It must be legal."""
        check_choice(self.view, cards, is_whole=True)
        return Decision(self.view, tuple(cards))

    def mark(self, store: Store, person: str, *, is_solved: bool) -> None:
        """Note an answer. A wrong one sends the question to the back of the queue."""
        if self.match:
            store.reviews.mark(int(self.id), is_solved=is_solved)
        else:
            store.reviews.mark_puzzle(person, self.id, is_solved=is_solved)


def theme_named(text: str) -> str:
    """The name of a theme, from that or its title, however it is typed."""
    from cardtable.coach.themes import THEMES  # It loads NumPy.

    for name, theme in THEMES.items():
        if _letters(text) in (_letters(name), _letters(theme.title)):
            return name
    raise BadInput(f"there is no theme {quote(text)}; the themes are {', '.join(THEMES)}")


def next_question(store: Store, person: str, theme: str | None = None) -> Question | None:
    """The costliest mistake, or else the easiest puzzle. Those that were got wrong come last."""
    theme = theme_named(theme) if theme else None
    if drill := store.reviews.drill(person, theme=theme):
        return _own(store, person, drill)
    tried = store.reviews.puzzles(person)
    left = [
        each
        for each in all_puzzles()
        if theme in (None, each.theme) and tried.get(each.id, 0) is not None
    ]
    if not left:
        return None
    puzzle = min(left, key=lambda each: tried.get(each.id) or 0)
    return Question(puzzle.id, puzzle.view(), len(left), difficulty=puzzle.difficulty)


def question(store: Store, person: str, name: str) -> Question:
    """The question with this id."""
    for puzzle in all_puzzles():
        if puzzle.id == name:
            return Question(name, puzzle.view(), 1, difficulty=puzzle.difficulty)
    if re.fullmatch("[0-9]{1,18}", name) and (drill := store.reviews.drill(person, int(name))):
        return _own(store, person, drill)
    raise BadInput("this drill has been solved or deleted")


def _own(store: Store, person: str, drill: Drill) -> Question:
    saved = store.load(drill.match_id, person)
    view, _ = decisions_in(*played_deal(store, saved, person, drill.number))[drill.decision]
    return Question(str(drill.id), view, drill.left, saved)


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())
