"""War compiled, one game at a time: the twin of `war/game.py`, for every option.

The piles are two rings of ranks. A card that has been laid stays in its ring, behind the top,
until it is picked up, and a side pile is the part of a ring that lies past a boundary.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.war.rules import OUTCOMES, PICKUPS, Rules
from cardtable.war.simulator.dealer import CARDS, RING, Ranks, seed_state, shuffle

PLAYER1, PLAYER2, DRAW, ENDLESS, UNFINISHED, UNPLAYED = range(len(OUTCOMES) + 1)
_, LOSER_FIRST, SEAT_ORDER, SHUFFLED, RESHUFFLE = range(len(PICKUPS))

GAME = np.dtype(
    [("rounds", "i8"), ("wars", "i8"), ("wars_in_a_row", "u1"), ("aces", "u1"), ("outcome", "u1")],
    align=True,
)
"""What is kept of a game. `aces` are player 1's. An endless game's `rounds` are its cycle's."""
Games = NDArray[np.void]


class Options(NamedTuple):
    """`Rules` in numbers, but for the aces, which the ranks of the cards express."""

    down: int
    pickup: int
    max_rounds: int

    @classmethod
    def of(cls, rules: Rules) -> "Options":
        return cls(rules.down, PICKUPS.index(rules.pickup), rules.max_rounds)


@kernel
def play_the_rest(games: Games, pack: Ranks, first_seed: int, options: Options) -> None:
    """Deal and play each game that is still `UNPLAYED`. Their seeds count up from the first."""
    deck, rings = np.empty(CARDS, np.uint8), np.empty((4, RING), np.uint8)
    for number in range(len(games)):
        if games[number]["outcome"] != UNPLAYED:
            continue
        for at in range(CARDS):
            deck[at] = pack[at]
        state = shuffle(deck, 0, CARDS, seed_state(first_seed + number))
        aces = 0
        for at in range(CARDS // 2):
            rings[0, at], rings[1, at] = deck[2 * at], deck[2 * at + 1]
            aces += deck[2 * at] == pack[0]
        games[number]["aces"] = aces
        play(games[number], rings, CARDS // 2, CARDS // 2, options, state)


@jitable
def play(game: Any, rings: Ranks, end1: int, end2: int, options: Options, state: Any) -> None:
    """Play piles that start `rings[0]` and `rings[1]`. Two more rings hold Brent's mark.

    Both players always lay together, so one `top` serves both rings.
    """
    top = rounds = wars = wars_in_a_row = marked_at = 0
    side1, side2, marked = end1, end2, -1
    outcome = UNFINISHED
    while rounds < options.max_rounds:
        if rounds & (rounds - 1) == 0 and options.pickup < SHUFFLED:
            _mark(rings, top)
            marked_at, marked = rounds, _glance(rings, top, end1)
        rounds += 1
        start, face_up, ties, lead = top, top, 0, 0
        while lead == 0 and top < min(end1, end2):
            if options.pickup == RESHUFFLE:
                side1, state = _take_up_side_pile(rings[0], top, side1, end1, state)
                side2, state = _take_up_side_pile(rings[1], top, side2, end2, state)
            if top == face_up:
                lead = np.int64(rings[0, top % RING]) - rings[1, top % RING]
                ties += lead == 0
                face_up += options.down + 1
            top += 1
        wars, wars_in_a_row = wars + ties, max(wars_in_a_row, ties)
        if lead != 0:
            winner, won = int(lead < 0), 2 * (top - start)
            state = _pick_up(
                rings, winner, end1 + winner * (end2 - end1), start, top, options, state
            )
            end1, end2 = end1 + won * (1 - winner), end2 + won * winner
        if top == min(end1, end2):
            outcome = DRAW if end1 == end2 else PLAYER1 if end1 > end2 else PLAYER2
            break
        if _glance(rings, top, end1) == marked and _is_at_mark(rings, top, end1, end2):
            outcome, rounds = ENDLESS, rounds - marked_at
            break
    game["outcome"], game["rounds"] = outcome, rounds
    game["wars"], game["wars_in_a_row"] = wars, wars_in_a_row


@jitable
def _pick_up(
    rings: Ranks, winner: int, end: int, start: int, top: int, options: Options, state: Any
) -> Any:
    """Put the cards laid since `start` at the `end` of the winner's ring."""
    first, laid = first_picked_up(winner, options.pickup), top - start
    for at in range(laid):
        rings[winner, (end + at) % RING] = rings[first, (top - 1 - at) % RING]
        rings[winner, (end + laid + at) % RING] = rings[1 - first, (top - 1 - at) % RING]
    if options.pickup == SHUFFLED:
        return shuffle(rings[winner], end, 2 * laid, state)
    return state


@jitable
def first_picked_up(winner: int, pickup: int) -> int:
    """The player whose cards go under the winner's pile first."""
    return 0 if pickup == SEAT_ORDER else winner ^ (pickup == LOSER_FIRST)


@jitable
def _take_up_side_pile(ring: Ranks, top: int, side: int, end: int, state: Any) -> tuple[int, Any]:
    if top < side:
        return side, state
    return end, shuffle(ring, top, end - top, state)


@jitable
def _mark(rings: Ranks, top: int) -> None:
    for player in range(2):
        for at in range(RING // 2):
            rings[2 + player, at] = rings[player, (top + at) % RING]


@jitable
def _glance(rings: Ranks, top: int, end1: int) -> int:
    """Player 1's number of cards and both top cards: enough to tell most positions apart."""
    return (end1 - top) << 16 | rings[0, top % RING] << 8 | rings[1, top % RING]  # type: ignore[no-any-return]


@jitable
def _is_at_mark(rings: Ranks, top: int, end1: int, end2: int) -> bool:
    for player in range(2):
        for at in range((end2 if player else end1) - top):
            if rings[player, (top + at) % RING] != rings[2 + player, at]:
                return False
    return True
