"""Choices that come up often, and that a wrong line of code gets wrong every time."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardtable.cards import Card, Suit
from cardtable.coach.decisions import Decision, kind_of
from cardtable.hearts import View
from cardtable.hearts.pack import QUEEN_OF_SPADES
from cardtable.hearts.trick import winning_play

FEWEST_CHANCES, SELDOM = 8, 0.3


class Count(NamedTuple):
    """Of its `chances` at a habit, how many a player `took`, and how many the `policy` would."""

    chances: int
    took: int
    policy: float

    @property
    def oddness(self) -> float:
        """How far it is from the policy's habit; or 0, where that is a matter of judgement."""
        if self.chances < FEWEST_CHANCES:
            return 0.0
        liked = self.policy / self.chances
        gap, exceptions = abs(self.took - self.policy) / self.chances, min(liked, 1 - liked)
        is_plain = exceptions <= SELDOM and gap > exceptions + SELDOM / 2
        return gap if is_plain or (not self.took and gap > SELDOM) else 0.0


class Habit(NamedTuple):
    """Choosing one of some `cards`. A chance at it is a view with those, and others, to choose."""

    words: str
    kind: str
    cards: Callable[[View], Iterable[Card]]

    def tally(self, decisions: Iterable[tuple[Decision, list[list[Card]]]]) -> Count:
        """Over decisions, each with the choices that the policy would make one of."""
        chances, took, policy = 0, 0, 0.0
        for (view, chosen), liked in decisions:
            cards = set(self.cards(view)) & set(view.legal) if kind_of(view) == self.kind else ()
            if 0 < len(cards) < len(view.legal):
                chances, took = chances + 1, took + any(card in cards for card in chosen)
                policy += sum(any(card in cards for card in it) for it in liked) / len(liked)
        return Count(chances, took, policy)


def _aces(view: View) -> list[Card]:
    return [card for card in view.legal if card.value == 1]


def _queen(view: View) -> list[Card]:
    return [QUEEN_OF_SPADES] if view.rules.points(QUEEN_OF_SPADES) > 0 else []


def _low_spades(view: View) -> list[Card]:
    return [card for card in view.legal if card.suit == Suit.SPADES and card < QUEEN_OF_SPADES]


def _losers(view: View) -> list[Card]:
    top = winning_play(view.trick).card
    return [card for card in view.legal if card < top]


def _has_points(view: View) -> bool:
    return sum(view.rules.points(card) for _, card in view.trick) > 0


def _queen_is(is_under: bool) -> Callable[[View], list[Card]]:
    return lambda view: _queen(view) if (QUEEN_OF_SPADES in _losers(view)) == is_under else []


def _lowest_loser(view: View) -> list[Card]:
    return [min(losers)] if len(losers := _losers(view)) > 1 else []


def _safe_winners(view: View) -> list[Card]:
    is_safe = len(view.trick) == view.players - 1 and not _has_points(view)
    return [max(set(view.legal) - {QUEEN_OF_SPADES})] if is_safe else []


HABITS = (
    Habit("Passes an ace", "pass", _aces),
    Habit("Passes the Q♠", "pass", _queen),
    Habit("Passes a spade below the queen", "pass", _low_spades),
    Habit("Leads an ace", "lead", _aces),
    Habit("Leads the Q♠", "lead", _queen),
    Habit("Drops the Q♠ under the K♠ or A♠", "follow", _queen_is(True)),
    Habit("Plays the Q♠ where she is winning the trick", "follow", _queen_is(False)),
    Habit("Ducks a trick with points in it", "follow", lambda it: _losers(it) * _has_points(it)),
    Habit("Ducks with its lowest card, where a higher would do", "follow", _lowest_loser),
    Habit("Plays high when last to a trick with no points", "follow", _safe_winners),
    Habit("Discards the Q♠", "discard", _queen),
    Habit("Discards an ace", "discard", _aces),
)
