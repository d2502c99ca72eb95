"""One game of War in words."""

from collections.abc import Iterator

from cardtable.cards import short_name
from cardtable.runtime.text import counted
from cardtable.war.game import Result, Round

HEADING = "Round  Player 1  Player 2  Winner        Cards"


def describe_round(played: Round) -> Iterator[str]:
    """A line under `HEADING` for each pair of cards laid. Those face down are in brackets."""
    pairs = list(zip(*played.laid, played.face_up, strict=True))
    for at, (one, two, is_face_up) in enumerate(pairs, start=1):
        cards = (short_name(card) if is_face_up else f"({short_name(card)})" for card in (one, two))
        is_decisive = at == len(pairs) and not played.ran_out
        verdict = _taking(played) if is_decisive else "War!" if is_face_up else ""
        yield _line(str(played.number) if at == 1 else "", *cards, verdict)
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


def _taking(played: Round) -> str:
    winner = "Nobody" if played.winner is None else f"Player {played.winner + 1}"
    return f"{winner:<14}{played.sizes[0]:>2} to {played.sizes[1]}"


def _line(number: str, *cells: str) -> str:
    one, two, verdict = cells
    return f"{number:>5}  {one:^8}  {two:^8}  {verdict}".rstrip()
