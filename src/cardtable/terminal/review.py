"""A review as the terminal shows it."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from rich.console import Console
from rich.text import Text

from cardtable.coach import Mistake, review
from cardtable.hearts import Deal, View
from cardtable.runtime.text import counted
from cardtable.terminal.progress import progress_bar
from cardtable.terminal.words import coloured, receiver_name, seat_name, seat_names, short_names

_WIDTH = 79
_MARGIN = 10


def show_review(deals: Sequence[Deal], seat: int, only: int | None, top: int) -> None:
    """Review a seat's play, and print its `top` costliest mistakes."""
    with progress_bar("starting") as advance:
        words = f"Reviewing {seat_name(seat)}"
        mistakes = review(
            deals, seat, only=only, progress=lambda done, of: advance(done, of, words)
        )
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    scope = f"deal {only or 1}" if only or len(deals) == 1 else counted(len(deals), "deal")
    console.print(f"{seat_name(seat)}, {scope}: {_verdict(mistakes)}", style="bold")
    for mistake in mistakes[:top]:
        console.print()
        console.print(_heading(mistake), *_details(mistake), sep="\n")
    if len(mistakes) > top:
        console.print(f"\nTo see the other {len(mistakes) - top}, add --top {len(mistakes)}")


def _verdict(mistakes: Sequence[Mistake]) -> str:
    if not mistakes:
        return "no clear mistake."
    lost = sum(mistake.loss for mistake in mistakes)
    return f"{counted(len(mistakes), 'clear mistake')}, costing about {lost:.1f} points."


def _heading(mistake: Mistake) -> Text:
    view = mistake.view
    when = "the pass" if view.ask == "pass" else f"trick {len(view.tricks) + 1}"
    return Text(f"Deal {view.deal_number}, {when}: {mistake.loss:.1f} points lost", "bold")


def _details(mistake: Mistake) -> Iterator[Text]:
    rows = _position(mistake.view) | {
        "Passed" if mistake.view.ask == "pass" else "Played": short_names(mistake.chosen),
        "Better": short_names(mistake.better),
        "Why": mistake.reason,
    }
    for label, words in rows.items():
        margin = f"  {label}".ljust(_MARGIN)
        yield coloured(fill(words, _WIDTH, initial_indent=margin, subsequent_indent=" " * _MARGIN))


def _position(view: View) -> dict[str, str]:
    hand = {"Hand": short_names(view.hand)}
    if view.ask == "pass":
        return hand | {"To": receiver_name(view)}
    teams = {view.rules.team(seat): taken for seat, taken in enumerate(view.points) if taken}
    verb = "have" if view.rules.partners else "has"
    points = [f"{seat_names(team)} {verb} {taken}" for team, taken in teams.items()]
    trick = [f"{short_names([card])} ({seat_name(seat)})" for seat, card in view.trick]
    return {
        "Points": ", ".join(points) or "none yet",
        "Trick": ", ".join(trick) or "yours to lead",
    } | hand
