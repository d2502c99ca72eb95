"""Each sentence is read back, and its claim is checked against all the cards or by playing on."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

from cardtable.cards import Card, Suit
from cardtable.coach.reasons import explain
from cardtable.hearts import Rules
from cardtable.hearts.pack import JACK_OF_DIAMONDS, POINT_CARDS, QUEEN_OF_SPADES
from cardtable.hearts.trick import winning_play
from tests.positions import EVERY_RULES, lopsided_deal, position
from tests.support import cards, move_at_random, random_deal

NUMBERS = {"no": 0, "one": 1, "two": 2, "three": 3, "four": 4}
SLOTS = {
    "card": (r"the \w+ of \w+", lambda text: Card.parse(text[4:])),
    "suit": (r"club|diamond|heart|spade", lambda text: Suit[f"{text.upper()}S"]),
    "n": (rf"-?\d+|{'|'.join(NUMBERS)}", lambda t: NUMBERS[t] if t in NUMBERS else int(t)),
}


class Truth:
    """A choice, seen with every hand face up."""

    def __init__(self, deal, chosen):
        self.deal, self.seat, self.chosen, self.card = deal, deal.waiting_on[0], chosen, chosen[0]
        in_transit = deal.passes if deal.is_passing else ()
        self.kept = [card for card in deal.hands[self.seat] if card not in chosen]
        self.others = [
            c for hand in (*deal.hands, *in_transit) if self.card not in hand for c in hand
        ]
        self.table = [card for _, card in deal.trick]
        self.followers = deal.players - 1 - len(self.table)
        self.queen_is_out = QUEEN_OF_SPADES in self.others
        self.guards = sum(card.suit == Suit.SPADES and card.rank < 12 for card in self.kept)

    def out(self, suit):
        return [card for card in self.others if card.suit == suit]

    def beats(self, card):
        return sum(other < card for other in self.out(card.suit))

    def lacks(self, suit):
        return all(card.suit != suit for card in self.kept)

    def worth(self, cards):
        return sum(map(self.deal.rules.points, cards))

    def endings(self, card):
        """The trick as it ends if all who follow play their lowest cards, and their highest."""
        for pick in (min, max):
            deal = self.deal.copy()
            deal.play(self.seat, card)
            while deal.trick:
                deal.play(deal.waiting_on[0], pick(deal.legal(deal.waiting_on[0])))
            yield deal.tricks[-1]

    def takes(self, card):
        return all(winning_play(trick).seat == self.seat for trick in self.endings(card))

    def loses(self, card):
        return all(winning_play(trick).seat != self.seat for trick in self.endings(card))

    def ducks(self, card, best):
        is_under = card.suit == best.suit and card < best == winning_play(self.deal.trick).card
        return card == self.card and is_under and self.loses(card)

    def penalty_takers(self):
        return {seat for seat, pile in enumerate(self.deal.taken) if POINT_CARDS & set(pile)}


def is_catcher(card):
    return card in cards("KS AS")


CLAIMS = {
    "{card} is your only legal card": lambda t, c: t.deal.legal(t.seat) == (c,),
    "the queen of spades is worth 13 points, and you would have {n} lower spades? to guard her": (
        lambda t, n: QUEEN_OF_SPADES in t.chosen and t.guards == n
    ),
    "you keep the queen of spades, with {n} lower spades? to guard her": (
        lambda t, n: QUEEN_OF_SPADES in t.kept and t.guards == n
    ),
    "{card} could catch the queen, and you keep {n} spades? below her": (
        lambda t, c, n: c in t.chosen and is_catcher(c) and t.guards == n
    ),
    "you may be passed the queen of spades, and you keep {n} lower spades? to guard her": (
        lambda t, n: t.queen_is_out and t.guards == n
    ),
    "this leaves you {n} spades?, {n} hearts?, {n} diamonds? and {n} clubs?": (
        lambda t, *ns: ns[::-1] == tuple(sum(card.suit == s for card in t.kept) for s in Suit)
    ),
    "this leaves you no {suit}s, unless you are passed some": lambda t, s: t.lacks(s),
    "this leaves you {n} cards? above the 10": lambda t, n: n == sum(c.rank > 10 for c in t.kept),
    "{card} is sure to take this trick, with the jack of diamonds in it": (
        lambda t, c: t.takes(c) and JACK_OF_DIAMONDS in [c, *t.table]
    ),
    "nobody else has taken a penalty point, and {card} keeps your moon alive": (
        lambda t, c: t.penalty_takers() == {t.seat} and t.takes(c)
    ),
    "one player has every penalty point so far, and {card} stops the moon": (
        lambda t, c: (
            len(t.penalty_takers()) == 1
            and t.seat not in t.penalty_takers()
            and t.takes(c)
            and POINT_CARDS & {c, *t.table}
        )
    ),
    "the queen of spades cannot take this trick, so her 13 points go to someone else": (
        lambda t: t.card == QUEEN_OF_SPADES and t.loses(t.card)
    ),
    "{card} stays under {card}, in a trick that holds {n} points?": (
        lambda t, c, best, n: t.ducks(c, best) and t.worth(t.table) == n
    ),
    "the queen of spades is still out, and {n} players? follows? you": (
        lambda t, n: t.queen_is_out and t.followers == n
    ),
    "{card} is your highest card that stays under {card}": (
        lambda t, c, best: (
            t.ducks(c, best) and not any(k.suit == c.suit and c < k < best for k in t.kept)
        )
    ),
    "{card} stays under {card}, so someone else leads next": (
        lambda t, c, best: t.ducks(c, best) and t.kept
    ),
    "the queen of spades is still out, and {card} is too low to catch her": (
        lambda t, c: t.queen_is_out and c.suit == Suit.SPADES and c.rank < 12
    ),
    "every {suit} still out beats {card}, so it gives up the lead": (
        lambda t, s, c: c.suit == s and not t.beats(c) and t.loses(c)
    ),
    "{card} is your last {suit}, so you can discard if {suit}s are led again": (
        lambda t, c, s, again: c == t.card and c.suit == s == again and t.lacks(s)
    ),
    "you take this trick whatever you play, and with {card} it holds {n} points?": (
        lambda t, c, n: all(map(t.takes, t.deal.legal(t.seat))) and t.worth([c, *t.table]) == n
    ),
    "you play last, and {card} takes a trick that holds {n} points?": (
        lambda t, c, n: not t.followers and t.takes(c) and t.worth([c, *t.table]) == n
    ),
    "points may fall on the first trick only from a hand that holds nothing else": (
        lambda t: t.deal.rules.safe_first_trick and not t.deal.tricks
    ),
    "the queen of spades is still out, and {card} could catch her later": (
        lambda t, c: t.queen_is_out and c == t.card and is_catcher(c)
    ),
    # These also stand on either side of ", and ".
    "a discard cannot take the trick": lambda t: t.lacks(t.table[0].suit) and t.loses(t.card),
    "{n} players? follows? you": lambda t, n: t.followers == n,
    "nobody else holds a {suit}": lambda t, s: t.card.suit == s and not t.out(s),
    "{card} beats every {suit} still out": lambda t, c, s: t.beats(c) == len(t.out(s)) > 0,
    "{card} beats no {suit} still out": lambda t, c, s: t.out(s) and not t.beats(c),
    "{card} beats {n} of the {n} {suit}s still out": (
        lambda t, c, n, out, s: (t.beats(c), len(t.out(s))) == (n, out)
    ),
}
PATTERNS = {
    claim: re.compile(claim.format(**{slot: f"({regex})" for slot, (regex, _) in SLOTS.items()}))
    for claim in CLAIMS
}


def read(sentence):
    """The claims in a sentence, each with the values in its slots."""
    for claim, pattern in PATTERNS.items():
        if found := pattern.fullmatch(sentence):
            slots = zip(re.findall(r"{(\w+)}", claim), found.groups(), strict=True)
            return [(claim, [SLOTS[slot][1](text) for slot, text in slots])]
    first, joint, second = sentence.partition(", and ")
    assert joint, f"no check knows: {sentence}"
    return read(first) + read(second)


def test_every_sentence_is_true_and_every_kind_is_checked():
    rng, checked = Random(1), Counter()
    for number in range(120):
        make = lopsided_deal if number % 4 == 0 else random_deal
        deal = make(rng, 3 + number % 3, rng.choice(EVERY_RULES))
        while not deal.is_over:
            view = deal.view(deal.waiting_on[0])
            size = 3 if deal.is_passing else 1
            chosen, other = (tuple(rng.sample(view.legal, size)) for _ in range(2))
            sentence, truth = explain(view, chosen, other), Truth(deal, chosen)
            assert re.fullmatch(r"[A-Z][^.]+\.", sentence)
            for claim, values in read(sentence[:-1].lower()):
                assert CLAIMS[claim](truth, *values), sentence
                checked[claim] += 1
            move_at_random(deal, rng)
    assert set(checked) == set(CLAIMS)


def test_the_sentence_names_the_danger():
    deal = position(Random(1), "AD 4D", "9D", left=9, unplayed=POINT_CARDS, such=queen_is_out)
    sentence = explain(deal.view(*deal.waiting_on), tuple(cards("4D")))
    assert sentence == "The queen of spades is still out, and two players follow you."


def test_a_better_pass_is_explained_by_what_sets_it_apart():
    hand = cards("QS 7S 5S 4S 2S 9H 8H 5H 6D JC 9C 7C 2C")
    view = replace(random_deal(Random(1)).view(0), hand=tuple(hand), legal=tuple(hand))
    better, passed = tuple(cards("QS 9H 6D")), tuple(cards("QS JC 2C"))
    assert "queen" in explain(view, better)
    assert "no diamonds" in explain(view, better, passed)


def test_the_jack_is_no_prize_unless_the_rules_say_so():
    for jack in (True, False):
        deal = position(Random(1), "AD 4D", "JD", left=5, rules=Rules(jack=jack))
        assert ("jack" in explain(deal.view(*deal.waiting_on), tuple(cards("AD")))) == jack


def queen_is_out(deal):
    return QUEEN_OF_SPADES in deal.view(*deal.waiting_on).unseen
