"""A Hearts bot that takes as few tricks as it can."""

from cardtable import Player


class Ducker(Player):
    def choose_pass(self, view):
        return sorted(view.hand)[-view.rules.pass_size :]

    def choose_card(self, view):
        if not view.trick:
            return min(view.legal)
        led = view.trick[0].card.suit
        winning = max(card for _, card in view.trick if card.suit == led)
        losers = [card for card in view.legal if card.suit != led or card < winning]
        return max(losers) if losers else min(view.legal)
