"""A run of deals, played to a target or for a fixed number."""

from collections.abc import Iterable
from random import Random, SystemRandom

from cardtable.cards import Card
from cardtable.errors import BadInput, check_seed
from cardtable.hearts.deal import Deal
from cardtable.hearts.illegal import OutOfTurn
from cardtable.hearts.pack import shuffled_hands
from cardtable.hearts.rules import Rules
from cardtable.hearts.view import View
from cardtable.runtime.seeds import derive_seed

Hands = Iterable[Iterable[Card]]


class Match:
    """A match never asks anyone for a move: it says whom it is `waiting_on`, and is told.

    A `seed` fixes every deal, and without one the system's generator shuffles. `hands` fix the
    first deal. When a deal is over and the match is not, `next_deal` starts another.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        players: int = 4,
        *,
        seed: int | None = None,
        hands: Hands | None = None,
    ) -> None:
        check_seed(seed)
        self.rules = rules or Rules()
        self.players = players
        self.seed = seed
        self.deals: list[Deal] = []
        self._pass_offsets = self.rules.pass_offsets(players)
        self._earlier_totals: tuple[int, ...] = (0,) * players
        self.deals.append(self._deal(hands))

    @property
    def deal(self) -> Deal:
        """The deal in play, or the one just finished."""
        return self.deals[-1]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's score over the finished deals."""
        if (scores := self.deal.scores) is None:
            return self._earlier_totals
        return tuple(map(sum, zip(self._earlier_totals, scores, strict=True)))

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

    def view(self, seat: int) -> View:
        """What `seat` may know. Its `totals` leave out the current deal, even when it is over."""
        number, deal = len(self.deals), self.deal
        seed = derive_seed(self.seed, "bot", number, seat, len(deal.plays), deal.is_passing) >> 32
        return deal.view(seat, totals=self._earlier_totals, deal_number=number, seed=seed)

    def pass_cards(self, seat: int, cards: Iterable[Card]) -> None:
        """Take the pass of `seat`. Passes may come in any order."""
        self.deal.pass_cards(seat, cards)

    def play(self, seat: int, card: Card) -> None:
        """Take a card from the seat whose turn it is."""
        self.deal.play(seat, card)

    def next_deal(self, hands: Hands | None = None) -> None:
        """Start the next deal, shuffled unless `hands` are given."""
        if self.is_over:
            raise OutOfTurn("the match is over")
        if not self.deal.is_over:
            raise OutOfTurn("the deal is not over")
        deal = self._deal(hands)
        self._earlier_totals = self.totals
        self.deals.append(deal)

    def _deal(self, hands: Hands | None) -> Deal:
        played = len(self.deals)
        if hands is None:
            seeded = self.seed is not None
            rng = Random(derive_seed(self.seed, "deal", played)) if seeded else SystemRandom()
            hands = shuffled_hands(self.players, rng, first=played)
        hands = list(hands)
        if len(hands) != self.players:
            raise BadInput(f"the deal has {len(hands)} hands for {self.players} players")
        return Deal(hands, self.rules, self._pass_offsets[played % len(self._pass_offsets)])
