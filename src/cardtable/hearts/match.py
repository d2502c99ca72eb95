"""A run of deals, played to a target or for a fixed number."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from random import Random, SystemRandom
from typing import Any, Self

from cardtable.cards import Card
from cardtable.errors import BadInput, check_seed, saying_where
from cardtable.hearts.deal import Deal
from cardtable.hearts.illegal import OutOfTurn
from cardtable.hearts.pack import DEFAULT_PLAYERS, shuffled_hands
from cardtable.hearts.rules import Rules, RulesLike, as_rules
from cardtable.hearts.scoring import ScoreLine, check_totals, score_line
from cardtable.hearts.view import View
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.seeds import derive_seed

Hands = Iterable[Iterable[Card]]


class MatchState:
    """Where a match stands: its latest deal, and the totals before it.

    It holds no earlier deal, so it costs the same however long the match has been.
    """

    def __init__(
        self,
        deal: Deal,
        deal_number: int = 1,
        earlier_totals: Iterable[int] = (),
        seed: int | None = None,
        later_hands: Iterable[Hands] = (),
    ) -> None:
        self.rules = deal.rules
        self.players = deal.players
        self.deal = deal
        """The deal in play, or the one just finished."""
        self.deal_number = deal_number
        self.earlier_totals = tuple(earlier_totals) or (0,) * deal.players
        self.seed = seed
        self.later_hands = tuple(tuple(map(tuple, each)) for each in later_hands)

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total after the finished deals."""
        return last_line(self).totals if self.deal.is_over else self.earlier_totals

    @property
    def is_over(self) -> bool:
        """Whether the last deal has been played."""
        return self.deal.is_over and self.rules.ends_match(self.totals, self.deal_number)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the match is over."""
        totals = self.totals if self.is_over else ()
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that may move now: none between deals, and none at the end."""
        return self.deal.waiting_on

    def view(self, seat: int) -> View:
        """What `seat` may know. Its `totals` leave out the current deal, even when it is over."""
        seat, number, deal = plain_int(seat), self.deal_number, self.deal
        seed = view_seed(self.seed, number, seat, len(deal.plays), deal.is_passing)
        return deal.view(seat, totals=self.earlier_totals, deal_number=number, seed=seed)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Take the pass of `seat`. Passes may come in any order."""
        self.deal.pass_cards(seat, cards)

    def play(self, seat: int, card: Card) -> None:
        """Take a card from the seat whose turn it is."""
        self.deal.play(seat, card)

    def next_deal(self, hands: Hands | None = None) -> None:
        """Start the next deal, shuffled unless `hands` are given."""
        self._check_between_deals()
        if hands is None and self.deal_number <= len(self.later_hands):
            hands = self.later_hands[self.deal_number - 1]
        self._go_on(_deal(self.rules, self.players, self.seed, self.deal_number + 1, hands))

    def copy(self, deal: Deal | None = None) -> Self:
        """An independent match in the same position, or with `deal` in place of the current one."""
        match = copy(self)
        match.deal = (deal or self.deal).copy()
        return match

    def _check_between_deals(self) -> None:
        if self.is_over:
            raise OutOfTurn("the match is over")
        if not self.deal.is_over:
            raise OutOfTurn("the deal is not over")

    def _go_on(self, deal: Deal) -> None:
        self.earlier_totals = self.totals
        self.deal, self.deal_number = deal, self.deal_number + 1


class Match(MatchState):
    """A match never asks anyone for a move: it says whom it is `waiting_on`, and is told.

    A `seed` fixes every deal, and without one the system's generator shuffles. `hands` fix the
    first deal, and `later_hands` as many more as they have. `totals` are those that the seats start
    from. When a deal is over and the match is not, `next_deal` starts another.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        players: int = DEFAULT_PLAYERS,
        *,
        seed: int | None = None,
        hands: Hands | None = None,
        later_hands: Iterable[Hands] = (),
        totals: Iterable[int] = (),
    ) -> None:
        rules, players, seed = as_rules(rules), plain_int(players), plain_int(seed)
        check_seed(seed)
        rules.check_table(players)
        self.starting_totals = tuple(map(plain_int, totals)) or (0,) * players
        check_totals(rules, players, self.starting_totals)
        first = _deal(rules, players, seed, 1, hands)
        super().__init__(first, 1, self.starting_totals, seed, later_hands)
        self.deals = [first]
        self._earlier_lines: tuple[ScoreLine, ...] = ()
        for number, each in enumerate(self.later_hands, start=2):
            with saying_where(f"deal {number}"):
                _deal(rules, players, seed, number, each)  # Refuses now what would fail later.

    @classmethod
    def from_deals(cls, deals: Sequence[Deal], **options: Any) -> Match:
        """The match that copies of `deals` make, ready to go on. `options` are as for any other."""
        if not deals:
            raise BadInput("a match needs a deal")
        first, *later = deals
        match = cls(first.rules, first.players, hands=first.dealt, **options).copy(first)
        for number, deal in enumerate(later, start=2):
            with saying_where(f"deal {number}"):
                match._check_between_deals()
            match._go_on(deal.copy())
        return match

    @property
    def sheet(self) -> tuple[ScoreLine, ...]:
        """A line for each finished deal: what was really scored, and the totals after it."""
        return (*self._earlier_lines, last_line(self)) if self.deal.is_over else self._earlier_lines

    def totals_before(self, number: int) -> tuple[int, ...]:
        """The totals as deal `number` began. Deals count from 1."""
        return self._earlier_lines[number - 2].totals if number > 1 else self.starting_totals

    def copy(self, deal: Deal | None = None) -> Self:
        """An independent match in the same position, or with `deal` in place of the current one."""
        match = super().copy(deal)
        match.deals = [*self.deals[:-1], match.deal]  # No move changes the others.
        return match

    def _go_on(self, deal: Deal) -> None:
        self._earlier_lines = self.sheet
        self.deals.append(deal)
        super()._go_on(deal)


