"""What the terminal says besides the table and the scores: the help, a hint, the hand-over."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from cardtable.hearts import Rules, View
from cardtable.seats import HUMAN
from cardtable.table import Table
from cardtable.terminal.columns import LEGAL_MARK
from cardtable.terminal.scene import last_taken, who_played, who_took
from cardtable.terminal.words import coloured, goal, player_name, seat_name, short_names

if TYPE_CHECKING:
    from cardtable.coach import Hint

_HINT_OPTIONS = {"pass": 3, "play": 6}

_HELP = f"""\
Take as few points as you can: each heart is 1, and the queen of spades is 13.
Follow suit if you can. The highest card of the suit led takes the trick.
Take all 26 points and you have shot the moon.

Type a card as QS, 10h, q♠, Spade Queen or queen of spades; a pass as qs ah kh.
The cards that you may play are marked {LEGAL_MARK}.

  last    the last trick, card by card
  score   the score sheet
  hint    the coach's choice, and why
  undo    go back to your last decision
  auto    let forced cards play themselves, or stop that
  again   play the last finished deal again, for practice; again 2 for deal 2
  quit    leave; cardtable resume comes back to the same place
"""


def welcome(seats: Sequence[str]) -> list[Text]:
    """Who sits where, and how to begin."""
    person = "you" if seats.count(HUMAN) == 1 else "person"
    names = [person if who == HUMAN else player_name(who) for who in seats]
    return [
        Text(", ".join(f"{seat_name(seat)} {name}" for seat, name in enumerate(names)), "dim"),
        Text("Type cards like qs or 10h. At any prompt: help, hint, last, score, quit.", "dim"),
    ]


def hand_over(seat: int, view: View) -> list[Text]:
    """The page between two people's turns. It shows only what everyone has seen."""
    so_far = [coloured(f"{who_played(view.trick)}.")] if view.trick else []
    return [Text(f"Hand the keyboard to {seat_name(seat)}.", "bold"), *last_taken(view), *so_far]


def what_would_do(view: View) -> str:
    """What follows the reason for refusing a move."""
    if view.ask == "pass":
        return "Type any three cards of your hand."
    return f"You may play: {short_names(view.legal)}"


def farewell(table: Table) -> list[Text]:
    """What can be done with the match afterwards."""
    if not table.people:
        return []
    if not table.is_saved:
        return [Text("This match could not be saved.")]
    if table.match.is_over:
        return [Text(f"To see which cards cost you most: cardtable review {table.id}")]
    return [Text(f"The match is saved. To go on with it: cardtable resume {table.id}")]


def help_sheet(rules: Rules) -> list[Text]:
    """How to play, what can be typed, and the rules of this match."""
    switches = {
        "no points on the first trick": rules.safe_first_trick,
        "no heart is led until hearts are broken": rules.break_hearts,
        "the queen breaks them too": rules.break_hearts and rules.queen_breaks,
        "the jack of diamonds scores -10": rules.jack,
        "a moon gives the others 26 each": rules.moon == "add",
        "a moon scores -26": rules.moon == "subtract",
    }
    in_force = "; ".join(rule for rule, is_on in switches.items() if is_on)
    return [*map(Text, _HELP.split("\n")), Text(f"This match ({goal(rules)}): {in_force}.")]


def last_trick(view: View) -> list[Text]:
    """Who played what to the last trick, and who took it."""
    if not view.tricks:
        return [Text("No trick has been finished in this deal.")]
    trick = view.tricks[-1]
    return [
        coloured(f"Trick {len(view.tricks)}: {who_played(trick)}."),
        coloured(who_took(trick, view)),
    ]


def advice(hint: "Hint", view: View) -> list[Text]:
    """The best choice and its reason, then the alternatives with their expected points."""
    options = hint.options[: _HINT_OPTIONS[view.ask or "play"]]
    priced = ", ".join(f"{short_names(option.cards)} {option.points:.1f}" for option in options)
    return [
        coloured(f"Hint: {view.ask} {short_names(hint.cards)}. {hint.reason}", "cyan"),
        coloured(f"Expected points: {priced}", "cyan"),
    ]
