"""A bar graph in text."""

from collections.abc import Sequence
from math import ceil, floor

from rich.text import Text

_BLOCKS = " ▁▂▃▄▅▆▇█"
AXIS = 6
"""The columns before the first bar."""


def bars(values: Sequence[float | None], height: int, width: int) -> list[Text]:
    """Rows of bars that are `width` apart, with the scale beside them. `None` leaves a gap."""
    known = [value for value in values if value is not None]
    low, high = floor(min([0, *known])), ceil(max([1, *known]))
    steps = len(_BLOCKS) - 1
    tops = [
        0 if value is None else max(1, round((value - low) / (high - low) * height * steps))
        for value in values
    ]
    rows = []
    for row in reversed(range(height)):
        label = {0: low, height - 1: high}.get(row, "")
        blocks = (_BLOCKS[min(max(top - row * steps, 0), steps)] for top in tops)
        drawn = "".join((block * (width - 1)).ljust(width) for block in blocks)
        rows.append(Text.assemble((f"{label:>{AXIS - 2}} │", "dim"), (drawn.rstrip(), "cyan")))
    return rows
