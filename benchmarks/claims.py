"""Checks each sentence of the coach, from its text: by the cards, and by a longer, fresh search.

A sentence is false if a fact in it is wrong, if the fresh search clearly reverses what it compares,
if a chance is off by more than `CHANCE_SLACK`, or if no kind here can read it.
"""

import re
from dataclasses import replace

import numpy as np

from cardtable.cards import Suit, parse_cards
from cardtable.coach.chances import MOON, MOON_AGAINST, POINTS, QUEEN, THROWN, WIN
from cardtable.coach.comparison import Comparison
from cardtable.engine.bits import to_bits, to_mask
from cardtable.hearts.trick import winning_play
from cardtable.model.points import unit
from cardtable.search.estimates import Analysis

DEALS = 384
CHANCE_SLACK = 0.2  # about four standard errors of a hint's
POINTS_SLACK = 2.5  # classic points, likewise

_CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
_PARTS = {
    "CARDS": rf"[Tt]he ({_CARD}(?:(?:, | and ){_CARD})*)",
    "SUIT": r"(spades|hearts|diamonds|clubs)",
    "CHANCE": r"(?:about )?(\d+%)",
    "NUMBER": r"(-?\d+(?:\.\d)?)",
    "SEATS": r"(HAND \d(?: and HAND \d)?|an opponent)",
    "YOU": r"you(?: two)?",
    "VERB": r"(?:[Pp]ass|[Ll]ead|[Pp]lay|[Dd]iscard)",
}


class Case:
    """The position of an explanation, and its two choices in fresh deals."""

    def __init__(self, pair, deals=DEALS):
        self.view = view = pair.view
        fresh = Analysis(replace(view, seed=77))
        self.pair = Comparison(fresh, *fresh.compare([pair.best.cards, pair.other.cards], deals))
        self.best, self.other, self.unit = self.pair.best, self.pair.other, unit(fresh.state)
        self.shed = set(pair.best.cards) - set(pair.other.cards)
        self.kept = set(pair.other.cards) - set(pair.best.cards)
        self.left = set(view.hand) - set(pair.best.cards)
        self.top = winning_play(view.trick) if view.trick else None
        self.errors = []
        """Of each stated chance, against the fresh one."""

    def near(self, stated, true):
        self.errors.append(abs(stated - true))
        return abs(stated - true) <= CHANCE_SLACK

    def not_more(self, figure, sign=1):
        """Whether the best choice does not clearly have more of a figure; with -1, less."""
        return sign * self.pair.saving(figure) >= 0

    def chances(self, figure, best, other):
        is_near = all(map(self.near, (best, other), self.pair.chances(figure)))
        return is_near and best != other and self.not_more(figure, np.sign(other - best))

    def means(self, figure, best, other):
        gaps = np.abs(np.subtract((best, other), self.pair.means(figure)))
        return gaps.max() <= POINTS_SLACK * self.unit and self.not_more(
            figure, np.sign(other - best)
        )

    def wins(self, choice):
        return self.pair.wins_now(choice)

    def wins_points(self, choice, cards):
        return self.pair.wins_points(choice, to_mask(cards))

    def costs_more_if_kept(self, cards):
        return self.not_more(lambda it: it.cost_of(self.pair.state, it.won_with(to_mask(cards))))

    def are_penalties(self, cards):
        return all(self.view.rules.points(card) > 0 for card in cards)

    def has_points_on_table(self):
        return any(self.view.rules.points(card) > 0 for _, card in self.view.trick)

    def above(self, card):
        return {it for it in self.out(card.suit) if it.rank > card.rank}

    def out(self, suit):
        return of_suit(self.view.unseen, suit)

    def guards(self, cards):
        return {it for it in of_suit(cards, self.queen.suit) if it.rank < self.queen.rank}

    def high(self, cards):
        return of_suit(cards, self.queen.suit) - self.guards(cards)

    @property
    def queen(self):
        return max(self.view.rules.penalty_cards, key=self.view.rules.points)

    def takes_queen(self, outcomes):
        return outcomes.takes(to_mask([self.queen]))

    def may_shoot(self, seats):
        """Whether these seats have all the points so far, and most of the opponents' moons."""
        others = set(range(self.view.players)) - set(seats or range(self.view.players))
        shots = [
            it.outcomes.shooter[it.outcomes.moon_against > 0] for it in (self.best, self.other)
        ]
        share = np.isin(np.concatenate(shots), seats or range(self.view.players)).mean()
        return share > 0.5 and not any(self.view.points[seat] > 0 for seat in others)

    def has_shown_out(self, seat, suit):
        tricks = (trick for trick in self.view.tricks if trick[0].card.suit == suit)
        shown = any(by == seat and card.suit != suit for trick in tricks for by, card in trick)
        return shown or suit == Suit.HEARTS  # A lead can show that a hand has nothing else.


