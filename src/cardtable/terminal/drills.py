"""Drills in the terminal: a position, an answer, and the coach's word on it."""

from contextlib import suppress
from textwrap import fill

from rich.text import Text

from cardtable.cards import parse_cards
from cardtable.coach.decisions import Decision
from cardtable.coach.mistakes import verdicts
from cardtable.coach.themes import THEMES
from cardtable.errors import BadInput
from cardtable.hearts.describe import pass_in_words, rules_name
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.drills import Question, next_question
from cardtable.terminal.analysis import WIDTH, history, labelled, moment, position, themes
from cardtable.terminal.screen import Screen
from cardtable.terminal.words import goal, seat_name, sentence, short_names


def practise(store: Store, theme: str | None) -> None:
    """Ask the host's drills and puzzles until none is left, or they leave."""
    screen = Screen()
    if theme:
        screen.print(Text(THEMES[theme].title, "bold"), fill(THEMES[theme].lesson, WIDTH), "")
    with suppress(EOFError):
        while asked := next_question(store, HOST, theme):
            view = asked.view
            rules = {"Rules": f"{rules_name(view.rules)}; the match {goal(view.rules)}"}
            screen.print(_heading(asked), *labelled(rules | history(view) | position(view)))
            (verdict,) = verdicts([_read_answer(screen, asked)])
            asked.mark(store, HOST, is_solved=not verdict.loss)
            better = f"{short_names(verdict.best.cards)}, by {verdict.loss:.1f} points"
            said = {"Better": f"{better}. This one will come back.", "Why": verdict.reason}
            said = said if verdict.loss else {"Right": verdict.reason}
            screen.print(*labelled(said | themes(verdict.themes)), "")
        screen.print("You have solved them all.")


def _heading(asked: Question) -> Text:
    view, source = asked.view, f"{asked.difficulty} puzzle".capitalize()
    if asked.match:
        source = f"Match {asked.match.id}"
    where = f"deal {view.deal_number}, {moment(view)}, as {seat_name(view.seat)}"
    return Text(f"{source}: {where} ({asked.left} to go)", "bold")


def _read_answer(screen: Screen, question: Question) -> Decision:
    view = question.view
    asked = f"Pass {pass_in_words(view.rules)}" if view.ask == "pass" else "Your card"
    while (typed := screen.ask(f"{asked}, or quit: ")).lower() not in ("quit", "exit"):
        try:
            return question.answered(parse_cards(typed))
        except BadInput as error:
            screen.print(sentence(error))
    raise EOFError
