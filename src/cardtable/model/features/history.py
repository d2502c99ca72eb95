"""What the belief reads: each play of the other seats, and the unseen cards that it bears on.

A play says most about the cards that were not played instead. Whoever ducks with the five under
the ten is unlikely to hold the eight. So a play is described by features, and by its relations to
a few sets of cards, such as those between it and the card that was winning. The network learns
what each kind of play says about each kind of set.
"""

from typing import Any, NamedTuple

import numpy as np

from cardtable.engine.bits import (
    ALL,
    CLUBS,
    DIAMONDS,
    HEARTS,
    SPADES,
    Integers,
    count,
    highest,
    nth,
    suit_of,
)
from cardtable.engine.knowledge import hand_size, may_hold, move, replay, unseen
from cardtable.engine.rules import (
    forget_plays,
    giver,
    guarded_now,
    required,
    seat_after,
    unsafe_now,
)
from cardtable.engine.state import State, States
from cardtable.model.features import position
from cardtable.model.features.rows import ONE, SUIT_NAMES, Bytes, Row, for_each, names, write
from cardtable.model.match import urgency
from cardtable.model.points import can_shoot, catchers, gathered, plain_points
from cardtable.runtime.kernels.jit import jitable, kernel

_TWOS = 1 | 1 << 13 | 1 << 26 | 1 << 39

Array = Any  # NumPy's, or in training PyTorch's


class Holder(NamedTuple):
    """Another seat."""

    steps_1: bool
    steps_2: bool
    steps_3: bool
    steps_4: bool
    steps_5: bool
    passed_to_us: bool
    cards_left: int


class Shown(NamedTuple):
    """What a holder has played of one suit."""

    cards: int
    from_our_pass: int


class Kind(NamedTuple):
    """A card's suit, and its place among those of the suit that are yet to be played."""

    is_club: bool
    is_diamond: bool
    is_heart: bool
    is_spade: bool
    is_queen: bool
    can_catch_queen: bool
    is_under_queen: bool
    is_jack: bool
    can_catch_jack: bool
    none_above: bool
    none_below: bool
    one_below: bool
    rank: int
    live_above: int
    live_below: int
    plain_points: int


class Hidden(NamedTuple):
    """An unseen card, and what is known of its suit in one holder's hand."""

    has_one_holder: bool
    has_two_holders: bool
    we_passed_it: bool
    is_lowest_unseen: bool
    unseen_from_here: int
    unseen_below: int
    suit_passed: int
    suit_played: int
    suit_received: int
    suit_discarded: int


class Play(NamedTuple):
    """The position in which a card was played. Of a card that we were passed, only the first."""

    is_pass: bool
    leads: bool
    discards: bool
    ducks: bool
    overtakes: bool
    is_last: bool
    is_first_trick: bool
    queen_on_table: bool
    jack_on_table: bool
    queen_is_live: bool
    catcher_is_winning: bool
    no_penalty_taken: bool
    is_shooting: bool
    winner_is_shooting: bool
    we_passed_it: bool
    hearts_unbroken: bool
    cards_on_table: int
    points_on_table: int
    cards_gone: int
    penalties_taken: int
    urgency: int
    partner_is_winning: bool


class Relations(NamedTuple):
    """Sets of cards, by how they stood to one that was played, as other choices for that play."""

    above: int
    below: int
    touching: int
    between_it_and_top: int
    overtaking: int
    higher_off_suit: int
    lower_off_suit: int
    any_card: int


_OWN_FEATURES = (*names(Holder), *for_each(SUIT_NAMES, names(Shown)))
HOLDER_FEATURES = (
    *position.FEATURES,
    *for_each(["holder"], position.SEAT_FEATURES + _OWN_FEATURES),
)
CARD_FEATURES = names(Kind, Hidden)
PLAY_FEATURES = names(Kind, Play)
RELATIONS = names(Relations)


class History(NamedTuple):
    """A batch of positions, by position and then by holder, clockwise from the seat to move.

    Cards are the unseen ones, lowest first. Plays are the cards received from that holder, if any,
    and then one for each trick.
    """

    holders: Array  # feature
    cards: Array  # card, feature; the first four are its suit, if the holder may have it
    plays: Array  # play, feature
    relations: Array  # card, relation, play: whether the card is in that set of that play


