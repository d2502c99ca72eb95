"""A run of deals, played to a target or for a fixed number."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from copy import copy
from random import Random, SystemRandom
from typing import Any

from cardtable.cards import Card
from cardtable.errors import BadInput, check_seed, saying_where
from cardtable.hearts.deal import Deal
from cardtable.hearts.illegal import OutOfTurn
from cardtable.hearts.pack import DEFAULT_PLAYERS, shuffled_hands
from cardtable.hearts.rules import Rules
from cardtable.hearts.scoring import ScoreLine, check_totals, score_line
from cardtable.hearts.view import View
from cardtable.runtime.seeds import derive_seed

Hands = Iterable[Iterable[Card]]


class Match:
    """A match never asks anyone for a move: it says whom it is `waiting_on`, and is told.

    A `seed` fixes every deal, and without one the system's generator shuffles. `hands` fix the
    first deal, and `later_hands` as many more as they have. `totals` are those that the seats start
    from. When a deal is over and the match is not, `next_deal` starts another.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        players: int = DEFAULT_PLAYERS,
        *,
        seed: int | None = None,
        hands: Hands | None = None,
        later_hands: Iterable[Hands] = (),
        totals: Iterable[int] = (),
    ) -> None:
        check_seed(seed)
        self.rules = rules or Rules()
        self.rules.check_table(players)
        self.players = players
        self.seed = seed
        self.starting_totals = tuple(totals) or (0,) * players
        check_totals(self.rules, players, self.starting_totals)
        self.deals: list[Deal] = []
        self._earlier_lines: tuple[ScoreLine, ...] = ()
        self.later_hands = tuple(tuple(map(tuple, each)) for each in later_hands)
        for number, each in enumerate(self.later_hands, start=2):
            with saying_where(f"deal {number}"):
                self._deal(each)  # Refuses now what would fail in the middle of the match.
        self.deals.append(self._deal(hands))

    @classmethod
    def from_deals(cls, deals: Sequence[Deal], **options: Any) -> Match:
        """The match that copies of `deals` make, ready to go on. `options` are as for any other."""
        if not deals:
            raise BadInput("a match needs a deal")
        first, *later = deals
        match = cls(first.rules, first.players, hands=first.dealt, **options)
        match.deals = [first.copy()]
        for number, deal in enumerate(later, start=2):
            with saying_where(f"deal {number}"):
                match._check_between_deals()
            match._go_on(deal.copy())
        return match

    @property
    def deal(self) -> Deal:
        """The deal in play, or the one just finished."""
        return self.deals[-1]

    @property
    def sheet(self) -> tuple[ScoreLine, ...]:
        """A line for each finished deal: what was really scored, and the totals after it."""
        return (*self._earlier_lines, self._line()) if self.deal.is_over else self._earlier_lines

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's total after the finished deals."""
        return self._line().totals if self.deal.is_over else self.totals_before(len(self.deals))

    @property
    def is_over(self) -> bool:
        """Whether the last deal has been played."""
        return self.deal.is_over and self.rules.ends_match(self.totals, len(self.deals))

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the lowest total, once the match is over."""
        totals = self.totals if self.is_over else ()
        return tuple(seat for seat, total in enumerate(totals) if total == min(totals))

    @property
    def waiting_on(self) -> tuple[int, ...]:
        """The seats that may move now: none between deals, and none at the end."""
        return self.deal.waiting_on

    def totals_before(self, number: int) -> tuple[int, ...]:
        """The totals as deal `number` began. Deals count from 1."""
        return self._earlier_lines[number - 2].totals if number > 1 else self.starting_totals

    def view(self, seat: int) -> View:
        """What `seat` may know. Its `totals` leave out the current deal, even when it is over."""
        number, deal = len(self.deals), self.deal
        seed = derive_seed(self.seed, "bot", number, seat, len(deal.plays), deal.is_passing) >> 32
        return deal.view(seat, totals=self.totals_before(number), deal_number=number, seed=seed)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Take the pass of `seat`. Passes may come in any order."""
        self.deal.pass_cards(seat, cards)

    def play(self, seat: int, card: Card) -> None:
        """Take a card from the seat whose turn it is."""
        self.deal.play(seat, card)

    def next_deal(self, hands: Hands | None = None) -> None:
        """Start the next deal, shuffled unless `hands` are given."""
        self._check_between_deals()
        self._go_on(self._deal(hands))

    def copy(self, deal: Deal | None = None) -> Match:
        """An independent match in the same position, or with `deal` in place of the current one."""
        match = copy(self)
        match.deals = [*self.deals[:-1], (deal or self.deal).copy()]  # No move changes the others.
        return match

    def _check_between_deals(self) -> None:
        if self.is_over:
            raise OutOfTurn("the match is over")
        if not self.deal.is_over:
            raise OutOfTurn("the deal is not over")

    def _go_on(self, deal: Deal) -> None:
        self._earlier_lines = self.sheet
        self.deals.append(deal)

    def _line(self) -> ScoreLine:
        number = len(self.deals)
        return score_line(self.rules, self.deal.taken, self.totals_before(number), number)

    def _deal(self, hands: Hands | None) -> Deal:
        played = len(self.deals)
        if hands is None and 0 < played <= len(self.later_hands):
            hands = self.later_hands[played - 1]
        if hands is None:
            seeded = self.seed is not None
            rng = Random(derive_seed(self.seed, "deal", played)) if seeded else SystemRandom()
            hands = shuffled_hands(self.players, rng, first=played)
        hands = list(hands)
        if len(hands) != self.players:
            raise BadInput(f"the deal has {len(hands)} hands for {self.players} players")
        return numbered_deal(hands, self.rules, played + 1)


def numbered_deal(hands: Sequence[Iterable[Card]], rules: Rules, number: int) -> Deal:
    """A deal of `hands` with the pass and the opener that deal `number` of a match has."""
    offsets = rules.pass_offsets(len(hands))
    return Deal(hands, rules, offsets[(number - 1) % len(offsets)], (number - 1) % len(hands))