def last_line(match: MatchState) -> ScoreLine:
    """The score sheet's line for the deal that has just finished."""
    return score_line(match.rules, match.deal.taken, match.earlier_totals, match.deal_number)


def states(deals: Iterable[Deal], totals: Iterable[int] = ()) -> Iterator[MatchState]:
    """A match that began with `totals`, as it stood at each of its `deals`."""
    for number, deal in enumerate(deals, start=1):
        yield (state := MatchState(deal, number, totals))
        totals = state.totals


def _deal(rules: Rules, players: int, seed: int | None, number: int, hands: Hands | None) -> Deal:
    hands = list(seeded_hands(players, seed, number) if hands is None else hands)
    if len(hands) != players:
        raise BadInput(f"the deal has {len(hands)} hands for {players} players")
    return numbered_deal(hands, rules, number)


def numbered_deal(hands: Sequence[Iterable[Card]], rules: Rules, number: int) -> Deal:
    """A deal of `hands` with the pass and the opener that deal `number` of a match has."""
    return Deal(hands, rules, *pass_and_opener(rules, len(hands), number))


def pass_and_opener(rules: Rules, players: int, number: int) -> tuple[int, int]:
    """The offset of the pass in deal `number`, and the seat after its dealer."""
    offsets = rules.pass_offsets(players)
    return offsets[(number - 1) % len(offsets)], (number - 1) % players


def seeded_hands(players: int, seed: int | None, number: int) -> list[list[Card]]:
    """The hands of deal `number`. Without a seed, the system's generator shuffles."""
    rng = SystemRandom() if seed is None else Random(derive_seed(seed, "deal", number - 1))
    return shuffled_hands(players, rng, first=number - 1)


def view_seed(seed: int | None, number: int, seat: int, plays: int, is_passing: bool) -> int:
    """The `seed` of a view, after so many `plays` of deal `number`."""
    return derive_seed(seed, "bot", number, seat, plays, is_passing) >> 32
