"""One deal of `SoloEnv`, under the referee or in kernels. A seed gives the same in either."""

from collections.abc import Mapping, Sequence

import numpy as np

from cardtable.bots.quick import QuickBot
from cardtable.cards import Card
from cardtable.engine.bits import CARDS, to_bits, to_mask
from cardtable.env.observations import Observer
from cardtable.env.views import Observation, observe
from cardtable.hearts import Match, Rules, View
from cardtable.hearts.match import Hands, numbered_deal
from cardtable.hearts.player import Player
from cardtable.seats.local import take_turn

SEAT = 0

_ROW = np.zeros(1, np.int64)


class RefereedEpisode:
    """The first deal of the match with this `seed`, with the pass and opener of deal `number`.

    Any `hands` take the place of its cards.
    """

    def __init__(
        self,
        rules: Rules,
        opponents: Mapping[int, Player],
        seed: int,
        number: int,
        hands: Hands | None,
    ) -> None:
        match = Match(rules, len(opponents) + 1, seed=seed, hands=hands)
        self._match = match.copy(numbered_deal(match.deal.dealt, rules, number))
        self._opponents = opponents
        self._picked: list[Card] = []
        self._await_turn()

    def legal(self) -> int:
        """The set of the cards that the learner may choose."""
        return to_mask(self._match.deal.legal(SEAT)) & ~to_mask(self._picked)

    def move(self, card: int) -> Sequence[int] | None:
        """Pass or play a legal card, and go on to the next turn. At the end, give the scores."""
        if not self._match.deal.is_passing:
            self._match.play(SEAT, CARDS[card])
        elif len(self._picked) + 1 < self._match.rules.pass_size:
            self._picked.append(CARDS[card])
        else:
            self._match.pass_cards(SEAT, [*self._picked, CARDS[card]])
            self._picked = []
        self._await_turn()
        return self._match.deal.scores

    def observe(self, observer: Observer) -> Observation:
        """What the learner is shown."""
        return observe(self.view(), self._picked, version=observer.version)

    def view(self) -> View:
        """What the learner knows."""
        return self._match.deal.view(SEAT)

    def _await_turn(self) -> None:
        while (waiting := self._match.waiting_on) and SEAT not in waiting:
            take_turn(self._match, waiting[0], self._opponents[waiting[0]])


class CompiledEpisode:
    """The same, against quick levels whose kernels are loaded."""

    def __init__(
        self, rules: Rules, levels: Mapping[int, type[QuickBot]], seed: int, number: int
    ) -> None:
        from cardtable.bots.tables import Tables  # It loads Numba.

        self._table, self._levels = Tables(rules, len(levels) + 1, [seed]), levels
        self._table.deal(_ROW, 1, [number])
        self._await_turn()

    def legal(self) -> int:
        return int(self._table.legals[0])

    def move(self, card: int) -> Sequence[int] | None:
        self._table.move(_ROW, np.array([card]))
        self._await_turn()
        return None if self.legal() else self._table.score(_ROW)[0].scores

    def observe(self, observer: Observer) -> Observation:
        if not self.legal():
            self._table.turns[0] = SEAT
        seen = observer.observe_all(self._table.states)[0]
        return Observation(seen, to_bits(self._table.legals)[0].view(np.int8))

    def view(self) -> View:
        return self._table.refereed(0).view(SEAT)

    def _await_turn(self) -> None:
        while self._table.legals[0] and self._table.turns[0] != SEAT:
            self._table.play(self._levels[self._table.turns[0]], _ROW)
