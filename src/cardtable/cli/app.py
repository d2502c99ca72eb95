"""The list of commands. Each is the function of its own name in the module of its own name."""

import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from cardtable.cli.help import Command, Group
from cardtable.errors import BadInput

COMMANDS = (
    "hearts",
    "war",
    "serve",
    "resume",
    "history",
    "review",
    "analyze",
    "progress",
    "drill",
    "stats",
    "export",
    "backup",
    "restore",
    "arena",
    "tournament",
    "bot",
)
EXAMPLES = """\
Examples:

  cardtable hearts                            Hearts against three bots
  cardtable hearts --seats human,human,easy   two people and a bot
  cardtable serve                             Hearts in the browser
  cardtable resume                            go on with the last match
  cardtable review --step                     go over it with the coach
  cardtable war --show                        watch a game of War
  cardtable war --games 1000000               how long does War last?
  cardtable arena hard medium                 which bot is the better?
  cardtable tournament class/ easy            rank a folder of bots

Each command has its own help, such as: cardtable hearts --help"""


def run(arguments: list[str]) -> int:
    """Run the command that `arguments` name, and return its exit status."""
    arguments = arguments or _offer_games()
    if not arguments:
        return 0
    named = arguments[:1] if arguments[0] in COMMANDS else []
    try:
        status = _app(named or COMMANDS)(arguments, prog_name="cardtable", standalone_mode=False)
    except typer.TyperException as error:
        problem = error.format_message().rstrip(".")
        raise BadInput(f"{problem} (see {' '.join(['cardtable', *named])} --help)") from None
    except typer.Abort:  # Ctrl-D
        return 0
    return status or 0


def _app(commands: Iterable[str]) -> typer.Typer:
    """Only `commands` are loaded, so that one command never waits for the imports of another."""
    app = typer.Typer(
        cls=Group,
        rich_markup_mode=None,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"]},
    )
    app.callback(epilog=EXAMPLES)(_cardtable)
    for name in commands:
        module = import_module(f"cardtable.cli.{name}")
        examples = getattr(module, "EXAMPLES", None)
        app.command(epilog=examples, cls=Command)(getattr(module, name))
    return app


def _offer_games() -> list[str]:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return ["--help"]
    from cardtable.terminal.menu import choose_command

    return choose_command()


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"cardtable {version('cardtable')}")
        raise typer.Exit


def _cardtable(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and exit.", callback=_show_version)
    ] = False,
) -> None:
    """Hearts against strong, fair bots or friends; War, one game or millions."""
