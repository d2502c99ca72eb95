"""Guards that overrule the networks, because people judge a bot by its worst card.

Each gives the cards that it bars. `benchmarks/guards.py` measures what those of the play add.
"""

from cardtable.engine.bits import HEARTS, count, lowest
from cardtable.engine.knowledge import choices, unseen
from cardtable.engine.rules import legal, narrow
from cardtable.engine.scoring import sides, value
from cardtable.engine.state import State
from cardtable.model.features.position import partner_is_winning
from cardtable.model.match import behind, behind_at_the_end, standing, urgency
from cardtable.model.points import can_shoot, catchers, gathered
from cardtable.runtime.kernels.jit import jitable

LAST_TRICKS = 3  # Before these, a moon usually fails by itself.
_ACES = sum(1 << 13 * suit + 12 for suit in range(4))


@jitable
def losing_the_match(state: State) -> int:
    """Last to a trick, do not end the match while behind."""
    losers, cards = 0, legal(state) if _is_last(state) and state.target and _may_end(state) else 0
    while cards:
        if _loses_the_match(state, 1 << lowest(cards)):
            losers |= cards & -cards
        cards &= cards - 1
    return losers


@jitable
def _loses_the_match(state: State, bit: int) -> bool:
    """Whether that is so of this last card of a trick, and no moon can change it."""
    taker = state.turn if bit & state.led > state.top else state.winner
    left = value(state, state.penalties & ~state.gone & ~bit)
    return behind_at_the_end(state, taker, bit) > left / 2 and not can_shoot(state, taker)


@jitable
def sparing_the_leader(state: State) -> int:
    """Last to a trick and late in a match, discard the queen on the leader."""
    is_discard = not state.hands[state.turn] & state.led
    if not (is_discard and legal(state) & state.queen and _is_last(state) and urgency(state)):
        return 0
    is_leader = behind(state, state.winner) < 0 and not partner_is_winning(state)
    return ~state.queen if is_leader and _is_moon_off(state) else 0


@jitable
def keeping_the_queen(state: State) -> int:
    """Drop the queen under a higher card."""
    is_due = state.top & catchers(state) and legal(state) & state.queen
    return ~state.queen if is_due and _winner_should_take_her(state) else 0


@jitable
def allowing_a_moon(state: State) -> int:
    """Last to a trick of hearts, stop a moon if this is the last chance."""
    if not _is_last(state) or partner_is_winning(state) or not can_shoot(state, state.winner):
        return 0
    hand, out = state.hands[state.turn], unseen(state, state.turn) & HEARTS
    is_last_chance = count(hand) <= LAST_TRICKS and hand & HEARTS < out & -out
    needs_hearts = state.penalties & ~gathered(state) & ~HEARTS == 0
    is_due = is_last_chance and needs_hearts and state.led & state.penalties == HEARTS
    return HEARTS & state.top - 1 if is_due else 0


@jitable
def starting_a_pass_low(state: State, hand: int) -> int:
    """Of five cards passed at six seats, let the first two be the highest that are no bonus.

    The networks have not learned that pass. `hand` is what the picks so far have left.
    """
    is_long = state.is_passing and state.pass_size == 5 and state.players == 6
    if not is_long or count(hand) <= count(state.pack) // state.players - 2:
        return 0
    cards, rank = narrow(hand, ~state.bonuses), _ACES
    while not cards & rank:
        rank >>= 1
    return ~(cards & rank)


@jitable
def sound_cards(state: State) -> int:
    """The legal cards that no guard bars, in this order. One that would leave none is waived."""
    cards = legal(state)
    if state.table:
        cards = narrow(cards, ~losing_the_match(state))
        cards = narrow(cards, ~sparing_the_leader(state))
        cards = narrow(cards, ~keeping_the_queen(state))
        cards = narrow(cards, ~allowing_a_moon(state))
    return cards


@jitable
def sound_choices(state: State) -> int:
    """The sound cards that are worth telling apart, to play or to pick next for a pass."""
    hand = state.hands[state.turn]
    return choices(state) & sound_cards(state) & ~starting_a_pass_low(state, hand)


@jitable
def _winner_should_take_her(state: State) -> bool:
    """Whether the queen is well placed in this trick. In a match's last deal she may not be."""
    winner = standing(state, state.winner)
    best_rival = standing(state, state.turn) - behind(state, state.turn)
    would_end = 0 < state.target <= winner + value(state, state.queen)
    is_wasted = _may_end(state) and winner > best_rival
    return _is_moon_off(state) and not (partner_is_winning(state) or would_end or is_wasted)


@jitable
def _is_last(state: State) -> bool:
    return count(state.table) == state.players - 1


@jitable
def _may_end(state: State) -> bool:
    """Whether this deal could be the match's last."""
    highest = standing(state, 0)
    for seat in range(1, sides(state)):
        highest = max(highest, standing(state, seat))
    left = value(state, state.penalties & ~gathered(state))
    return state.deals_left == 1 or 0 < state.target <= highest + left


@jitable
def _is_moon_off(state: State) -> bool:
    shooters = 0
    for seat in range(sides(state)):
        shooters += can_shoot(state, seat)
    return shooters == 0
