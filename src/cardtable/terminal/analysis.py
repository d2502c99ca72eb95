"""A position and the coach's figures for it, as the terminal shows them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from cardtable.coach import Hint, Option
from cardtable.hearts import View
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.hearts.trick import Trick
from cardtable.terminal.words import coloured, receiver_name, seat_name, seat_names, short_names

if TYPE_CHECKING:
    from cardtable.coach.whereabouts import Whereabouts

WIDTH = 79
_MARGIN = 11
_CHANCES = {"queen": "Queen", "moon": "Moon", "moon_against": "Moon against", "win": "Match"}


def plain_console() -> Console:
    """A console that prints text as it is given."""
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True)


def show_analysis(view: View, advice: Hint, queen: Whereabouts | None) -> None:
    """Print a position, every choice's figures, and the reason for the best."""
    said = {"Best": short_names(advice.cards), "Why": advice.reason} | themes(advice.themes)
    if queen:
        said["Queen"] = queen.in_words(seat_name)
    heading = Text(f"{seat_name(view.seat)}, {moment(view)}", "bold")
    lines = [heading, *labelled(position(view)), "", *figures(view, advice.options), ""]
    plain_console().print(*lines, *labelled(said), sep="\n")


def themes(names: Sequence[str]) -> dict[str, str]:
    """The leading theme of an explanation by its label, with the name that `drill` takes."""
    from cardtable.coach.themes import THEMES  # It loads NumPy.

    return {"Theme": f"{THEMES[names[0]].title} ({names[0]})"} if names else {}


def moment(view: View) -> str:
    """When in its deal a position is: "the pass", "trick 5"."""
    return "the pass" if view.ask == "pass" else f"trick {len(view.tricks) + 1}"


def position(view: View) -> dict[str, str]:
    """What bears on a decision, by label."""
    totals = {"Totals": ", ".join(map(str, view.totals))} if any(view.totals) else {}
    hand = {"Hand": short_names(view.hand)}
    if view.ask == "pass":
        return totals | hand | {"To": receiver_name(view)}
    teams = {view.rules.team(seat): taken for seat, taken in enumerate(view.points) if taken}
    verb = "have" if view.rules.partners else "has"
    points = [f"{seat_names(team)} {verb} {taken}" for team, taken in teams.items()]
    table = {
        "Points": ", ".join(points) or "none yet",
        "Trick": _who_played(view.trick) or "yours to lead",
    }
    return totals | table | hand


def history(view: View) -> dict[str, str]:
    """The rest of what the seat knows: the pass, and who played each card that has gone."""
    giver = seat_name((view.seat - view.pass_offset) % view.players)
    passes = {
        "Passed": f"{short_names(view.passed)} to {receiver_name(view)}",
        "Got": f"{short_names(view.received)} from {giver}",
    }
    tricks = {f"Trick {n}": _who_played(trick) for n, trick in enumerate(view.tricks, start=1)}
    return (passes if view.received else {}) | tricks


def _who_played(trick: Trick) -> str:
    return ", ".join(f"{short_names([card])} ({seat_name(seat)})" for seat, card in trick)


def labelled(rows: Mapping[str, str]) -> Iterator[Text]:
    """Words beside their labels, wrapped."""
    for label, words in rows.items():
        margin = f"  {label}".ljust(_MARGIN)
        yield coloured(fill(words, WIDTH, initial_indent=margin, subsequent_indent=" " * _MARGIN))


def figures(view: View, options: Sequence[Option]) -> Iterator[Text]:
    """A table of choices. A chance that the position has decided is left out."""
    is_taken = any(card == QUEEN_OF_SPADES for trick in view.tricks for _, card in trick)
    shown = {
        name: heading
        for name, heading in _CHANCES.items()
        if any(getattr(option, name) for option in options) and not (name == "queen" and is_taken)
    }
    width = max(len("Choice"), *(len(short_names(option.cards)) for option in options))
    yield Text("  ".join(["", "Choice".ljust(width), "Points".center(12), *shown.values()]), "dim")
    for option in options:
        cells = [f"{getattr(option, name):{len(heading)}.0%}" for name, heading in shown.items()]
        points = f"{option.points:z6.1f} ± {option.ci95:3.1f}"
        yield coloured("  ".join(["", short_names(option.cards).ljust(width), points, *cells]))
