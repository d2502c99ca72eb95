"""Full, legal Hearts positions of the kinds that a shuffle almost never gives."""

from itertools import product

from cardtable.cards import Suit
from cardtable.hearts import Deal, IllegalMove, Rules
from cardtable.hearts.pack import OPENING_CARDS, PACKS, POINT_CARDS
from cardtable.hearts.trick import Play, winning_play
from tests.support import cards, move_at_random, random_opener

SWITCHES = ("safe_first_trick", "break_hearts", "queen_breaks", "jack")
EVERY_RULES = [
    Rules(passing="rotate", moon=moon, **dict(zip(SWITCHES, values, strict=True)))
    for moon in ("add", "subtract")
    for values in product([True, False], repeat=len(SWITCHES))
]
"""Every combination of the switches, with every direction of the pass."""

_ATTEMPTS = 100_000


def lopsided_hands(rng, players=4, penalties=POINT_CARDS):
    """Hands cut from a sorted pack after a few swaps: one suit, only points, only high cards."""
    suits = rng.sample(list(Suit), 4)
    order = rng.choice(
        [
            lambda card: suits.index(card.suit),
            lambda card: card not in penalties,
            lambda card: (card not in POINT_CARDS, suits.index(card.suit)),
            lambda card: card.rank,
        ]
    )
    pack = sorted(rng.sample(PACKS[players], len(PACKS[players])), key=order)
    for _ in range(rng.choice([0, 1, 2, 4, 8, 16])):
        one, other = rng.sample(range(len(pack)), 2)
        pack[one], pack[other] = pack[other], pack[one]
    share = len(pack) // players
    return rng.sample([pack[at : at + share] for at in range(0, len(pack), share)], players)


def lopsided_deal(rng, players=4, rules=None, moves=0):
    """A deal that is lopsided once any pass is made, after up to `moves` random moves."""
    deal, passes = before_pass(rng, lopsided_hands(rng, players), rules or Rules())
    for _ in range(moves):
        if deal.is_passing:
            seat = deal.waiting_on[0]
            deal.pass_cards(seat, passes[seat])
        elif not deal.is_over:
            move_at_random(deal, rng)
    return deal


def replayed(deal, hands=None, plays=None):
    """A new deal with the passes of `deal`, and other hands or other plays if they are given."""
    fresh = Deal(hands or deal.dealt, deal.rules, deal.pass_offset, deal.opener)
    return _advance(fresh, deal.passes, deal.plays if plays is None else plays)


def redealt(deal, seat, rng, swaps=12):
    """A deal with the same moves, in which other seats have swapped cards hidden from `seat`."""
    for _ in range(swaps):
        one, other = rng.sample([each for each in range(deal.players) if each != seat], 2)
        kept = [[card for card in deal.hands[at] if card in deal.dealt[at]] for at in (one, other)]
        if all(kept):
            first, second = map(rng.choice, kept)
            swap = {first: second, second: first}
            hands = [[swap.get(card, card) for card in hand] for hand in deal.dealt]
            try:
                deal = replayed(deal, hands)
            except IllegalMove:
                continue
    return deal


def position(
    rng, holding, trick="", *, left=None, players=4, rules=None, unplayed=(), hog=False, such=None
):
    """A deal with `trick` on the table, and the next seat `holding` these cards and `left` in all.

    That seat has no more cards in the suits of `holding`. Nobody has played a card of
    `unplayed`. With `hog`, the trick's leader has every point so far. `such(deal)` is true.
    """
    holding, trick, rules = cards(holding), cards(trick), rules or Rules()
    for _ in range(_ATTEMPTS):
        sketch = _Sketch(rng, players, holding, trick)
        try:
            sketch.play_down_to(left or len(holding), unplayed, hog)
            deal = _advance(*before_pass(rng, sketch.hands(), rules), sketch.plays)
        except (IndexError, IllegalMove):
            continue
        if such is None or such(deal):
            return deal
    raise AssertionError("no such position was found")


class _Sketch:
    """A deal made up as it is played. A dead end raises IndexError; the referee checks the rest."""

    def __init__(self, rng, players, holding, trick):
        self.rng, self.players, self.holding = rng, players, holding
        self.leader = rng.randrange(players)
        self.table = [Play((self.leader + at) % players, card) for at, card in enumerate(trick)]
        self.seat = (self.leader + len(trick)) % players
        self.pool = [card for card in PACKS[players] if card not in holding + trick]
        rng.shuffle(self.pool)
        self.voids = [set() for _ in range(players)]
        self.plays = []

    def play_down_to(self, left, unplayed, hog):
        leader = self.rng.randrange(self.players)
        for to_go in reversed(range(len(PACKS[self.players]) // self.players - left)):
            trick = self._trick(leader, set(unplayed))
            if not to_go or (hog and any(card in POINT_CARDS for _, card in trick)):
                trick = self._won_by_leader(trick)
            self.plays += trick
            leader = winning_play(trick).seat
        self.plays += self.table
        self.voids[self.seat] |= {card.suit for card in self.holding}
        for seat, card in self.table:
            if card.suit != self.table[0].card.suit:
                self.voids[seat].add(self.table[0].card.suit)

    def hands(self):
        hands = [[card for by, card in self.plays if by == seat] for seat in range(self.players)]
        hands[self.seat] += self.holding
        for seat in sorted(range(self.players), key=lambda seat: -len(self.voids[seat])):
            while len(hands[seat]) < len(PACKS[self.players]) // self.players:
                hands[seat].append(self._draw(seat, lambda card: True))
        return hands

    def _trick(self, leader, barred):
        if self.plays:
            is_broken = any(card.suit == Suit.HEARTS for _, card in self.plays)
            shut = barred if is_broken else barred | POINT_CARDS
            led = self._draw(leader, lambda card: card not in shut)
        else:
            led = self._draw(leader, OPENING_CARDS[self.players].__eq__)
        trick = [Play(leader, led)]
        for seat in ((leader + step) % self.players for step in range(1, self.players)):
            if self.rng.random() < 0.04 or all(card.suit != led.suit for card in self.pool):
                self.voids[seat].add(led.suit)
            suits = set(Suit) if led.suit in self.voids[seat] else {led.suit}
            card = self._draw(seat, lambda c, suits=suits: c.suit in suits and c not in barred)
            trick.append(Play(seat, card))
        return trick

    def _won_by_leader(self, trick):
        best = winning_play(trick).card
        own = [card for seat, card in trick if seat == self.leader and card.suit == best.suit].pop()
        return [Play(seat, {best: own, own: best}.get(card, card)) for seat, card in trick]

    def _draw(self, seat, fits):
        card = [
            card for card in self.pool if card.suit not in self.voids[seat] and fits(card)
        ].pop()
        self.pool.remove(card)
        return card


def before_pass(rng, hands, rules):
    """A deal, and the passes that will leave its seats with `hands`."""
    players = len(hands)
    offset = rng.choice(rules.pass_offsets(players))
    received = [rng.sample(hand, rules.pass_size) if offset else [] for hand in hands]
    passes = received[offset:] + received[:offset]
    dealt = [
        [card for card in hand if card not in got] + given
        for hand, got, given in zip(hands, received, passes, strict=True)
    ]
    return Deal(dealt, rules, offset, random_opener(rng, rules, players)), passes


def _advance(deal, passes, plays):
    for seat, given in enumerate(passes):
        if given:
            deal.pass_cards(seat, given)
    for seat, card in plays:
        deal.play(seat, card)
    return deal
