"""Five guards that overrule the networks, because people judge a bot by its worst card.

Each gives the cards that it bars. `benchmarks/guards.py` measures what each adds.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy

from cardtable.engine.bits import HEARTS, count, to_numbers
from cardtable.engine.knowledge import unseen
from cardtable.engine.rules import legal, play, seat_after
from cardtable.engine.scoring import sides, value
from cardtable.engine.state import State
from cardtable.model.features.position import partner_is_winning
from cardtable.model.match import behind, standing, urgency
from cardtable.model.points import can_shoot, catchers, gathered

Guard = Callable[[State], int]

LAST_TRICKS = 3  # Before these, a moon usually fails by itself.


def losing_the_match(state: State) -> int:
    """Last to a trick, do not end the match while behind."""
    losers = 0
    if _is_last(state) and state.target and _may_end(state):
        for card in to_numbers(legal(state)):
            play(after := deepcopy(state), card)
            standings = [standing(after, seat) for seat in range(state.players)]
            left = value(after, after.penalties & ~after.gone)
            is_behind = standings[state.turn] - min(standings) > left / 2
            ends = max(standings) >= state.target + (state.reset_to != state.target)
            if is_behind and ends and _is_moon_off(after):
                losers |= 1 << card
    return losers


def sparing_the_leader(state: State) -> int:
    """Last to a trick and late in a match, discard the queen on the leader."""
    is_discard = not state.hands[state.turn] & state.led
    if not (is_discard and legal(state) & state.queen and _is_last(state) and urgency(state)):
        return 0
    is_leader = behind(state, state.winner) < 0 and not partner_is_winning(state)
    return ~state.queen if is_leader and _is_moon_off(state) else 0


def keeping_the_queen(state: State) -> int:
    """Drop the queen under a higher card."""
    is_due = state.top & catchers(state) and legal(state) & state.queen
    return ~state.queen if is_due and _winner_should_take_her(state) else 0


def taking_the_queen(state: State) -> int:
    """Last to a trick that holds the queen, duck."""
    is_due = state.table & state.queen and _is_last(state)
    return state.led & -state.top if is_due and _winner_should_take_her(state) else 0


def allowing_a_moon(state: State) -> int:
    """Last to a trick of hearts, stop a moon if this is the last chance."""
    if not _is_last(state) or partner_is_winning(state) or not can_shoot(state, state.winner):
        return 0
    hand, out = state.hands[state.turn], unseen(state, state.turn) & HEARTS
    is_last_chance = count(hand) <= LAST_TRICKS and hand & HEARTS < out & -out
    needs_hearts = state.penalties & ~gathered(state) & ~HEARTS == 0
    is_due = is_last_chance and needs_hearts and state.led & state.penalties == HEARTS
    return HEARTS & state.top - 1 if is_due else 0


GUARDS = losing_the_match, sparing_the_leader, keeping_the_queen, taking_the_queen, allowing_a_moon
"""In their order of precedence."""


def sound_cards(state: State, guards: Iterable[Guard] = GUARDS) -> int:
    """The legal cards that no guard bars. A guard that would leave none is waived."""
    cards = legal(state)
    for guard in guards if state.table else ():
        cards = cards & ~guard(state) or cards
    return cards


def _winner_should_take_her(state: State) -> bool:
    """Whether the queen is well placed in this trick. In a match's last deal she may not be."""
    winner = standing(state, state.winner)
    rivals = (standing(state, seat_after(state, state.turn, at)) for at in range(1, sides(state)))
    would_end = 0 < state.target <= winner + value(state, state.queen)
    is_wasted = _may_end(state) and winner > min(rivals)
    return _is_moon_off(state) and not (partner_is_winning(state) or would_end or is_wasted)


def _is_last(state: State) -> bool:
    return count(state.table) == state.players - 1


def _may_end(state: State) -> bool:
    """Whether this deal could be the match's last."""
    highest = max(standing(state, seat) for seat in range(state.players))
    left = value(state, state.penalties & ~gathered(state))
    return state.deals_left == 1 or 0 < state.target <= highest + left


def _is_moon_off(state: State) -> bool:
    return not any(can_shoot(state, seat) for seat in range(sides(state)))