def histories(states: States) -> History:
    """What the seat to move has seen of each state.

    The states must have one number of players, and one of cards played.
    """
    players, played = int(states["players"][0]), count(int(states["gone"][0]))
    hidden = (count(int(states["pack"][0])) - played) * (players - 1) // players
    slots = int(states["pass_size"].max()) + played // players + 1

    def by_holder(*shape: int, kind: type = np.int8) -> Array:
        return np.zeros((len(states), players - 1, *shape), kind)

    own, cards = by_holder(len(_OWN_FEATURES)), by_holder(hidden, len(CARD_FEATURES))
    plays, sets = by_holder(slots, len(PLAY_FEATURES)), by_holder(slots, len(RELATIONS), kind=int)
    numbers = np.zeros((len(states), hidden), np.int64)
    table = np.zeros((len(states), len(position.FEATURES)), np.int8)
    _write_holders(states, table, own, cards, numbers)
    _write_plays(states, plays, sets)

    seats = table[:, : players * len(position.SEAT_FEATURES)].reshape(len(states), players, -1)
    holders = np.concatenate([table[:, None].repeat(players - 1, 1), seats[:, 1:], own], axis=2)
    relations = sets.swapaxes(2, 3)[:, :, None] >> numbers[:, None, :, None, None] & 1
    unit = np.float32(1 / ONE)
    return History(holders * unit, cards * unit, plays * unit, relations.astype("f4", order="C"))


@kernel
def _write_holders(
    states: States, table: Bytes, holders: Bytes, cards: Bytes, numbers: Integers
) -> None:
    """Describe the table, the other seats and the unseen cards, and list those cards."""
    for row in range(len(states)):
        state = states[row]
        position.write_features(state, table[row])
        hidden = unseen(state, state.turn)
        for step in range(1, state.players):
            _write_holder(state, step, holders[row, step - 1])
            possible = may_hold(state, state.turn, seat_after(state, state.turn, step))
            for at in range(count(hidden)):
                card = numbers[row, at] = nth(hidden, at)
                if possible >> card & 1:
                    line = cards[row, step - 1, at]
                    write(line, write(line, 0, _kind(state, card)), _hidden(state, step, card))


@kernel
def _write_plays(states: States, plays: Bytes, sets: Integers) -> None:
    """Replay each deal, and describe each card that another seat passed to us or played."""
    for row in range(len(states)):
        state = states[row]
        seat, source = state.turn, giver(state, state.turn)
        received, played = state.passed[source], count(state.gone)
        _rewind(state)
        for at in range(-count(received), played):
            is_pass = at < 0
            slot = at + count(received) if is_pass else state.pass_size + at // state.players
            card = nth(received, slot) if is_pass else state.order[at]
            holder = ((source if is_pass else state.turn) - seat) % state.players - 1
            if holder >= 0:
                line = plays[row, holder, slot]
                after = write(line, 0, _kind(state, card))
                if is_pass:
                    line[after] = ONE
                else:
                    write(line, after, _play(state, seat, 1 << card))
                write(sets[row, holder, slot], 0, _relations(state, card, is_pass))
            if not is_pass:
                move(state, card)


@kernel
def go_back(states: States, played: int) -> None:
    """Put each deal where it stood after so many cards were `played`."""
    for state in states:
        _rewind(state)
        replay(state, played)


@jitable
def _rewind(state: State) -> None:
    """Take back every card that has been played. Their `order` stays, to replay them by."""
    for seat in range(state.players):
        state.hands[seat] |= state.played[seat]
    state.turn = state.opener
    forget_plays(state)


@jitable
def _write_holder(state: State, step: int, row: Row) -> None:
    other = seat_after(state, state.turn, step)
    is_giver, left = other == giver(state, state.turn), 2 * hand_size(state, other)
    at = write(
        row, 0, Holder(step == 1, step == 2, step == 3, step == 4, step == 5, is_giver, left)
    )
    for index in range(4):
        shown = state.played[other] & CLUBS << 13 * index
        at = write(row, at, Shown(6 * count(shown), 8 * count(shown & state.passed[state.turn])))


