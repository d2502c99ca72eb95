"""One match between players who live in this process."""

from collections.abc import Iterable

from cardtable.arena.contest import rules_or_preset
from cardtable.bots.levels import make_bot
from cardtable.hearts import Match, Rules
from cardtable.hearts.player import Player
from cardtable.runtime.arguments import check_list, check_type, plain_int


def play_match(
    players: Iterable[Player | type[Player] | str],
    rules: Rules | str | None = None,
    *,
    seed: int | None = None,
) -> Match:
    """The finished match of these players or levels, seated in this order.

    Nothing stands between you and them: a debugger works, an exception comes through, and an
    illegal move raises `IllegalMove`.
    """
    check_list("players", players)
    seated = [_player(each, f"players[{seat}]") for seat, each in enumerate(players)]
    rules = None if rules is None else rules_or_preset(rules)
    match = Match(rules, len(seated), seed=plain_int(seed))
    while not match.is_over:
        if match.deal.is_over:
            match.next_deal()
        view = match.view(match.waiting_on[0])
        if view.ask == "pass":
            match.pass_cards(view.seat, seated[view.seat].choose_pass(view))
        else:
            match.play(view.seat, seated[view.seat].choose_card(view))
    return match


def _player(given: Player | type[Player] | str, argument: str) -> Player:
    if isinstance(given, type) and issubclass(given, Player):
        return given()
    check_type(argument, given, Player | str, "a Player or the name of a level")
    return given if isinstance(given, Player) else make_bot(given.strip().lower())
