"""A moon that is likely, ours or another's. That is said before anything else."""

import numpy as np

from cardtable.coach.chances import MOON, MOON_AGAINST, roughly
from cardtable.coach.comparison import Comparison, seats, the
from cardtable.engine.bits import HEARTS, count, highest, to_numbers

LIKELY = 0.3
ONE_SUSPECT = 0.8  # the share of the opponents' moons that one side has, for it to be named
LEAST_HOPE = 0.05  # how often a card wins a point, for it to be called a way to stop one
MOST_NAMED = 3  # cards


def go_for_it(pair: Comparison, *, has_figure: bool) -> str | None:
    """That our own moon is on, and what it needs. Its chance too, unless another `has_figure`."""
    if (chance := pair.chances(MOON)[0]) < LIKELY:
        return None
    advice = "Go for the moon"
    if not has_figure:
        advice += f", which {pair.you} shoot {roughly(chance)} of the time"
    hearts, others = (pair.out & pair.state.penalties & cards for cards in (HEARTS, ~HEARTS))
    if not hearts | others or count(others) > MOST_NAMED:
        return f"{advice}: lose no trick that has a point in it."
    needs = [the(others)] if others else []
    if hearts:
        top = the(1 << highest(hearts))
        needs.append(f"{count(hearts)} hearts, up to {top}" if count(hearts) > 1 else top)
    return f"{advice}: from other hands you must win {' and '.join(needs)}."


def warning(pair: Comparison, *, has_figure: bool) -> str | None:
    """Whose moon threatens. Unless what follows `has_figure`, also its chance and the remedy."""
    best, other = pair.chances(MOON_AGAINST)
    if (max(best, other) if has_figure else best) < LIKELY:
        return None
    outcomes = (pair.best if best >= LIKELY else pair.other).outcomes
    shots = np.bincount(outcomes.shooter, outcomes.moon_against)
    is_one = shots.max() >= ONE_SUSPECT * shots.sum()
    who = seats(pair.view, int(shots.argmax())) if is_one else "an opponent"
    if has_figure:
        return f"Beware of a moon by {who}."
    return f"Beware of a moon by {who}, which comes {roughly(best)} of the time: {_remedy(pair)}."


def _remedy(pair: Comparison) -> str:
    hand = pair.state.hands[pair.state.turn]
    hopes = {1 << at: pair.wins_points(pair.best, 1 << at) for at in to_numbers(hand)}
    if hopes[stopper := max(hopes, key=hopes.__getitem__)] >= LEAST_HOPE:
        return f"to stop it, try to win a point with {the(stopper)}"
    if pair.left & pair.state.penalties:
        return "to stop it, give a point to anybody else who wins a trick"
    return "you hold nothing that is likely to stop it"
