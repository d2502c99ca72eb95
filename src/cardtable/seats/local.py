"""Players who live in the caller's own process."""

from cardtable.bots.levels import make_bot
from cardtable.hearts.match import Match
from cardtable.hearts.player import Player
from cardtable.runtime.arguments import check_type

PlayerLike = Player | type[Player] | str
"""A player, its class, or the name of a level."""


def local_player(given: PlayerLike, argument: str) -> Player:
    """The player that was `given` for this `argument`."""
    if isinstance(given, type) and issubclass(given, Player):
        return given()
    check_type(argument, given, Player | str, "a Player or the name of a level")
    return given if isinstance(given, Player) else make_bot(given.strip().lower())


def take_turn(match: Match, seat: int, player: Player) -> None:
    """Ask `player` for the pass or the card of `seat`, and make that move."""
    view = match.view(seat)
    if view.ask == "pass":
        match.pass_cards(seat, player.choose_pass(view))
    else:
        match.play(seat, player.choose_card(view))
