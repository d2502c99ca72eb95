"""Cards on the table."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.cards import Card


class Play(NamedTuple):
    """A card, and the seat that played it."""

    seat: int
    card: Card


Trick = tuple[Play, ...]


def winning_play(trick: Sequence[Play]) -> Play:
    """The highest card so far of the suit that was led."""
    best = trick[0]
    for play in trick:
        if play.card.suit is best.card.suit and play.card.rank > best.card.rank:
            best = play
    return best


def finished_tricks(plays: Sequence[Play], players: int) -> tuple[Trick, ...]:
    """The tricks among `plays` to which everyone has played."""
    ends = range(players, len(plays) + 1, players)
    return tuple(tuple(plays[end - players : end]) for end in ends)


def open_trick(plays: Sequence[Play], players: int) -> Trick:
    """The last of `plays`, which are still on the table."""
    return tuple(plays[len(plays) - len(plays) % players :])
