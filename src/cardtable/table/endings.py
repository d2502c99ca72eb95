"""Endings that a player can skip, because nothing that they choose can change the score."""

from cardtable.cards import Card
from cardtable.hearts import View
from cardtable.hearts.trick import winning_play


def has_points_left(view: View) -> bool:
    """Whether any play can still change a score. Some rules reward the tricks themselves."""
    if view.rules.sun or view.rules.clean_bonus:
        return True
    in_play = (*view.hand, *view.unseen, *(play.card for play in view.trick))
    return any(map(view.rules.points, in_play))


def is_settled(view: View) -> bool:
    """Whether the seat that is to play can see that no card of its own, now or later, matters."""
    if view.ask != "play":
        return False
    if not has_points_left(view):
        return True
    live = [*view.unseen, *([winning_play(view.trick).card] if view.trick else [])]
    above = [_rivals(card, live, 1) for card in view.hand]
    if not view.trick and not any(above):
        return True  # It takes every trick.
    if len({(view.rules.points(card), view.rules.breaks_hearts(card)) for card in view.hand}) > 1:
        return False
    if len({card.suit for card in view.hand}) == len(set(above)) == 1:
        return True  # Its cards are equals.
    return bool(view.trick) and not any(_rivals(card, live, -1) for card in view.hand)


def _rivals(card: Card, live: list[Card], direction: int) -> int:
    """How many `live` cards of this card's suit rank above it (1), or below it (-1)."""
    return sum(each.suit == card.suit and (each.rank - card.rank) * direction > 0 for each in live)
