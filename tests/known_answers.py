"""Kinds of position in which a good player has one right card."""

from random import Random

from cardtable.cards import Card, Suit
from cardtable.hearts.trick import winning_play
from tests.positions import position


def _no_moon(rng, players, holding, trick):
    """Two seats have points already, and three to seven tricks are left."""
    return position(
        rng,
        holding,
        " ".join(trick),
        left=rng.randint(3, 7),
        players=players,
        such=lambda deal: sum(map(bool, deal.points)) >= 2,
    )


def duck_the_queen(rng, players):
    trick = ["9D", "QS", "5D", "4D"][: players - 1]
    return _no_moon(rng, players, "KD 6D", trick), Card.parse("6D")


def drop_the_queen_under_the_ace(rng, players):
    trick = ["AS", "5S", "9S", "2S"][: rng.randrange(1, players)]
    rng.shuffle(trick)
    return _no_moon(rng, players, "KS QS 4S", trick), Card.parse("QS")


def keep_the_queen_off_ones_own_trick(rng, players):
    trick = ["2S", "4S", "7S", "9S"][1 - players :]
    return _no_moon(rng, players, "QS 3S", trick), Card.parse("3S")


def stop_the_moon(rng, players):
    ten = Card.parse("TH")

    def is_moon_on(deal):
        (seat,) = deal.waiting_on
        out = deal.view(seat).unseen
        hearts = [card for card in out if card.suit == Suit.HEARTS]
        has_all = deal.points[winning_play(deal.trick).seat] == sum(deal.points)
        return has_all and Card.parse("QS") not in out and hearts and min(hearts) > ten

    trick = " ".join(["6H", *rng.sample(["2H", "4H", "5H"], players - 2)])
    holding = "3H TH 2D" if players == 4 else "3H TH 3D"
    return position(rng, holding, trick, players=players, hog=True, such=is_moon_on), ten


KINDS = [
    duck_the_queen,
    drop_the_queen_under_the_ace,
    keep_the_queen_off_ones_own_trick,
    stop_the_moon,
]


def known_answers(kind, table_sizes):
    """A position of this kind, and its right card, for each of `table_sizes`."""
    rng = Random(kind.__name__)
    return [kind(rng, players) for players in table_sizes]
