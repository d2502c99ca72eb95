"""A person's own mistakes, set again as questions."""

from collections.abc import Sequence

from cardtable.cards import Card
from cardtable.coach.decisions import Decision, decisions
from cardtable.hearts import View
from cardtable.hearts.replay import choices
from cardtable.store.reviews import Drill
from cardtable.table.rewind import try_move


def question(drill: Drill, person: str) -> View:
    """The position in which the mistake was made, as the person saw it."""
    match, seat = drill.saved.match, drill.saved.seat_of(person)
    assert seat is not None
    asked = decisions(match.deals, seat, drill.number, match.starting_totals)
    return list(asked)[drill.decision].view


def answered(drill: Drill, person: str, cards: Sequence[Card]) -> Decision:
    """An answer, for the coach to judge: any that is no mistake is right. It must be legal."""
    view = question(drill, person)
    turns = list(choices(drill.saved.match.deals[drill.number - 1], view.seat))
    try_move(turns[drill.decision].before, view.seat, cards)
    return Decision(view, tuple(cards))
