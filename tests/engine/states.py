"""The engine's state of a referee's deal."""

from cardtable.engine.bits import NUMBERS, to_mask
from cardtable.engine.knowledge import move
from cardtable.engine.rules import begin
from cardtable.engine.state import empty_state


def state_of(deal):
    """`deal` as it stands, with every hand and every pass. Seats must have passed in order."""
    state = empty_state(deal.rules, deal.players, deal.pass_offset)
    state.hands[: deal.players] = map(to_mask, deal.dealt)
    begin(state, deal.opener)
    for cards in (*deal.passes, [card for _, card in deal.plays]):
        for card in cards:
            move(state, NUMBERS[card])
    return state