def of_suit(cards, suit):
    return {card for card in cards if card.suit == suit}


def one(cards):
    (card,) = cards
    return card


def _discards(outcomes):
    return to_bits(outcomes.discards).sum(-1).astype(float)


def _is_clean(outcomes):
    return (outcomes.taken == 0) * (1 - outcomes.moon_against)


def _contrast(result, instead="CHANCE"):
    return f"VERB CARDS and {result}; VERB CARDS and it is {instead}"


def _chances_of(event, figure):
    def check(c, shed, best, kept, other):
        return (shed, kept) == (c.shed, c.kept) and c.chances(figure, best, other)

    return {_contrast(f"{event} CHANCE of the time"): check}


def _small_cards(c, _, best, __, other):
    state = c.pair.state
    small = [
        card for card in c.view.rules.penalty_cards if 8 * c.view.rules.points(card) < state.stake
    ]
    return c.means(lambda it: it.cost_of(state, to_mask(small)), best, other)


def _needs(c, chance, others, number, top):
    out = {card for card in c.view.unseen if c.are_penalties([card])}
    hearts = of_suit(out, Suit.HEARTS)
    if not (number or top) and others and hearts == others:
        others, top = None, others
    is_listed = out - hearts == (others or set()) and len(hearts) == (number or len(top or ()))
    return _is_moon_on(c, chance) and is_listed and (not hearts or top == {max(hearts)})


def _is_moon_on(c, chance):
    true = c.pair.chances(MOON)[0]
    return true > 0.1 if chance is None else c.near(chance, true)


def _is_warning(c, seats, chance):
    return c.may_shoot(seats) and c.near(chance, c.pair.chances(MOON_AGAINST)[0])


def _if_kept(c, *cards_and_chances):
    given = [each for each in cards_and_chances if each is not None]
    pairs = zip(given[::2], given[1::2], strict=True)
    return all(it <= c.shed and c.near(p, c.wins_points(c.other, it)) for it, p in pairs)


def _is_plan(c, text):
    voids = re.search(r"void in ([a-z, ]*(?:spades|hearts|diamonds|clubs))", text)
    emptied = re.findall(_PARTS["SUIT"], voids[1]) if voids else []
    rid, kept = (re.search(f"{it} {_PARTS['CARDS']}", text) for it in ("rid of", "keep"))
    return (
        not any(of_suit(c.left, _read(suit)) for suit in emptied)
        and (not rid or _read(rid[1]) <= set(c.best.cards))
        and (not kept or _read(kept[1]) <= c.left)
    )


def _leaves(c, cards, text):
    counts = re.findall(r"(\d+) (spade|heart|diamond|club)", text)
    return all(len(of_suit(c.left, _read(f"{suit}s"))) == int(number) for number, suit in counts)


def _are_equals(c, cards):
    live = {*c.view.unseen, *([c.top.card] if c.top else [])}
    between = [it for it in of_suit(live, min(cards).suit) if min(cards) < it < max(cards)]
    return not between and len({(it.suit, c.view.rules.points(it)) for it in cards}) == 1


def _is_close(c, cards):
    fresh = Analysis(replace(c.view, seed=78))
    best, other = fresh.compare([c.best.cards, cards], len(c.best.deals))
    return other.less(best, fresh.cost).value < 1.5 * c.unit


def _ducks(c, low, high, verb):
    is_likely = c.wins(c.other) > (0.75 if verb == "would" else 0)
    return one(low) < one(high) and is_likely and c.wins(c.other) >= c.wins(c.best)


def _exits(c, cards):
    outcomes = c.best.outcomes
    return (
        cards <= c.left and (outcomes.leads & to_mask(cards) & ~outcomes.winners != 0).mean() > 0.1
    )


