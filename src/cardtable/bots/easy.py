"""The `easy` level."""

from cardtable.cards import Card
from cardtable.hearts.player import Player
from cardtable.hearts.trick import winning_play
from cardtable.hearts.view import View


class EasyBot(Player):
    """A beginner, who looks at this trick alone: play low, and give a rival what costs most."""

    name = "easy"

    def choose_pass(self, view: View) -> list[Card]:
        by_danger = sorted(view.hand, key=lambda card: (view.rules.points(card) >= 0, card))
        return by_danger[-view.rules.pass_size :]

    def choose_card(self, view: View) -> Card:
        points = view.rules.points
        if not view.trick:
            return min(view.legal, key=lambda card: (abs(points(card)) > 1, card))
        winner, best = winning_play(view.trick)
        spite = -1 if winner in view.rules.team(view.seat) else 1
        if view.legal[0].suit != best.suit:
            return max(view.legal, key=lambda card: (spite * points(card), card))
        over = [card for card in view.legal if card > best]
        if over and _is_worth_taking(view):
            return max(over)
        if under := [card for card in view.legal if card < best]:
            return max(under, key=lambda card: (spite * points(card), card))
        return min(over, key=lambda card: (points(card), card))


def _is_worth_taking(view: View) -> bool:
    """A trick with a bonus is. So is a cheap one for partners who have yet to stop the moon."""
    rules = view.rules
    on_table = sum(rules.points(card) for _, card in view.trick)
    fears_moon = rules.partners and rules.moon != "none" and view.points[view.seat] <= 0
    return on_table < 0 or (fears_moon and 0 < on_table < rules.moon_points / 4)
