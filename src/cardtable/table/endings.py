"""Endings that a player can skip, since no choice can change the score, and those put off."""

from functools import lru_cache

from cardtable.cards import Card
from cardtable.hearts import Rules, View
from cardtable.hearts.match import MatchState
from cardtable.hearts.pack import PACKS
from cardtable.hearts.trick import winning_play


def tied_for_the_win(match: MatchState) -> tuple[int, ...]:
    """The seats whose tie for the lowest total keeps a match going past its target."""
    totals, target = match.totals, match.rules.target
    if target is None or max(totals) < target or match.is_over:
        return ()
    return tuple(seat for seat, total in enumerate(totals) if total == min(totals))


def has_points_left(view: View) -> bool:
    """Whether any play can still change a score. Some rules reward the tricks themselves."""
    if view.rules.sun or view.rules.clean_bonus:
        return True
    gathered = (play.card for play in view.plays[: len(view.plays) - len(view.trick)])
    return not _with_values(view.rules, view.players) <= set(gathered)


def is_settled(view: View) -> bool:
    """Whether the seat that is to play can see that no card of its own, now or later, matters."""
    if view.ask != "play":
        return False
    if not has_points_left(view):
        return True
    are_alike = (
        len({(view.rules.points(it), view.rules.breaks_hearts(it)) for it in view.hand}) == 1
    )
    if view.trick and not are_alike:
        return False
    live = [*view.unseen, *([winning_play(view.trick).card] if view.trick else [])]
    if not view.trick and not any(_rivals(card, live, 1) for card in view.hand):
        return True  # It takes every trick.
    if not are_alike:
        return False
    if len({(card.suit, _rivals(card, live, 1)) for card in view.hand}) == 1:
        return True  # Its cards are equals.
    return bool(view.trick) and not any(_rivals(card, live, -1) for card in view.hand)


@lru_cache
def _with_values(rules: Rules, players: int) -> frozenset[Card]:
    return frozenset(filter(rules.points, PACKS[players]))


def _rivals(card: Card, live: list[Card], direction: int) -> int:
    """How many `live` cards of this card's suit rank above it (1), or below it (-1)."""
    return sum(each.suit == card.suit and (each.rank - card.rank) * direction > 0 for each in live)
