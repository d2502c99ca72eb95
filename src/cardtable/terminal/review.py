"""A review as the terminal shows it."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from cardtable.coach.decisions import decisions_in
from cardtable.coach.mistakes import Mistake, mistakes_among, verdicts
from cardtable.hearts.match import MatchState
from cardtable.runtime.text import counted
from cardtable.store import Store
from cardtable.store.saved import HOST
from cardtable.study.analyst import review_next
from cardtable.terminal.analysis import labelled, moment, plain_console, position, themes
from cardtable.terminal.progress import progress_bar
from cardtable.terminal.words import seat_name, short_names


def show_review(deals: Sequence[MatchState], seat: int, top: int) -> None:
    """Review a seat's play in these deals, and print its `top` mistakes."""
    words = f"Reviewing {seat_name(seat)}"
    asked = [each for deal in deals for each in decisions_in(deal, seat)]
    with progress_bar("starting") as advance:
        mistakes = mistakes_among(verdicts(asked, lambda done, of: advance(done, of, words)))
    console = plain_console()
    scope = f"deal {deals[0].deal_number}" if len(deals) == 1 else counted(len(deals), "deal")
    console.print(f"{seat_name(seat)}, {scope}: {_verdict(mistakes)}", style="bold")
    for mistake in mistakes[:top]:
        console.print("", *details(mistake), sep="\n")
    if len(mistakes) > top:
        console.print(f"\nTo see the other {len(mistakes) - top}, add --top {len(mistakes)}")


def catch_up(store: Store) -> None:
    """Review and store those of the host's recent deals that are still waiting."""
    if waiting := len(store.reviews.waiting(HOST)):
        with progress_bar("starting") as advance:
            done = 0
            while review_next(store, HOST, lambda asked: list(verdicts(asked))):
                advance(done := done + 1, waiting, "Reviewing your deals")


def _verdict(mistakes: Sequence[Mistake]) -> str:
    if not mistakes:
        return "no clear mistake."
    lost = sum(mistake.loss for mistake in mistakes)
    return f"{counted(len(mistakes), 'clear mistake')}, costing about {lost:.1f} points."


def details(mistake: Mistake) -> Iterator[Text]:
    view = mistake.view
    yield Text(f"Deal {view.deal_number}, {moment(view)}: {mistake.loss:.1f} points lost", "bold")
    said = {
        "Passed" if view.ask == "pass" else "Played": short_names(mistake.chosen),
        "Better": short_names(mistake.better),
        "Why": mistake.reason,
    }
    yield from labelled(position(view) | said | themes(mistake.themes))
