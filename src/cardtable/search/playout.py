"""The kernel that plays sampled deals forward by the policy, and values them on the way."""

from typing import NamedTuple

import numpy as np

from cardtable.engine.bits import Integers, count, nth
from cardtable.engine.state import States, copy_state
from cardtable.model import compiled
from cardtable.model.compiled import BLOCK, Model, Work, scratch
from cardtable.model.features.rows import Bytes, Floats
from cardtable.model.match import ignore_match
from cardtable.model.policy import first_choice
from cardtable.runtime.kernels.jit import jitable, kernel
from cardtable.search.steps import add_likings, advance
from cardtable.search.utility import write_utilities


class Plan(NamedTuple):
    """How far deals are played for a `seat`, whose own pass the policy never makes."""

    seat: int
    horizons: Integers
    """When so many cards have gone, the seat's utility is taken. Their mean is the deal's value."""
    end: int
    """Play stops when so many have gone."""
    ignores_match: bool
    """Whether the values are in points alone."""


def play(model: Model, plan: Plan, deals: States, cards: Integers, styles: Bytes) -> Floats:
    """The value of each deal after its set of `cards`. `styles` are by deal and then by seat."""
    values, spare = np.zeros(len(deals), np.float32), np.empty(1, deals.dtype)
    _play(model, plan, deals, cards.copy(), styles, values, spare, scratch.works)
    return values


@kernel
def _play(
    model: Model,
    plan: Plan,
    deals: States,
    options: Integers,
    styles: Bytes,
    values: Floats,
    spare: States,
    works: Work,
) -> None:
    work, stops = works[0], len(plan.horizons)
    for first in range(0, len(deals), BLOCK):
        block, own = deals[first : first + BLOCK], options[first : first + BLOCK]
        for slot in range(len(block)):
            compiled.begin_deal(work, slot)
            own[slot] = advance(block[slot], own[slot])
        for stop in range(stops + 1):
            gone = plan.horizons[stop] if stop < stops else plan.end
            while _follow_policy(work, model, plan.seat, gone, block, own, styles[first:]):
                pass
            if stop < stops:
                _add_values(work, model, plan, block, own, values[first:], spare)


@jitable
def _follow_policy(
    work: Work, model: Model, seat: int, gone: int, deals: States, options: Integers, styles: Bytes
) -> bool:
    """Make a move in each deal in which fewer cards have `gone`. Say whether there was one."""
    compiled.clear(work)
    for slot in range(len(deals)):
        state = deals[slot]
        if options[slot] and (state.turn != seat if state.is_passing else count(state.gone) < gone):
            work.rows[work.size] = slot
            compiled.add_decision(work, model, state, options[slot], slot)
    compiled.run_policy(work, model)
    for at in range(work.size):
        slot = work.rows[at]
        add_likings(work, at, styles[slot, deals[slot].turn])
        card = nth(options[slot], first_choice(work.logits[at], count(options[slot])))
        options[slot] = advance(deals[slot], 1 << card)
    return bool(work.size)


@jitable
def _add_values(
    work: Work,
    model: Model,
    plan: Plan,
    deals: States,
    options: Integers,
    values: Floats,
    spare: States,
) -> None:
    """The seat's utility is known where a deal is settled, and elsewhere the critic guesses it."""
    compiled.clear(work)
    state, share = spare[0], 1 / len(plan.horizons)
    for slot in range(len(deals)):
        copy_state(deals[slot], state)
        if plan.ignores_match:
            ignore_match(state)
        if options[slot]:
            work.rows[work.size] = slot
            compiled.add_open_position(work, state)
        else:
            write_utilities(state, work.logits[0])
            values[slot] += share * work.logits[0, plan.seat]
    compiled.run_critic(work, model)
    for at in range(work.size):
        slot = work.rows[at]
        ours = (plan.seat - deals[slot].turn) % deals[slot].players
        values[slot] += share * work.summaries[at, ours]
