"""The first lesson: one arranged deal, in which a beginner passes, ducks, and shoots the moon.

The other seats follow a script, so no bot's choice matters. Nothing of it is stored.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.cards import Card, parse_cards
from cardtable.errors import BadInput
from cardtable.hearts import Match, Rules
from cardtable.table.rewind import try_move

LEARNER = 0

_HANDS = (
    "AS 4S QC JC KD 3D AH KH QH 9H 7H 5H 4H",
    "AC 8D 3S QS 2H AD KS 9D 9C 7D 6C 3C 2D",
    "2C TD 6S 5S 3H 8H JH JS JD 8C 5C 4D 2S",
    "KC 6D 9S 7S 6H TH QD TS TC 8S 7C 5D 4C",
)
"""After the pass. Each of the others plays the first card of its hand that the rules allow."""
_PASSES = ("QS KS AD", "JS JD JH", "KC QD TH", "AS AH KH")


class Step(NamedTuple):
    """What the learner is told before a move. Cards are named by their codes, in braces."""

    topic: str
    text: str
    cards: str = ""
    """Those that suit the lesson. With none, any will do."""
    objection: str = ""
    """Why another card does not."""


STEPS = (
    Step(
        "The pass",
        "Points are bad: a heart costs 1, and {QS} costs 13. First, pass three risky cards: "
        "{QS} {KS} {AD}.",
        _PASSES[LEARNER],
        "pass the three cards that glow",
    ),
    Step(
        "Follow suit",
        "Lark passed you three, too. Now everyone plays one card: a trick. "
        "A club was led, so you must play a club.",
        "QC JC",
    ),
    Step(
        "Follow suit",
        "The highest card of the suit led takes the trick, and any points in it. "
        "Stay under {TD}: play {3D}.",
        "3D",
        "the king would take the trick; play the 3",
    ),
    Step(
        "The queen",
        "You gave {QS} to Wren, who plays after you and would drop her under your ace. Play {4S}.",
        "4S",
        "the ace would catch the queen; play the 4",
    ),
    Step(
        "The queen",
        "That was close. But spades are led again, and you must follow suit with {AS}…",
        "AS",
    ),
    Step(
        "The moon",
        "Ouch: 13 points. But take every heart as well, and you shoot the moon: "
        "0 for you, 26 for the others. Lead {AH}.",
        "AH",
        "one heart lost would end the moon; lead the ace",
    ),
    Step(
        "The moon",
        "Four hearts are yours. Whoever takes a trick leads the next. Go on with {KH}.",
        "KH",
        "keep to your highest heart: the king",
    ),
    Step(
        "The moon",
        "Wren had no heart left, and so could play any card. Only {JH} is still out: "
        "catch it with {QH}.",
        "QH",
        "only the queen of hearts can catch the jack",
    ),
)
LAST_STEP = Step("The moon", "Nobody can beat any card of yours now. Play it out!")


class Lesson:
    """The deal after the learner's `moves`, each of them a pass or one card."""

    def __init__(self, moves: Sequence[Sequence[Card]] = ()) -> None:
        self._hands = [parse_cards(hand) for hand in _HANDS]
        passes = [parse_cards(cards) for cards in _PASSES]
        dealt = [
            (set(hand) - set(passes[seat - 1])) | set(passes[seat])
            for seat, hand in enumerate(self._hands)
        ]
        self.match = Match(Rules.preset("standard", deals=1), hands=dealt)
        self._steps = iter(STEPS)
        self.step = next(self._steps)
        for seat in range(LEARNER + 1, len(passes)):
            self.match.pass_cards(seat, passes[seat])
        for cards in moves:
            self.move(cards)

    @property
    def suggested(self) -> list[Card]:
        """The cards that the present step asks for."""
        return parse_cards(self.step.cards) if self.step.cards else []

    def move(self, cards: Sequence[Card]) -> None:
        """Make the learner's move and the replies. The referee objects before the lesson does."""
        try_move(self.match.deal, LEARNER, cards)
        if self.suggested and not set(cards) <= set(self.suggested):
            raise BadInput(self.step.objection)
        if self.match.deal.is_passing:
            self.match.pass_cards(LEARNER, cards)
        else:
            self.match.play(LEARNER, cards[0])
        self.step = next(self._steps, LAST_STEP)
        while (waiting := self.match.waiting_on) and (seat := waiting[0]) != LEARNER:
            self.match.play(seat, min(self.match.deal.legal(seat), key=self._hands[seat].index))
