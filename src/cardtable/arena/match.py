"""One match between players who live in this process."""

from collections.abc import Iterable

from cardtable.hearts import Match, Rules
from cardtable.runtime.arguments import check_list, plain_int
from cardtable.seats.local import PlayerLike, local_player, take_turn


def play_match(
    players: Iterable[PlayerLike],
    rules: Rules | str | None = None,
    *,
    seed: int | None = None,
) -> Match:
    """The finished match of these players or levels, seated in this order.

    Nothing stands between you and them: a debugger works, an exception comes through, and an
    illegal move raises `IllegalMove`.
    """
    check_list("players", players)
    seated = [local_player(each, f"players[{seat}]") for seat, each in enumerate(players)]
    match = Match(rules, len(seated), seed=plain_int(seed))
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        seat = match.waiting_on[0]
        take_turn(match, seat, seated[seat])
    return match
