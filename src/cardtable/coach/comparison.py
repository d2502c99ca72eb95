"""Two choices side by side: what each does to the hand, and how they fare in the same deals."""

from collections.abc import Iterable
from dataclasses import dataclass

from cardtable.cards import Card, display_order, short_name, suit_name
from cardtable.coach.chances import chance
from cardtable.coach.decisions import Kind, kind_of
from cardtable.engine.bits import CARDS, SUITS, lowest, to_cards, to_mask
from cardtable.engine.knowledge import unseen
from cardtable.engine.state import State
from cardtable.hearts import View
from cardtable.runtime.text import listed
from cardtable.search.estimates import Analysis, Estimate, Figure

STANDARD_ERRORS = 2.5
"""A gap that is smaller than this may be the luck of the draw."""
LEAST_GAP = 0.25
"""Choices whose costs are closer than this, in points, are level however sure the search is."""
OFTEN, SURE = 0.25, 0.9  # chances


@dataclass(frozen=True)
class Comparison:
    """The `best` choice of an analysis, and an `other`. Sets of cards are the engine's."""

    analysis: Analysis
    best: Estimate
    other: Estimate

    @property
    def view(self) -> View:
        """The position."""
        return self.analysis.view

    @property
    def state(self) -> State:
        """The position, in the engine's terms."""
        return self.analysis.state

    @property
    def kind(self) -> Kind:
        """What kind of decision it is."""
        return kind_of(self.view)

    @property
    def verb(self) -> str:
        """What is done with the cards."""
        return "play" if self.kind == "follow" else self.kind

    @property
    def you(self) -> str:
        """Who takes the points."""
        return "you two" if self.view.rules.partners else "you"

    @property
    def shed(self) -> int:
        """The cards that only `best` gives up."""
        return to_mask(self.best.cards) & ~to_mask(self.other.cards)

    @property
    def kept(self) -> int:
        """The cards that only `best` keeps."""
        return to_mask(self.other.cards) & ~to_mask(self.best.cards)

    @property
    def left(self) -> int:
        """The hand that `best` leaves."""
        return self.state.hands[self.state.turn] & ~to_mask(self.best.cards)

    @property
    def out(self) -> int:
        """The cards in other hands."""
        return unseen(self.state, self.state.turn)

    @property
    def is_level(self) -> bool:
        """Whether the search cannot say that `other` is the worse."""
        return self.saving(self.analysis.cost) < LEAST_GAP

    @property
    def hinges_on_shed(self) -> bool:
        """Whether the point is to give up those cards. If a third choice from other suits does
        about as well, it is rather to keep the `kept` ones."""
        barred = self.kept | sum(each for each in SUITS if each & self.shed)
        gap = self.other.less(self.best, self.analysis.cost).value
        thirds = (each for each in self.analysis.ranking() if not each.tried & barred)
        return all(each.less(self.best, self.analysis.cost).value > gap / 3 for each in thirds)

    def saving(self, figure: Figure) -> float:
        """How much less of a figure `best` has. 0 if that may be luck, and below 0 for more."""
        gap = self.other.less(self.best, figure)
        return gap.value if abs(gap.value) > STANDARD_ERRORS * gap.error else 0.0

    def chances(self, figure: Figure) -> tuple[float, float]:
        """How often something happens after each."""
        return chance(self.best, figure), chance(self.other, figure)

    def means(self, figure: Figure) -> tuple[float, float]:
        """The mean of a figure after each."""
        return self.best.mean(figure), self.other.mean(figure)

    def wins_now(self, choice: Estimate) -> float:
        """How often a choice wins this trick. A pass never does."""
        return choice.chance(lambda outcomes: outcomes.wins_with(choice.tried))

    @property
    def tries_for_trick(self) -> bool:
        """Whether `best` wins this trick much more often than `other` does."""
        return self.wins_now(self.best) - self.wins_now(self.other) >= OFTEN

    @property
    def extra_points_now(self) -> float:
        """How much more often than `other` the best card wins this trick with a penalty in it."""
        best, other = (self.wins_points(each, each.tried) for each in (self.best, self.other))
        return best - other

    def wins_points(self, choice: Estimate, cards: int) -> float:
        """How often, after a choice, one of `cards` wins a trick that has a penalty in it."""
        return float((choice.outcomes.won_with(cards) & self.state.penalties != 0).mean())


def the(cards: int | Iterable[Card]) -> str:
    """Cards in a sentence: "the Q♠ and 10♥"."""
    in_order = sorted(to_cards(cards) if isinstance(cards, int) else cards, key=display_order)
    return f"the {listed(map(short_name, in_order))}"


def suit(cards: int) -> str:
    """The suit of some cards: "spades"."""
    return suit_name(CARDS[lowest(cards)].suit).lower()


def seats(view: View, side: int) -> str:
    """A side in a sentence. The browser puts the players' names in the place of these."""
    return listed(f"HAND {seat + 1}" for seat in view.rules.team(side))


def capital(sentence: str) -> str:
    """The words as the start of a sentence."""
    return sentence[0].upper() + sentence[1:]
