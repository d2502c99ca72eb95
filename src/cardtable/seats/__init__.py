"""From the name of a seat to the `Player` who sits there."""

from pathlib import Path

from cardtable.bots.levels import make_bot
from cardtable.hearts.player import Player
from cardtable.seats.names import HUMAN, is_outside, parse_seat, parse_seats
from cardtable.seats.outside import BotFailure, OutsideBot, check_timeout

__all__ = [
    "HUMAN",
    "BotFailure",
    "check_timeout",
    "close_player",
    "is_outside",
    "make_player",
    "parse_seat",
    "parse_seats",
]


def make_player(
    seat: str,
    *,
    samples: int | None = None,
    timeout: float | None = None,
    folder: Path | None = None,
    wait: bool = True,
) -> Player:
    """The bot that `seat` names. Give it to `close_player` when it has finished.

    `samples` is the budget of `expert`. An outside bot runs in `folder` and has `timeout`
    seconds for a move. One that cannot be found raises `BadInput`: here, or at its first move
    if we do not `wait` for it to load. Any other fault raises `BotFailure` at a move.
    """
    check_timeout(timeout)
    if not is_outside(seat):
        return make_bot(seat, samples)
    bot = OutsideBot(seat, timeout, folder)
    if wait:
        bot.await_loading()
    return bot


def close_player(player: Player) -> None:
    """End whatever processes `player` has. Any thread may do so, and more than once."""
    if isinstance(player, OutsideBot):
        player.close()
