"""The coach's door to the search, which loads NumPy and Numba when it is first opened."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from cardtable.cards import Card
from cardtable.hearts import View

if TYPE_CHECKING:
    from cardtable.search.estimates import Estimate


def estimate(view: View, samples: int, also: Iterable[Sequence[Card]] = ()) -> list[Estimate]:
    """The expected points of every legal card, or of the likeliest passes and `also`."""
    from cardtable.search.estimates import estimate_choices

    return estimate_choices(view, samples, also)