@jitable
def _kind(state: State, card: int) -> Kind:
    bit = 1 << card
    rivals = suit_of(card) & ~state.gone & ~bit
    above, below = count(rivals & -bit), count(rivals & bit - 1)
    return Kind(
        is_club=bit & CLUBS != 0,
        is_diamond=bit & DIAMONDS != 0,
        is_heart=bit & HEARTS != 0,
        is_spade=bit & SPADES != 0,
        is_queen=bit == state.queen,
        can_catch_queen=(bit > state.queen) & (rivals & state.queen != 0),
        is_under_queen=(bit < state.queen) & (rivals & state.queen != 0),
        is_jack=bit == state.jack,
        can_catch_jack=(bit > state.jack) & (rivals & state.jack != 0),
        none_above=above == 0,
        none_below=below == 0,
        one_below=below == 1,
        rank=3 * (card % 13) - 18,
        live_above=4 * above,
        live_below=4 * below,
        plain_points=plain_points(state, bit, 4),
    )


@jitable
def _hidden(state: State, step: int, card: int) -> Hidden:
    seat, bit, suit = state.turn, 1 << card, suit_of(card)
    other, out, holders = seat_after(state, seat, step), unseen(state, seat) & suit, 0
    for each in range(1, state.players):
        holders += may_hold(state, seat, seat_after(state, seat, each)) & bit != 0
    passed = state.passed[seat] * (step == state.pass_offset)
    received = state.passed[other] * (other == giver(state, seat))
    return Hidden(
        has_one_holder=holders == 1,
        has_two_holders=holders == 2,
        we_passed_it=passed & bit != 0,
        is_lowest_unseen=out & bit - 1 == 0,
        unseen_from_here=4 * count(out & -bit),
        unseen_below=4 * count(out & bit - 1),
        suit_passed=8 * count(passed & suit),
        suit_played=8 * count(state.played[other] & suit),
        suit_received=8 * count(received & suit),
        suit_discarded=8 * count(state.discards & state.played[other] & suit),
    )


@jitable
def _play(state: State, observer: int, bit: int) -> Play:
    follows, is_begun = bit & state.led != 0, gathered(state) != 0
    return Play(
        is_pass=False,
        leads=state.table == 0,
        discards=(state.table != 0) & (not follows),
        ducks=follows & (bit < state.top),
        overtakes=follows & (bit > state.top),
        is_last=count(state.table) == state.players - 1,
        is_first_trick=state.gone == state.table,
        queen_on_table=state.table & state.queen != 0,
        jack_on_table=state.table & state.jack != 0,
        queen_is_live=state.queen & ~state.gone != 0,
        catcher_is_winning=state.top & catchers(state) != 0,
        no_penalty_taken=not is_begun,
        is_shooting=is_begun & can_shoot(state, state.turn),
        winner_is_shooting=is_begun & (state.table != 0) & can_shoot(state, state.winner),
        we_passed_it=bit & state.passed[observer] != 0,
        hearts_unbroken=state.gone & state.breakers == 0,
        cards_on_table=8 * count(state.table),
        points_on_table=plain_points(state, state.table, 8),
        cards_gone=count(state.gone) // 2,
        penalties_taken=2 * count(gathered(state)),
        urgency=int(ONE * urgency(state)),
        partner_is_winning=position.partner_is_winning(state),
    )


@jitable
def _relations(state: State, card: int, is_pass: bool) -> Relations:
    bit, suit = 1 << card, suit_of(card)
    top, others = state.top * (bit & state.led != 0), ALL & ~suit
    if not is_pass:
        is_bound = bit & required(state) != 0
        others &= (required(state) if is_bound else ALL) & ~unsafe_now(state) & ~guarded_now(state)
    above, below = suit & ~state.gone & -2 * bit, suit & ~state.gone & bit - 1
    outranked = _TWOS * ((1 << card % 13) - 1)
    return Relations(
        above=above,
        below=below,
        touching=(above & -above) | (1 << highest(below) if below else 0),
        between_it_and_top=abs(bit - top) if top else 0,
        overtaking=suit & -top,
        higher_off_suit=others & ~outranked,
        lower_off_suit=others & outranked,
        any_card=ALL,
    )
