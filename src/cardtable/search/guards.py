"""Five guards that overrule the networks, because people judge a bot by its worst card.

Self-play seldom meets a close decision in these positions, so its estimates are least sure there.
Late in a match only its own two hold, for taking the queen can then be the way to win.
"""

from copy import deepcopy

from cardtable.engine.bits import HEARTS, count, to_numbers
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import legal, play
from cardtable.engine.scoring import sides, value
from cardtable.engine.state import State
from cardtable.model.features.position import partner_is_winning
from cardtable.model.match import behind, standing, urgency
from cardtable.model.points import can_shoot, catchers


def sound_cards(state: State) -> int:
    """The legal cards that no guard speaks against. There is always one."""
    cards, queen = legal(state), state.queen
    is_last = count(state.table) == state.players - 1
    if urgency(state):
        return _for_the_match(state, cards) if is_last else cards
    if not cards & state.led or partner_is_winning(state):
        return cards
    winners = cards & -state.top
    if _is_moon_off(state):
        if cards & queen and state.top & catchers(state):
            return queen  # Drop the queen when a higher card is winning.
        if is_last:
            takes_queen = winners if state.table & queen else winners & queen
            return cards & ~takes_queen or cards  # Do not take the queen by choice.
    elif is_last and can_shoot(state, state.winner) and _is_last_chance(state):
        return winners or cards  # Stop a moon while it can be stopped.
    return cards


def _for_the_match(state: State, cards: int) -> int:
    """Of the last cards to a trick, those that are sound late in a match."""
    cards = cards & ~_match_losers(state) or cards
    is_discard = not state.hands[state.turn] & state.led
    is_leader = behind(state, state.winner) < 0 and not partner_is_winning(state)
    if is_discard and cards & state.queen and _is_moon_off(state) and is_leader:
        return state.queen  # Give the queen to the leader.
    return cards


def _is_moon_off(state: State) -> bool:
    return not any(can_shoot(state, seat) for seat in range(sides(state)))


def _is_last_chance(state: State) -> bool:
    """Whether only hearts are left for a moon, and after this trick all those out beat ours."""
    out = unseen(state, state.turn) & HEARTS
    is_outranked = out == 0 or state.hands[state.turn] & HEARTS < out & -out
    needs_hearts = state.penalties & ~(state.gone ^ state.table) & ~HEARTS == 0
    return needs_hearts and state.led & state.penalties == HEARTS and is_outranked


def _match_losers(state: State) -> int:
    """Do not end the match while behind: the last cards to this trick that would do so."""
    losers = 0
    if state.target and max(state.totals) + state.stake >= state.target:
        for card in to_numbers(legal(state)):
            play(after := deepcopy(state), card)
            standings = [standing(after, seat) for seat in range(state.players)]
            left = value(after, after.penalties & ~after.gone)
            is_behind = standings[state.turn] - min(standings) > left / 2
            ends = max(standings) >= state.target + (state.reset_to != state.target)
            if is_behind and ends and _is_moon_off(after):
                losers |= 1 << card
    return losers
