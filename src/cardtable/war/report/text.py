"""A simulation's figures as text."""

from collections.abc import Iterable, Iterator, Sequence
from math import floor, log10

from cardtable.runtime.text import counted
from cardtable.war.report.figures import Figures
from cardtable.war.stats import PERCENTILES, Estimate, Spread

Row = Sequence[str]
_OUTCOMES = ("Player 1 wins", "Player 2 wins", "Draw", "Endless", "Unfinished")


def report(figures: Figures) -> str:
    """Every figure of `figures`, in tables that fit 80 columns."""
    finished = sum(figures.finished_by_aces)
    heading = (
        f"{counted(figures.games, 'game')} of War: {figures.rules}\n"
        + (f"Each begins with {figures.hands}\n" if figures.hands else "")
        + f"Seed {figures.seed}; {figures.games_per_second:,.0f} games a second."
        " Brackets hold 95% intervals."
    )
    scope = (
        f"The rest is about the {counted(finished, 'finished game')}.\n"
        "Endless and unfinished games are left out of the means and the other figures."
    )
    parts = [heading, _table(_outcomes(figures))]
    if figures.rounds and figures.wars and figures.wars_in_a_row:
        spreads = _spreads(figures.rounds, figures.wars, figures.wars_in_a_row)
        parts += [scope, _table(spreads), "" if figures.hands else _table(_aces(figures))]
    else:
        parts.append(
            "No game finished, and endless and unfinished games are left out of the means."
        )
    return "\n\n".join(filter(None, [*parts, "\n".join(_examples(figures))]))


def _outcomes(figures: Figures) -> Iterator[Row]:
    yield "Outcome", "Games", "Share", ""
    for name, (outcome, games) in zip(_OUTCOMES, figures.outcomes.items(), strict=True):
        yield name, f"{games:,}", *_share(figures.outcome_shares[outcome])


def _spreads(*spreads: Spread) -> Iterator[Row]:
    yield "", "Rounds", "", "Wars", "", "In a row", ""
    yield "Mean", *(cell for spread in spreads for cell in _mean(spread.mean))
    yield "Std. dev.", *(cell for spread in spreads for cell in (_number(spread.sd, 1), ""))
    for percent in PERCENTILES:
        cells = (cell for spread in spreads for cell in _percentile(spread.percentiles[percent]))
        yield (
            "Median" if percent == 50 else f"{percent}{'st' if percent == 1 else 'th'} pct.",
            *cells,
        )
    yield "Most", *(cell for spread in spreads for cell in (f"{spread.most:,}", ""))


def _aces(figures: Figures) -> Iterator[Row]:
    yield "Player 1's aces", "Games", "Wins", ""
    for aces, chance in enumerate(figures.win_by_aces):
        yield str(aces), f"{figures.finished_by_aces[aces]:,}", *_share(chance)


def _examples(figures: Figures) -> Iterator[str]:
    for name, game in (("The shortest", figures.shortest), ("The longest", figures.longest)):
        if game and game.rounds:
            yield f"{name} game, {counted(game.rounds, 'round')}:\n  {game.command}"
    if (game := figures.endless) and game.cycle_length:
        yield f"An endless game, with a cycle of {game.cycle_length:,} rounds:\n  {game.command}"


def _share(share: Estimate | None) -> Row:
    if share is None or share.low is None or share.high is None:
        return "-", ""
    low, high = 100 * share.low, 100 * share.high
    places = _places(high - low)
    return f"{100 * share.value:.{places}f}%", f"[{low:.{places}f}, {high:.{places}f}]"


def _mean(mean: Estimate) -> Row:
    if mean.low is None or mean.high is None:
        return _number(mean.value, 1), ""
    places = _places(mean.high - mean.low)
    return _number(mean.value, places), f"[±{_number(mean.high - mean.value, places)}]"


def _percentile(estimate: Estimate) -> Row:
    value = _number(estimate.value, 1).removesuffix(".0")
    return value, f"[{_number(estimate.low, 0)}, {_number(estimate.high, 0)}]"


def _places(width: float) -> int:
    """The decimal places that show two digits of an interval's `width`."""
    return max(1 - floor(log10(width)), 0) if width else 0


def _number(value: float | None, places: int) -> str:
    return "?" if value is None else f"{value:,.{places}f}"


def _table(rows: Iterable[Row]) -> str:
    """Figures line up on the right, and names and intervals on the left."""
    columns = []
    for at, cells in enumerate(zip(*rows, strict=True)):
        width = max(map(len, cells))
        if at and cells[0]:
            columns.append([cell.rjust(width + 2) for cell in cells])
        else:
            columns.append([cell.ljust(width) for cell in cells])
    return "\n".join(" ".join(row).rstrip() for row in zip(*columns, strict=True))
