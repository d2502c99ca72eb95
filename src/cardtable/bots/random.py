"""The `random` level."""

from random import Random

from cardtable.cards import Card
from cardtable.hearts.player import Player
from cardtable.hearts.view import View


class RandomBot(Player):
    """Any legal choice, each equally likely."""

    name = "random"

    def choose_pass(self, view: View) -> list[Card]:
        return Random(view.seed).sample(view.legal, view.rules.pass_size)

    def choose_card(self, view: View) -> Card:
        return Random(view.seed).choice(view.legal)
