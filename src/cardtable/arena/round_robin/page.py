"""A tournament's result as one HTML page that needs no other file."""

from collections.abc import Callable
from math import ceil, floor

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from cardtable.arena.round_robin import report
from cardtable.arena.round_robin.results import Tournament
from cardtable.hearts.describe import rules_in_force
from cardtable.runtime.text import printable

MOST_TICKS = 8
TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


def as_html(result: Tournament) -> str:
    """The standings with a plot of their intervals, the faults, and the cross-table."""
    ranked = [standing for standing in result.standings if standing.margin is not None]
    ends = [(each.margin or 0) + side * (each.ci95 or 0) for each in ranked for side in (-1, 1)]
    ticks = _ticks(min(ends, default=0), max(ends, default=0))
    cells = {(each.first, each.second): (each.margin, each) for each in result.pairings}
    cells |= {(each.second, each.first): (0 - each.margin, each) for each in result.pairings}
    page = template(
        __name__, "page.html", across=lambda x: f"{(x - ticks[0]) / (ticks[-1] - ticks[0]):.2%}"
    )
    return page.render(
        result=result,
        report=report,
        ranked=ranked,
        ticks=ticks,
        cells=cells,
        widest=max((margin for margin, _ in cells.values()), default=0) or 1,
        rules=rules_in_force(result.rules),
    )


def template(module: str, name: str, **filters: Callable[..., object]) -> Template:
    """The file of this `name` beside a module. What it is given stays text."""
    environment = Environment(
        loader=PackageLoader(module.rpartition(".")[0], "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= filters | {"printable": printable}
    return environment.get_template(name)


def _ticks(low: float, high: float) -> range:
    """Round numbers that span from `low` to `high`, and zero."""
    step = next(step for step in TICK_STEPS if high - low <= MOST_TICKS * step)
    return range(min(floor(low / step), -1) * step, max(ceil(high / step), 1) * step + 1, step)
