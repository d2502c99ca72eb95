"""From the name of a seat to the `Player` who sits there."""

from pathlib import Path

from cardtable.bots.levels import make_bot
from cardtable.hearts.player import Player
from cardtable.seats.bot import Bot, BotLike, read_bot
from cardtable.seats.names import HUMAN, is_outside, parse_seat, parse_seats
from cardtable.seats.outside import BotFailure, OutsideBot, check_not_nested, check_timeout

__all__ = [
    "HUMAN",
    "Bot",
    "BotFailure",
    "BotLike",
    "check_not_nested",
    "check_timeout",
    "close_player",
    "is_outside",
    "make_player",
    "parse_seat",
    "parse_seats",
    "read_bot",
]


def make_player(
    seat: str | Bot,
    *,
    samples: int | None = None,
    timeout: float | None = None,
    folder: Path | None = None,
    wait: bool = True,
    quiet: bool = False,
) -> Player:
    """The bot that `seat` names. Give it to `close_player` when it has finished.

    `samples` is the budget of `expert`. An outside bot has `timeout` seconds for a move, and runs
    in `folder`, or in its own if it is a file. One that cannot be found raises `BadInput`: here, or
    at its first move if we do not `wait` for it to load. Any other fault raises `BotFailure`.
    What a `quiet` one prints is thrown away.
    """
    check_timeout(timeout)
    bot = seat if isinstance(seat, Bot) else read_bot(seat)
    if not bot.is_outside:
        return make_bot(bot.seat, samples)
    player = OutsideBot(bot, timeout, bot.folder or folder, quiet)
    if wait:
        player.await_loading()
    return player


def close_player(player: Player) -> None:
    """End whatever processes `player` has. Any thread may do so, and more than once."""
    if isinstance(player, OutsideBot):
        player.close()
