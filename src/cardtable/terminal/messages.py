"""What the terminal says besides the table and the scores: the help, a hint, the hand-over."""

from collections.abc import Sequence

from rich.text import Text

from cardtable.errors import BadInput
from cardtable.hearts import Rules, View
from cardtable.hearts.describe import pass_in_words, rules_in_force, rules_name, values_in_words
from cardtable.runtime.text import printable
from cardtable.seats import HUMAN
from cardtable.table import Table
from cardtable.terminal.columns import LEGAL_MARK
from cardtable.terminal.scene import last_taken, who_played, who_took
from cardtable.terminal.words import coloured, seat_name, short_names
from cardtable.thinker import Advice

_HINT_OPTIONS = {"pass": 3, "play": 6}
_A_PASS = ("qs", "ah", "kh", "2c", "3c")

_HELP = f"""\
Take as few points as you can: {{values}}.
Follow suit if you can. The highest card of the suit led takes the trick.
{{moon}}
Type a card as QS, 10h, q♠, Spade Queen or queen of spades; a pass as {{a_pass}}.
The cards that you may play are marked {LEGAL_MARK}.

  last    the last trick, card by card
  score   the score sheet
  rules   the rules of this match
  hint    the coach's choice, and why; hint QS asks why not that card
  queen   where the queen of spades probably is
  tutor   be warned before a costly choice, or stop that
  skip    play out an ending in which no choice matters
  review  step through the last finished deal with the coach
  undo    go back to your last decision
  auto    let forced cards play themselves, or stop that
  again   play the last finished deal again, for practice; again 2 for deal 2
  quit    leave; cardtable resume comes back to the same place"""


def welcome(seats: Sequence[str], rules: Rules, *, has_hints: bool = True) -> list[Text]:
    """Who sits where, and how to begin."""
    commands = f"help, rules, {'hint, ' * has_hints}last, score, quit"
    person = "you" if seats.count(HUMAN) == 1 else "person"
    names = [person if who == HUMAN else printable(who) for who in seats]
    seated = [f"{seat_name(seat)} {name}" for seat, name in enumerate(names)]
    teams = dict.fromkeys(map(rules.team, range(len(seats))))
    sides = [" and ".join(seated[seat] for seat in team) for team in teams]
    return [
        Text((" against " if rules.partners else ", ").join(sides), "dim"),
        Text(f"Type cards like qs or 10h. At any prompt: {commands}.", "dim"),
    ]


def hand_over(seat: int, view: View) -> list[Text]:
    """The page between two people's turns. It shows only what everyone has seen."""
    so_far = [coloured(f"{who_played(view.trick)}.")] if view.trick else []
    return [Text(f"Hand the keyboard to {seat_name(seat)}.", "bold"), *last_taken(view), *so_far]


def what_would_do(view: View) -> str:
    """What follows the reason for refusing a move."""
    if view.ask == "pass":
        return f"Type any {pass_in_words(view.rules)} of your hand."
    return f"You may play: {short_names(view.legal)}"


def farewell(table: Table) -> list[Text]:
    """What can be done with the match afterwards."""
    if not table.saved.people:
        return []
    if not table.is_saved:
        return [Text("This match could not be saved.")]
    if table.match.is_over:
        return [Text(f"To see which cards cost you most: cardtable review {table.saved.id}")]
    return [Text(f"The match is saved. To go on with it: cardtable resume {table.saved.id}")]


def help_sheet(rules: Rules) -> list[Text]:
    """How to play, and what can be typed."""
    moon = f"Take all {rules.moon_points} points and you have shot the moon.\n"
    sheet = _HELP.format(
        values=values_in_words(rules),
        moon="" if rules.moon == "none" else moon,
        a_pass=" ".join(_A_PASS[: rules.pass_size]),
    )
    return list(map(coloured, sheet.split("\n")))


def rules_sheet(rules: Rules) -> list[Text]:
    """The rules in force."""
    return [Text(f"RULES ({rules_name(rules)})", "bold"), *map(coloured, rules_in_force(rules))]


def last_trick(view: View) -> list[Text]:
    """Who played what to the last trick, and who took it."""
    if not view.tricks:
        return [Text("No trick has been finished in this deal.")]
    trick = view.tricks[-1]
    return [
        coloured(f"Trick {len(view.tricks)}: {who_played(trick)}."),
        coloured(who_took(trick, view)),
    ]


def queen_news(view: View) -> list[Text]:
    """Where the queen of spades probably is, as a seat that is to play sees it."""
    from cardtable.coach.whereabouts import find_queen

    if view.ask != "play":
        raise BadInput(f"ask about the queen when {seat_name(view.seat)} has a card to play")
    if not (found := find_queen(view)):
        raise BadInput("the queen of spades is not in another hand")
    return [coloured(found.in_words(seat_name), "cyan")]


def advice(hint: Advice, view: View) -> list[Text]:
    """The best choice and its reason, then the alternatives with their expected points."""
    options = hint.options[: _HINT_OPTIONS[view.ask or "play"]]
    priced = [
        f"{short_names(cards)} {points:z.1f}" for cards, points in options if points is not None
    ]
    best = f"Hint: {view.ask} {short_names(options[0][0])}. {hint.reason}"
    lines = [best, f"Expected points: {', '.join(priced)}"] if priced else [best]
    return [coloured(line, "cyan") for line in lines]
