"""Five maxims that overrule the networks, because people judge a bot by its worst card.

Self-play seldom meets a close decision in these positions, so its estimates are least sure there.
Late in a match only its own two hold, for taking the queen can then be the way to win.
"""

from copy import deepcopy

from cardtable.engine.bits import HEARTS, HIGH_SPADES, POINT_CARDS, QUEEN, count, to_numbers
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import legal, penalty, play
from cardtable.engine.stakes import behind, standing, urgency
from cardtable.engine.state import State
from cardtable.hearts.rules import MOON_POINTS


def sound_cards(state: State) -> int:
    """The legal cards that no maxim speaks against. There is always one."""
    cards = legal(state)
    is_last = count(state.table) == state.players - 1
    if urgency(state):
        return _for_the_match(state, cards) if is_last else cards
    if not cards & state.led:
        return cards
    takers, winners = _takers(state), cards & -state.top
    if len(takers) > 1:
        if cards & QUEEN and state.top & HIGH_SPADES:
            return QUEEN  # Drop the queen when a higher spade is winning.
        if is_last:
            takes_queen = winners if state.table & QUEEN else winners & QUEEN
            return cards & ~takes_queen or cards  # Do not take the queen by choice.
    elif is_last and takers == [state.winner] and _is_last_chance(state):
        return winners or cards  # Stop a moon while it can be stopped.
    return cards


def _for_the_match(state: State, cards: int) -> int:
    """Of the last cards to a trick, those that are sound late in a match."""
    cards = cards & ~_match_losers(state) or cards
    is_discard = not state.hands[state.turn] & state.led
    if is_discard and cards & QUEEN and len(_takers(state)) > 1 and behind(state, state.winner) < 0:
        return QUEEN  # Give the queen to the leader.
    return cards


def _takers(state: State) -> list[int]:
    return [seat for seat, taken in enumerate(state.taken) if taken & POINT_CARDS]


def _is_last_chance(state: State) -> bool:
    """Whether the queen is taken, and after this trick of hearts all those out beat ours."""
    out = unseen(state, state.turn) & HEARTS
    is_outranked = out == 0 or state.hands[state.turn] & HEARTS < out & -out
    return bool(state.taken[state.winner] & QUEEN) and state.led == HEARTS and is_outranked


def _match_losers(state: State) -> int:
    """Do not end the match while behind: the last cards to this trick that would do so."""
    losers = 0
    if state.target and max(state.totals) + MOON_POINTS >= state.target:
        for card in to_numbers(legal(state)):
            play(after := deepcopy(state), card)
            standings = [standing(after, seat) for seat in range(state.players)]
            left = penalty(~after.gone)
            is_behind = standings[state.turn] - min(standings) > left / 2
            if is_behind and max(standings) >= state.target and len(_takers(after)) > 1:
                losers |= 1 << card
    return losers
