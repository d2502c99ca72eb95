"""What a bare `cardtable` offers."""

from cardtable.errors import quote
from cardtable.terminal.screen import Screen

_CHOICES = (
    ("Hearts", "against three bots", ["hearts"]),
    ("War", "round by round", ["war", "--step"]),
    ("Browser", "Hearts with drawn cards, alone or with friends", ["serve"]),
    ("Resume", "your last unfinished match", ["resume"]),
    ("Daily", "today's deal, the same for everyone here", ["hearts", "--daily"]),
    ("Help", "every command, with examples", ["--help"]),
)


def choose_command() -> list[str]:
    """The arguments of the command that the person picks, or none if they leave."""
    screen = Screen()
    screen.print("cardtable ♠ ♥ ♦ ♣", "")
    commands = {"": _CHOICES[0][2], "q": [], "quit": []}
    for number, (name, what, command) in enumerate(_CHOICES, start=1):
        screen.print(f"  {number}  {name:9}{what}")
        commands[str(number)] = commands[name.lower()] = command
    screen.print("  q  Quit", "")
    try:
        while (answer := screen.ask("Your choice (Enter for Hearts): ").lower()) not in commands:
            screen.print(f"{quote(answer)} is not on the menu: type 1 to {len(_CHOICES)}, or q.")
    except EOFError:
        return []
    return commands[answer]