_GO = "Go for the moon(?:, which YOU shoot CHANCE of the time)?: "
_BEWARE = "Beware of a moon by SEATS, which comes CHANCE of the time: "
_DUCK = "Duck with CARDS: CARDS (would|could) win this trick"
_WANTED = "(?:CARDS(?: and )?)?(?:NUMBER hearts, up to )?(?:CARDS)?"
_SAFER = "CARDS is safer with you: NUMBER low SUIT guard her"
_ANOTHER = "(?:(?:,| and) CARDS CHANCE)?"

KINDS = {
    # Figures.
    **_chances_of("YOU take the queen", QUEEN),
    **_chances_of("YOU shoot the moon", MOON),
    **_chances_of("an opponent shoots the moon", MOON_AGAINST),
    **_chances_of("YOU win the match", WIN),
    **_chances_of("this deal loses YOU the match", THROWN),
    **_chances_of("YOU earn the bonus for taking no trick", _is_clean),
    _contrast("YOU take CARDS CHANCE of the time"): lambda c, _, card, best, __, other: c.chances(
        lambda it: it.takes(to_mask(card)), best, other
    ),
    _contrast("YOU take NUMBER [a-z ]+ on average", "NUMBER"): _small_cards,
    _contrast("YOU can expect NUMBER points", "NUMBER"): lambda c, _, best, __, other: c.means(
        POINTS, best, other
    ),
    "That is worth taking NUMBER more points": lambda c, more: (
        c.not_more(POINTS, -1)
        and abs(more + c.other.less(c.best, POINTS).value) <= POINTS_SLACK * c.unit
    ),
    # Little to choose.
    "CARDS is your only legal card": lambda c, card: card == set(c.view.legal),
    "CARDS are equals: no card that is still out can tell them apart": _are_equals,
    "CARDS is about as good": _is_close,
    r"The coach finds no clear gap between \w+ CARDS and CARDS": lambda c, *both: (
        both == (c.shed, c.kept)
    ),
    "All the points have been taken, so any card will do": lambda c: (
        not any(
            map(
                c.view.rules.points, [*c.view.hand, *c.view.unseen, *(it for _, it in c.view.trick)]
            )
        )
    ),
    # Moons.
    _GO + "lose no trick that has a point in it": _is_moon_on,
    _GO + "from other hands you must win " + _WANTED: _needs,
    "Beware of a moon by SEATS": lambda c, seats: (
        c.may_shoot(seats) and max(c.pair.chances(MOON_AGAINST)) > 0.1
    ),
    _BEWARE + "to stop it, try to win a point with CARDS": lambda c, seats, chance, card: (
        _is_warning(c, seats, chance) and c.wins_points(c.best, card) > 0
    ),
    _BEWARE + "to stop it, give a point to anybody else who wins a trick": lambda c, *said: (
        _is_warning(c, *said) and any(c.are_penalties([card]) for card in c.left)
    ),
    _BEWARE + "you hold nothing that is likely to stop it": lambda c, *said: (
        _is_warning(c, *said) and c.wins_points(c.best, c.view.hand) < 0.3
    ),
    "For a moon you need this trick, and CARDS is likelier to win it": lambda c, _: (
        c.wins(c.best) > c.wins(c.other) and c.not_more(MOON, -1)
    ),
    "Keep CARDS: a moon needs every point": lambda c, it: it <= c.left and c.are_penalties(it),
    "For a moon, be rid of CARDS and keep CARDS to win with": lambda c, *both: (
        both == (c.shed, c.kept) and c.not_more(MOON, -1)
    ),
    "Spend CARDS first, and keep your way to a moon open": lambda c, _: c.not_more(MOON, -1),
    "Without CARDS, YOU shoot the moon CHANCE of the time(?:; keep them and it is CHANCE)?": (
        lambda c, _, best, other: (
            _is_moon_on(c, best) if other is None else c.chances(MOON, best, other)
        )
    ),
    "Keep CARDS as a stopper, to win a point that a moon needs": lambda c, it: (
        it <= c.left and c.wins_points(c.best, it) > 0.03
    ),
    "Keep CARDS as a stopper: nobody can shoot the moon without it": lambda c, it: (
        it <= c.left and c.are_penalties(it)
    ),
    "Keep CARDS, so that your stopper above it is not forced out": lambda c, it: (
        max(of_suit(c.left, one(it).suit)) > one(it) and c.not_more(MOON_AGAINST)
    ),
    "Try to win a point with CARDS: then no opponent can shoot the moon": lambda c, _: (
        c.pair.wins_points(c.best, c.best.tried) > c.pair.wins_points(c.other, c.other.tried)
    ),
    "Give CARDS to SEATS: with points in two hands, there is no moon": lambda c, it, seats: (
        c.are_penalties(it) and c.top.seat in seats and c.view.points[c.top.seat] <= 0
    ),
    "Try for the lead with CARDS, to break up a moon from there": lambda c, _: (
        c.wins(c.best) > c.wins(c.other)
    ),
    # The match, and the jack.
    "Keep the match alive: CARDS is likelier to end it with you behind": lambda c, it: (
        it == c.kept and c.not_more(THROWN)
    ),
    "Try to end the match in this deal, while you can win it": lambda c: (
        c.not_more(lambda it: it.ends, -1) and c.not_more(WIN, -1)
    ),
    "Aim the points at SEATS: no other rival has a lower total": lambda c, seats: all(
        c.view.totals[seats[0]] <= total or seat in c.view.rules.team(c.view.seat)
        for seat, total in enumerate(c.view.totals)
    ),
    "Play to the score: here it matters who takes the points, and not just how many": lambda c: (
        c.not_more(WIN, -1)
    ),
    "Hold on to CARDS, for a trick that you can win": lambda c, jack: jack <= c.left,
    "Try for this trick with CARDS: it is your way to CARDS": lambda c, _, jack: (
        c.wins(c.best) > c.wins(c.other) and c.not_more(lambda it: it.takes(to_mask(jack)), -1)
    ),
    "Keep CARDS: you need that suit to win CARDS": lambda c, it, jack: (
        it <= of_suit(c.left, one(jack).suit)
    ),
    "Play for CARDS, which takes points off your score": lambda c, jack: (
        c.view.rules.points(one(jack)) < 0
    ),
    # The queen.
    "You take CARDS with this trick": lambda c, it: it == {c.queen} and c.wins(c.best) > 0.8,
    "Take CARDS now: you will probably take her anyway, and more with her": lambda c, _: (
        c.wins(c.best) > 0.8 and c.pair.chances(c.takes_queen)[1] > 0.5 and c.not_more(POINTS)
    ),
    "Take CARDS now: she costs you less than what follows if you wait": lambda c, _: (
        c.wins(c.best) > 0.8 and c.not_more(c.pair.analysis.cost)
    ),
    "Drop CARDS under CARDS, where she cannot win the trick": lambda c, _, top: (
        top == {c.top.card} and c.wins(c.best) == 0
    ),
    "Be rid of CARDS while you can, before she wins a trick for you": lambda c, it: (
        it == {c.queen} <= c.shed and c.wins(c.best) == 0
    ),
    "Risk CARDS now, while CARDS can still take her": lambda c, _, it: it <= c.above(c.queen),
    "Be rid of CARDS now: kept, it is likelier to catch CARDS": lambda c, it, queen: (
        it <= c.high(c.shed) and queen <= set(c.view.unseen) and c.not_more(c.takes_queen)
    ),
    "Keep CARDS with NUMBER guards? and YOU take the queen CHANCE of the time, not CHANCE": (
        lambda c, it, guards, other, best: (
            it <= c.high(c.shed)
            and guards == len(c.guards(c.view.hand))
            and c.chances(c.takes_queen, best, other)
        )
    ),
    _SAFER + "(?:, and YOU take her CHANCE of the time)?": (
        lambda c, it, guards, _, chance: (
            it <= c.left
            and guards == len(c.guards(c.left))
            and (chance is None or c.near(chance, c.pair.chances(c.takes_queen)[0]))
        )
    ),
    "Keep CARDS to guard CARDS: you need something low to play when SUIT are led": (
        lambda c, low, high, suit: (
            low <= c.guards(c.left) and high == c.high(c.left) and c.out(suit)
        )
    ),
    "Keep CARDS: you will need guards if you are passed high SUIT": lambda c, low, suit: (
        low <= c.guards(c.left) and c.high(c.out(suit))
    ),
    "Smoke out CARDS: lead SUIT, since none of yours can catch her": lambda c, queen, suit: (
        queen <= c.out(suit) and not c.high(c.view.hand) and one(c.shed).suit == suit
    ),
    # Tricks.
    "Do not lead CARDS: nothing that is out can beat it": lambda c, it: not c.above(one(it)),
    "Do not lead CARDS: SEATS has no SUIT, and can discard points on it": lambda c, _, who, suit: (
        c.has_shown_out(*who, suit) and any(c.are_penalties([it]) for it in c.view.unseen)
    ),
    "Lead safely: CARDS is less likely than CARDS to win points": lambda c, *_: (
        c.pair.wins_points(c.best, c.best.tried)
        <= c.pair.wins_points(c.other, c.other.tried) + 0.02
    ),
    "Duck high: CARDS loses this trick too, and saves CARDS": lambda c, high, low: (
        one(low) < one(high) < c.top.card
    ),
    _DUCK + ", and be yours": lambda c, *said: _ducks(c, *said) and c.kept == {c.queen},
    _DUCK + ", and the points in it": lambda c, *said: (
        _ducks(c, *said) and (c.has_points_on_table() or c.are_penalties(c.kept))
    ),
    _DUCK + " and leave you on lead": _ducks,
    "Duck with CARDS: points may yet fall on this trick, and CARDS (would|could) win it": (
        lambda c, *said: _ducks(c, *said) and len(c.view.trick) < c.view.players - 1
    ),
    "Make a void in SUIT, so that you can discard when they are led": lambda c, suit: (
        not of_suit(c.left, suit) and c.out(suit) and len(c.left) > 1 and c.not_more(_discards, -1)
    ),
    "Work towards a void in SUIT: this leaves you only one": lambda c, suit: (
        len(of_suit(c.left, suit)) == 1 and c.out(suit) and c.not_more(_discards, -1)
    ),
    "Without CARDS, you get NUMBER discards on average while points are out, not NUMBER": (
        lambda c, _, best, other: c.means(
            lambda it: c.unit * _discards(it), c.unit * best, c.unit * other
        )
    ),
    "Spend CARDS now: you are last, and the trick has no points": lambda c, it: (
        len(c.view.trick) == c.view.players - 1
        and not (c.has_points_on_table() or c.are_penalties(it))
    ),
    "Spend CARDS now, on a trick that is unlikely to bring you points": lambda c, _: (
        c.pair.wins_points(c.best, c.best.tried) < 0.45
    ),
    "Spend CARDS now: if you keep it, it wins a costlier trick later": Case.costs_more_if_kept,
    "Keep CARDS as an exit card: lead it later, to get off lead": _exits,
    "Be rid of CARDS, which could win points later and leave you on lead": lambda c, it: (
        it == c.shed and c.wins_points(c.other, it) > 0 and c.costs_more_if_kept(it)
    ),
    "Save CARDS for ducking: most of the SUIT that are out can beat it": lambda c, it, suit: (
        it <= c.left and 2 * len(c.above(one(it))) > len(c.out(suit))
    ),
    # Passes.
    "The plan is to (.+)": _is_plan,
    "If kept, CARDS wins you points CHANCE of the time" + 4 * _ANOTHER: _if_kept,
    "Passing CARDS leaves you (.+)": _leaves,
}
_PATTERNS = {
    kind: re.compile(re.sub("|".join(_PARTS), lambda part: _PARTS[part[0]], kind)) for kind in KINDS
}


def _read(text):
    """What a group of a pattern stands for."""
    if text is None or re.fullmatch(r"-?[\d.]+%?", text):
        return text and float(text.rstrip("%")) / (100 if "%" in text else 1)
    if re.fullmatch(_PARTS["SEATS"], text):
        return [int(number) - 1 for number in re.findall(r"\d", text)]
    if re.fullmatch(_PARTS["SUIT"], text):
        return Suit[text.upper()]
    is_cards = re.fullmatch(_PARTS["CARDS"], f"the {text}")
    return set(parse_cards(" ".join(re.findall(_CARD, text)))) if is_cards else text


def check(text, case):
    """Each sentence of an explanation, with its kind, or `None`, and whether it is true."""
    for sentence in re.split(r"\.(?: |$)", text)[:-1]:
        readings = ((kind, pattern.fullmatch(sentence)) for kind, pattern in _PATTERNS.items())
        kind, read = next((each for each in readings if each[1]), (None, None))
        yield sentence, kind, bool(kind and KINDS[kind](case, *map(_read, read.groups())))
