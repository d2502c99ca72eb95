"""A person's own mistakes, set again as questions."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable.cards import Card
from cardtable.coach.decisions import Decision, view_in
from cardtable.hearts import Deal, View
from cardtable.hearts.replay import choices
from cardtable.store import Store
from cardtable.store.reviews import Drill
from cardtable.study.analyst import played_deal
from cardtable.table.rewind import try_move


class Question(NamedTuple):
    """The position in which a mistake was made, and the person's view of it."""

    position: Deal
    view: View

    def answered(self, cards: Sequence[Card]) -> Decision:
        """An answer, for the coach to judge: any that is no mistake is right. It must be legal."""
        try_move(self.position, self.view.seat, cards)
        return Decision(self.view, tuple(cards))


def question(store: Store, person: str, drill: Drill) -> Question:
    """What a drill asks."""
    match, seat = played_deal(store, person, drill.match_id, drill.number)
    position, _ = list(choices(match.deal, seat))[drill.decision]
    return Question(position, view_in(match, position, seat))
