"""War compiled, one game at a time: the twin of `war/game.py` for the fixed pickups.

The piles are two rings of ranks. A card that has been laid stays in its ring, behind the top,
until it is picked up.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.war.rules import OUTCOMES, PICKUPS, Rules
from cardtable.war.simulator.dealer import CARDS, DECK_ROWS, Ranks, note_deal, shuffle_deck

PLAYER1, PLAYER2, DRAW, ENDLESS, UNFINISHED, UNPLAYED = range(len(OUTCOMES) + 1)
_, LOSER_FIRST, SEAT_ORDER, SHUFFLED, RESHUFFLE = range(len(PICKUPS))

RING = 128
"""Places in a ring of cards: room for a whole pack and for a stake that has been laid."""

GAME = np.dtype(
    [
        ("rounds", "i8"),
        ("wars", "i8"),
        ("wars_in_a_row", "u1"),
        ("aces", "u1"),
        ("outcome", "u1"),
        ("strength", "u2"),
    ],
    align=True,
)
"""What is kept of a game. `aces` and `strength` are player 1's. An endless game's `rounds` are its
cycle's."""
Games = NDArray[np.void]


class Options(NamedTuple):
    """`Rules` in numbers, but for the aces, which the ranks of the cards express."""

    down: int
    pickup: int
    max_rounds: int
    last_card_fights: bool

    @classmethod
    def of(cls, rules: Rules) -> "Options":
        pickup = PICKUPS.index(rules.pickup)
        return cls(rules.down, pickup, rules.max_rounds, rules.short == "last-card")


@kernel
def play_the_rest(games: Games, pack: Ranks, first_seed: int, options: Options) -> None:
    """Deal and play each game that is still `UNPLAYED`. Their seeds count up from the first."""
    deck, rings = np.empty(DECK_ROWS, np.uint8), np.empty((4, RING), np.uint8)
    for number in range(len(games)):
        if games[number]["outcome"] != UNPLAYED:
            continue
        shuffle_deck(deck, pack, first_seed + number)
        for at in range(CARDS // 2):
            rings[0, at], rings[1, at] = deck[2 * at], deck[2 * at + 1]
        note_deal(games[number], deck)
        play(games[number], rings, CARDS // 2, CARDS // 2, options)


@jitable
def play(game: Any, rings: Ranks, end1: int, end2: int, options: Options) -> None:
    """Play piles that start `rings[0]` and `rings[1]`. Two more rings hold Brent's mark.

    Both players lay together, so one `top` serves both rings. A short player's skips ahead.
    """
    top = rounds = wars = wars_in_a_row = marked_at = next_mark = marked_size = 0
    outcome = UNFINISHED
    while rounds < options.max_rounds:
        if rounds == next_mark:
            _mark(rings, top)
            marked_at, next_mark, marked_size = rounds, max(2 * rounds, 1), end1 - top
        if options.pickup == SEAT_ORDER and rings[0, top % RING] != rings[1, top % RING]:
            start, stop = top, top + min(next_mark, options.max_rounds) - rounds
            top, end1, end2 = _play_in_peace(rings, top, end1, end2, stop)
            rounds += top - start
        else:
            top, end1, end2, ties = play_round(rings, top, end1, end2, options)
            rounds, wars, wars_in_a_row = rounds + 1, wars + ties, max(wars_in_a_row, ties)
        if top >= min(end1, end2):
            outcome = outcome_by_cards(end1, end2)
            break
        if end1 - top == marked_size and _is_at_mark(rings, top, end1, end2):
            outcome, rounds = ENDLESS, rounds - marked_at
            break
    game["outcome"], game["rounds"] = outcome, rounds
    game["wars"], game["wars_in_a_row"] = wars, wars_in_a_row


@jitable
def play_round(
    rings: Ranks, start: int, end1: int, end2: int, options: Options
) -> tuple[int, int, int, int]:
    """The top and the ends after a round, and its ties."""
    face_up, ties = start, 0
    # Under the last-card rule, the fight goes on while either had a card for this war.
    stop = max(end1, end2) + options.down if options.last_card_fights else min(end1, end2)
    while face_up < stop:
        top1, top2 = min(face_up + 1, end1), min(face_up + 1, end2)
        one, two = rings[0, (top1 - 1) % RING], rings[1, (top2 - 1) % RING]
        if one != two:
            winner, top, won = int(one < two), max(top1, top2), top1 + top2 - 2 * start
            end1, end2 = max(end1, top), max(end2, top)
            end = end1 + winner * (end2 - end1)
            _pick_up(rings, winner, end, start, (top1, top2), options.pickup)
            return top, end1 + won * (1 - winner), end2 + won * winner, ties
        face_up, ties = face_up + options.down + 1, ties + 1
    return face_up, end1, end1 if options.last_card_fights else end2, ties


@jitable
def _play_in_peace(rings: Ranks, top: int, end1: int, end2: int, stop: int) -> tuple[int, int, int]:
    """Play rounds of `seat-order` until a war, the end, the `stop`, or top cards like the mark's.

    Its longest games are nearly all such rounds. The cards go under both piles, and only the
    winner's end moves on, so nothing branches on who wins.
    """
    marked1, marked2 = rings[2, 0], rings[3, 0]
    one, two = rings[0, top % RING], rings[1, top % RING]
    while one != two:
        rings[0, end1 % RING], rings[0, (end1 + 1) % RING] = one, two
        rings[1, end2 % RING], rings[1, (end2 + 1) % RING] = one, two
        top, end1, end2 = top + 1, end1 + 2 * (one > two), end2 + 2 * (one < two)
        one, two = rings[0, top % RING], rings[1, top % RING]
        if top in (end1, end2, stop) or one << 8 | two == marked1 << 8 | marked2:
            break
    return top, end1, end2


@jitable
def _pick_up(
    rings: Ranks, winner: int, end: int, start: int, tops: tuple[int, int], pickup: int
) -> None:
    """Put the cards laid from `start` to the `tops` at the `end` of the winner's ring."""
    first = first_picked_up(winner, pickup)
    for player in (first, 1 - first):
        for at in range(tops[player] - 1, start - 1, -1):
            rings[winner, end % RING] = rings[player, at % RING]
            end += 1


@jitable
def outcome_by_cards(cards1: int, cards2: int) -> int:
    """The outcome once a player is out of cards."""
    return DRAW if cards1 == cards2 else PLAYER1 if cards1 > cards2 else PLAYER2


@jitable
def first_picked_up(winner: int, pickup: int) -> int:
    """The player whose cards go under the winner's pile first."""
    return 0 if pickup == SEAT_ORDER else winner ^ (pickup == LOSER_FIRST)


@jitable
def _mark(rings: Ranks, top: int) -> None:
    for player in range(2):
        for at in range(RING // 2):
            rings[2 + player, at] = rings[player, (top + at) % RING]


@jitable
def _is_at_mark(rings: Ranks, top: int, end1: int, end2: int) -> bool:
    for player in range(2):
        for at in range((end2 if player else end1) - top):
            if rings[player, (top + at) % RING] != rings[2 + player, at]:
                return False
    return True
