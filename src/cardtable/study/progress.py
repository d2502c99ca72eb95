"""A person's stored reviews, summed up: points lost over time, and each match's luck and play."""

import json
from collections.abc import Sequence
from itertools import groupby
from math import ceil
from pathlib import Path

from msgspec import Struct

from cardtable.coach.decisions import KINDS
from cardtable.store import Store
from cardtable.store.reviews import DealReview

Losses = dict[str, float]
"""Points of the classic game lost a deal, by kind of decision."""

LEVELS_FILE = Path(__file__).parents[1] / "model/weights/classic/levels.json"
"""The levels' own losses. A test requires that they were measured with the weights beside them."""
MOST_PERIODS, SHORTEST_PERIOD = 12, 2
LATELY = 50  # deals
MOST_MATCHES = 10


class Period(Struct, frozen=True):
    """A run of reviewed deals, which count from 1."""

    first: int
    last: int
    losses: Losses


class MatchSplit(Struct, frozen=True):
    """A match's points above the table's average: its `result` is `play` and `luck` together."""

    match: int
    deals: int
    result: float
    play: float
    """What the person's mistakes cost."""
    luck: float
    dealt: float
    """The part of the luck that lay in the person's own cards."""


class ThemeLoss(Struct, frozen=True):
    """A theme, with how many mistakes it had lately, and the points that they lost a deal."""

    name: str
    title: str
    mistakes: int
    loss: float


class Progress(Struct, frozen=True):
    """All that the progress page shows."""

    waiting: int
    """How many deals have yet to be reviewed."""
    lately: Period | None
    periods: list[Period]
    levels: dict[str, Losses]
    matches: list[MatchSplit]
    """The latest first."""
    drills: int
    themes: list[ThemeLoss]
    """The costliest first."""


def progress_of(store: Store, person: str) -> Progress:
    """From the reviews that are stored now."""
    deals, drill = store.reviews.all(person), store.reviews.drill(person)
    size = max(SHORTEST_PERIOD, ceil(len(deals) / MOST_PERIODS))
    matches = [_split(list(own)) for _, own in groupby(deals, lambda deal: deal.match_id)]
    return Progress(
        waiting=len(store.reviews.waiting(person)),
        lately=_period(deals, max(0, len(deals) - LATELY), LATELY) if deals else None,
        periods=[_period(deals, start, size) for start in range(0, len(deals), size)],
        levels=json.loads(LEVELS_FILE.read_bytes())["losses"],
        matches=matches[::-1][:MOST_MATCHES],
        drills=drill.left if drill else 0,
        themes=_by_theme(deals[-LATELY:]),
    )


def _by_theme(deals: Sequence[DealReview]) -> list[ThemeLoss]:
    from cardtable.coach.themes import THEMES  # It loads NumPy.

    losses: dict[str | None, list[float]] = {name: [] for name in THEMES}
    for deal in deals:
        for mistake in deal.mistakes:
            losses.get(mistake.theme, []).append(mistake.loss / deal.unit / len(deals))
    found = (ThemeLoss(it, THEMES[it].title, len(losses[it]), sum(losses[it])) for it in THEMES)
    return sorted((each for each in found if each.mistakes), key=lambda each: -each.loss)


def _period(deals: Sequence[DealReview], start: int, size: int) -> Period:
    run, losses = deals[start : start + size], dict.fromkeys(map(str, KINDS), 0.0)
    for deal in run:
        for mistake in deal.mistakes:
            losses[mistake.kind] += mistake.loss / deal.unit / len(run)
    return Period(start + 1, start + len(run), losses)


def _split(deals: Sequence[DealReview]) -> MatchSplit:
    result, dealt = sum(deal.result for deal in deals), sum(deal.dealt for deal in deals)
    play = sum(mistake.loss for deal in deals for mistake in deal.mistakes)
    return MatchSplit(deals[0].match_id, len(deals), result, play, result - play, dealt)
