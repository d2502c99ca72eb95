"""Drills in the terminal: a position, an answer, and the coach's word on it."""

from contextlib import suppress

from rich.text import Text

from cardtable.cards import parse_cards
from cardtable.coach.decisions import Decision
from cardtable.coach.mistakes import verdicts
from cardtable.errors import BadInput
from cardtable.hearts import View
from cardtable.hearts.describe import pass_in_words, rules_name
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.drills import Question, question
from cardtable.terminal.analysis import labelled, moment, position
from cardtable.terminal.screen import Screen
from cardtable.terminal.words import seat_name, sentence, short_names


def practise(store: Store) -> None:
    """Ask the host's drills until none is left, or they leave."""
    screen = Screen()
    with suppress(EOFError):
        while drill := store.reviews.drill(HOST):
            view = (asked := question(store, HOST, drill)).view
            where = f"Match {drill.match_id}, deal {drill.number}, {moment(view)}"
            about = f"{rules_name(view.rules)} rules; {drill.left} to go"
            heading = Text(f"{where}, as {seat_name(view.seat)} ({about})", "bold")
            screen.print(heading, *labelled(_history(view) | position(view)))
            (verdict,) = verdicts([_read_answer(screen, asked)])
            store.reviews.mark(drill, is_solved=not verdict.loss)
            better = f"{short_names(verdict.best.cards)}, by {verdict.loss:.1f} points"
            said = {"Better": f"{better}. This one will come back.", "Why": verdict.reason}
            screen.print(*labelled(said if verdict.loss else {"Right": verdict.reason}), "")
        screen.print("No mistake is waiting to be practised.")


def _history(view: View) -> dict[str, str]:
    gone = " / ".join(short_names(card for _, card in trick) for trick in view.tricks)
    rows = {"Passed": short_names(view.passed), "Gone": gone}
    return {label: cards for label, cards in rows.items() if cards}


def _read_answer(screen: Screen, question: Question) -> Decision:
    view = question.view
    asked = f"Pass {pass_in_words(view.rules)}" if view.ask == "pass" else "Your card"
    while (typed := screen.ask(f"{asked}, or quit: ")).lower() not in ("quit", "exit"):
        try:
            return question.answered(parse_cards(typed))
        except BadInput as error:
            screen.print(sentence(error))
    raise EOFError
