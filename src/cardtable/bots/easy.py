"""The `easy` level."""

from cardtable.cards import Card
from cardtable.hearts.player import Player
from cardtable.hearts.trick import winning_play
from cardtable.hearts.view import View


class EasyBot(Player):
    """A beginner, who looks at this trick alone: play low, and give away what costs most."""

    name = "easy"

    def choose_pass(self, view: View) -> list[Card]:
        by_danger = sorted(view.hand, key=lambda card: (view.rules.points(card) >= 0, card))
        return by_danger[-view.rules.pass_size :]

    def choose_card(self, view: View) -> Card:
        points = view.rules.points
        if not view.trick:
            return min(view.legal, key=lambda card: (abs(points(card)) > 1, card))
        best = winning_play(view.trick).card
        if view.legal[0].suit != best.suit:
            return max(view.legal, key=lambda card: (points(card), card))
        over = [card for card in view.legal if card > best]
        if over and sum(points(card) for _, card in view.trick) < 0:
            return max(over)
        if under := [card for card in view.legal if card < best]:
            return max(under, key=lambda card: (points(card), card))
        return min(over, key=lambda card: (points(card), card))
