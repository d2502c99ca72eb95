"""`cardtable bot`: a built-in level, for any program that speaks the bot protocol."""

import sys
from typing import Annotated

from typer import Argument

from cardtable.bots.levels import LEVELS, make_bot, warm_up
from cardtable.cli import bot_options
from cardtable.seats.server import answer_requests

EXAMPLES = """\
Examples:

  cardtable bot hard < requests.jsonl
  cardtable arena "cmd:cardtable bot hard" hard    a draw, by 0 ± 0"""


def bot(
    level: Annotated[str, Argument(metavar="LEVEL", help=f"One of: {', '.join(LEVELS)}.")],
    samples: bot_options.Samples = None,
) -> None:
    """Answer the bot protocol's requests with a built-in level."""
    level = level.strip().lower()
    player = make_bot(level, samples)
    if sys.stdin.isatty():
        print("Waiting for a request: one line of JSON. Ctrl-C stops.", file=sys.stderr)
    warm_up(level)  # The first answer may take long, and no other.
    answer_requests(player, sys.stdin.buffer, sys.stdout.buffer)
