"""One game of War in words."""

from collections.abc import Iterator

from cardtable.cards import short_name
from cardtable.runtime.text import counted
from cardtable.war.game import Result, Round

HEADING = "Round  Player 1  Player 2  Winner        Cards"


def describe_round(played: Round) -> Iterator[str]:
    """A line under `HEADING` for each pair of cards laid. Those face down are in brackets."""
    for at, is_face_up in enumerate(played.face_up):
        is_decisive = at + 1 == len(played.face_up) and not played.ran_out
        verdict = _taking(played) if is_decisive else "War!" if is_face_up else ""
        cards = (_card(played, player, at) for player in range(2))
        yield _line("" if at else str(played.number), *cards, verdict)
    if played.ran_out:
        has_none = (player != played.winner for player in range(2))
        yield _line("", *("no card" if is_out else "" for is_out in has_none), _taking(played))


def describe_result(result: Result) -> str:
    """The outcome, with the counts of rounds and wars."""
    if result.rounds is None or result.wars is None:
        return (
            f"The game is endless: the same position returns every {result.cycle_length:,} rounds."
        )
    verdict = {
        "player1": "Player 1 wins",
        "player2": "Player 2 wins",
        "draw": "Both players run out of cards: the game is a draw",
        "unfinished": "The game is unfinished",
    }[result.outcome]
    return f"{verdict} after {counted(result.rounds, 'round')} and {counted(result.wars, 'war')}."


def _card(played: Round, player: int, place: int) -> str:
    """A short player's last card is shown again, in square brackets, where it fights."""
    laid = played.laid[player]
    if place >= len(laid):
        return f"[{short_name(laid[-1])}]" if played.face_up[place] else ""
    name = short_name(laid[place])
    return name if played.is_face_up(player, place) else f"({name})"


def _taking(played: Round) -> str:
    winner = "Nobody" if played.winner is None else f"Player {played.winner + 1}"
    return f"{winner:<14}{played.sizes[0]:>2} to {played.sizes[1]}"


def _line(number: str, *cells: str) -> str:
    one, two, verdict = cells
    return f"{number:>5}  {one:^8}  {two:^8}  {verdict}".rstrip()
