"""Advice on the decision at hand."""

from dataclasses import dataclass

from cardtable.cards import Card
from cardtable.coach.estimates import estimate
from cardtable.coach.reasons import explain
from cardtable.errors import BadInput
from cardtable.hearts import View

HINT_SAMPLES = 400


@dataclass(frozen=True)
class Option:
    """A card to play or three to pass, and the points that the deal is then expected to cost."""

    cards: tuple[Card, ...]
    points: float


@dataclass(frozen=True)
class Hint:
    """The options, best first, and one true sentence that bears on the best."""

    options: tuple[Option, ...]
    reason: str

    @property
    def cards(self) -> tuple[Card, ...]:
        """The best choice."""
        return self.options[0].cards


def hint(view: View) -> Hint:
    """What the coach would do in this seat. The same view always gets the same hint."""
    if view.ask is None:
        raise BadInput("there is nothing to hint at: it is not your turn")
    options = tuple(Option(each.cards, each.points) for each in estimate(view, HINT_SAMPLES))
    return Hint(options, explain(view, options[0].cards))
