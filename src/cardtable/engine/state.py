"""One deal, with its rules, as a fixed number of integers.

The engine's functions read a `State` by attribute. From Python that is the dataclass below, and
needs no compiler. In a kernel it is a NumPy record with the same fields.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import lru_cache
from math import prod
from operator import attrgetter
from struct import Struct
from typing import Annotated, Any

import numpy as np
from llvmlite import ir
from numpy.typing import ArrayLike, NDArray

from cardtable.cards import Card
from cardtable.engine.bits import ALL, CARDS, CLUBS, HEARTS, SPADE_QUEEN, lowest, suit_of, to_mask
from cardtable.hearts.pack import OPENING_CARDS, PACKS
from cardtable.hearts.rules import Rules
from cardtable.hearts.scoring import CLEAN_BONUS, SUN_MOONS
from cardtable.runtime.kernels.jit import in_kernels

SEATS = max(PACKS)
NOBODY = -1

Order = Annotated[list[int], "the numbers of up to 52 cards"]


def _zeros() -> list[int]:
    return [0] * SEATS


@dataclass(slots=True)
class State:
    """A deal. A field that is named for cards holds a set of them."""

    # The table.
    players: int
    pack: int
    partner_offset: int  # 0 without partners, so that a seat is its own
    pass_size: int

    # What may be played. A rule is the set of cards that it concerns, so obeying it is one AND.
    opening_card: int  # its holder opens; with none, `opener` is given
    openings: int  # may be the first card
    unsafe: int  # may not fall on the first trick
    guarded: int  # may not be led until hearts are broken
    spared: int  # need not be led in place of a guarded card
    breakers: int  # break hearts

    # What it scores.
    penalties: int
    bonuses: int
    values: tuple[int, ...]  # of each card
    ones: int  # cost one point, so can be counted
    decisive: int  # the score is known once these are taken
    moon_points: int  # 0 where there is no moon
    sun_points: int  # for a moon with every trick
    moon_adds: int
    moon_is_best: int
    clean_bonus: int

    # The values summed up, for a player who learned the classic game.
    stake: int  # all the penalties, or all the bonuses if they come to more
    queen: int  # the one card that costs far more than most, if there is one
    queen_suit: int
    jack: int  # the best bonus card, if there is one
    plain: int  # the other cards that have a value

    # The match around the deal.
    target: int
    reset_to: int  # the target itself, where there is no reset
    deals_left: int  # this one included; 0 in a match to a target
    totals: list[int] = field(default_factory=_zeros)

    # The position.
    pass_offset: int = 0
    is_passing: int = 0
    opener: int = NOBODY
    turn: int = 0
    hands: list[int] = field(default_factory=_zeros)
    passed: list[int] = field(default_factory=_zeros)
    taken: list[int] = field(default_factory=_zeros)
    gone: int = 0  # played in this deal
    table: int = 0  # played in this trick
    led: int = 0  # the whole suit that was led
    top: int = 0  # the card that is winning the trick
    winner: int = 0
    is_scored: int = 0
    scores: list[int] = field(default_factory=_zeros)

    # What everyone has seen, beyond the position.
    order: Order = field(default_factory=lambda: [0] * 52)  # of the cards played
    played: list[int] = field(default_factory=_zeros)
    lacks: list[int] = field(default_factory=_zeros)  # as its plays have proved
    leads: int = 0
    discards: int = 0
    overtakes: int = 0  # followed suit, and were winning when played
    closers: int = 0  # were played last to a trick


_KINDS: dict[object, str] = {
    int: "i8",
    list[int]: f"{SEATS}i8",
    tuple[int, ...]: "52i1",
    Order: "52i1",
}
RECORD = np.dtype([(each.name, _KINDS[each.type]) for each in fields(State)], align=True)
States = NDArray[Any]
"""An array of `RECORD`s."""

_NAMES = RECORD.names or ()
_values_of, _TYPES = attrgetter(*_NAMES), [RECORD[name] for name in _NAMES]
_LISTS = [each.name for each in fields(State) if each.type in (list[int], Order)]
_PACKING = Struct("".join(f"{prod(each.shape)}{each.base.char}" for each in _TYPES))


def empty_state(rules: Rules, players: int, pass_offset: int = 0) -> State:
    """A table with these rules and no cards yet."""
    return State(**_rules_as_data(rules, players), pass_offset=pass_offset)


def deals_left(rules: Rules, number: int) -> int:
    """The field of that name, in deal `number` of a match."""
    return max(1, rules.deals - number + 1) if rules.deals else 0


def to_records(state: State, copies: int = 1) -> States:
    """Copies of `state` that kernels can work on."""
    return copy_rows(stack([state]), np.zeros(copies, np.int64))


def stack(states: Iterable[State]) -> States:
    """A record for each of `states`. NumPy would take several times as long over the lists."""
    packed = bytearray()
    for state in states:
        numbers: list[int] = []
        for value, kind in zip(_values_of(state), _TYPES, strict=True):
            numbers.extend(value) if kind.shape else numbers.append(value)
        packed += _PACKING.pack(*numbers)
    return np.frombuffer(packed, RECORD)


def copy_rows(states: States, rows: ArrayLike) -> States:
    """`states[rows]`, copied whole. NumPy would take them field by field, far more slowly."""
    whole = states.view(f"V{RECORD.itemsize}")
    return np.take(whole, np.asarray(rows)).view(RECORD)


def copy_of(state: State) -> State:
    """An independent state that is equal."""
    copy = State(*_values_of(state))
    for name in _LISTS:
        setattr(copy, name, getattr(state, name).copy())
    return copy


def copy_state(source: State, target: State) -> int:
    """Make `target` equal to `source`. A kernel that assigned a record would be slow to compile."""
    for name, value in zip(_NAMES, _values_of(copy_of(source)), strict=True):
        setattr(target, name, value)
    return RECORD.itemsize


@in_kernels(copy_state, "Record", "Record")
def _copy_state(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    source, target = (builder.bitcast(each, ir.IntType(8).as_pointer()) for each in operands)
    size = ir.IntType(64)(RECORD.itemsize)
    copy = builder.module.declare_intrinsic("llvm.memcpy", [target.type, source.type, size.type])
    builder.call(copy, [target, source, size, ir.IntType(1)(0)])
    return size


@lru_cache(maxsize=256)
def _rules_as_data(rules: Rules, players: int) -> dict[str, Any]:
    pack, values = to_mask(PACKS[players]), {card: rules.points(card) for card in PACKS[players]}
    penalties = to_mask(rules.penalty_cards)
    bonuses = to_mask(card for card, value in values.items() if value < 0)
    lowest_club = to_mask([OPENING_CARDS[players]])
    moon_points = 0 if rules.moon == "none" else rules.moon_points
    queen, jack = _queen(values), to_mask([min(values, key=values.__getitem__)]) & bonuses
    return dict(  # noqa: C408 (these are the fields of a State)
        players=players,
        pack=pack,
        partner_offset=players // 2 if rules.partners else 0,
        pass_size=rules.pass_size,
        opening_card=0 if rules.opening == "after-dealer" else lowest_club,
        openings={"lowest-club": lowest_club, "any-club": CLUBS}.get(rules.opening, ALL),
        unsafe=penalties if rules.safe_first_trick else 0,
        guarded=HEARTS if rules.break_hearts else 0,
        spared=0 if rules.forced_queen else SPADE_QUEEN,
        breakers=HEARTS | SPADE_QUEEN if rules.queen_breaks else HEARTS,
        penalties=penalties,
        bonuses=bonuses,
        values=tuple(map(rules.points, CARDS)),
        ones=to_mask(card for card, value in values.items() if value == 1),
        decisive=pack if rules.sun or rules.clean_bonus else penalties | bonuses,
        moon_points=moon_points,
        sun_points=moon_points * (SUN_MOONS if rules.sun else 1),
        moon_adds=int(rules.moon != "subtract"),
        moon_is_best=int(rules.moon == "best"),
        clean_bonus=CLEAN_BONUS if rules.clean_bonus else 0,
        stake=max(rules.moon_points, rules.moon_points - sum(values.values())),
        queen=queen,
        queen_suit=suit_of(lowest(queen)) if queen else 0,
        jack=jack,
        plain=(penalties | bonuses) & ~(queen | jack),
        target=rules.target or 0,
        reset_to=rules.target or 0 if rules.reset_to is None else rules.reset_to,
        deals_left=deals_left(rules, 1),
    )


def _queen(values: dict[Card, int]) -> int:
    """The costliest card, if it carries a sixth of the penalties or more."""
    costliest = max(values, key=values.__getitem__)
    penalties = sum(value for value in values.values() if value > 0)
    return to_mask([costliest]) if 6 * values[costliest] >= penalties else 0
