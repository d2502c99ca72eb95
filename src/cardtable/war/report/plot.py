"""A picture of a simulation: how long games last, and what a good deal is worth."""

from math import ceil
from pathlib import Path
from typing import Any

import numpy as np

from cardtable.errors import MissingExtra, check_choice
from cardtable.war.report.figures import Figures
from cardtable.war.stats import Counts, Estimate, share

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter
except ImportError:
    raise MissingExtra("plot") from None

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp", "eps")
SHARE_SHOWN = 0.998
"""The lengths of this share of the games are drawn; the rest would be a long, flat tail."""
MOST_BARS = 100
GAMES_A_POINT, FEWEST_POINTS = 200, 8
_MARGINS: dict[str, Any] = {"w_pad": 0.2, "h_pad": 0.14}
_BLUE, _RED, _INK, _GRID = "#3b78b0", "#c0392b", "#222222", "#dddddd"


def format_of(path: Path) -> str:
    """The kind of picture that the name of `path` asks for."""
    kind = path.suffix.removeprefix(".").lower() or "png"
    check_choice("the plot's file type", kind, FORMATS)
    return kind


def draw(figures: Figures, lengths: Counts, path: Path) -> None:
    """Save the picture. `lengths[n]` is how many finished games took `n` rounds."""
    figure = Figure(figsize=(12, 9), dpi=130, layout=ConstrainedLayoutEngine(**_MARGINS))
    figure.suptitle(f"{figures.games:,} games of War: {figures.rules}", size=17, weight="bold")
    if left_out := figures.games - sum(figures.finished_by_aces):
        note = f"Endless and unfinished games are left out: {left_out:,} of {figures.games:,}."
        figure.supxlabel(note, size=12, style="italic")
    if figures.hands:  # They leave nothing to be said of the deal.
        figure.set_figheight(5.2)
        _draw_lengths(axes := figure.subplots(), figures, lengths)
        axes.set_title(
            f"Player 1 won {figures.outcomes['player1'] / figures.games:.1%}", loc="right", size=15
        )
    else:
        panels = figure.subplot_mosaic("LL;SA", width_ratios=(3, 2))
        _draw_lengths(panels["L"], figures, lengths)
        _draw_strength(panels["S"], figures)
        _draw_aces(panels["A"], figures)
    figure.savefig(path, format=format_of(path))


def _draw_lengths(axes: Axes, figures: Figures, lengths: Counts) -> None:
    _label(axes, "How long a game lasts", "Rounds", "Share of finished games")
    if figures.mean_rounds is None or figures.median_rounds is None:
        axes.text(0.5, 0.5, "No game finished", ha="center", size=14, transform=axes.transAxes)
        return
    games = int(lengths.sum())
    shown = int(lengths.cumsum().searchsorted(SHARE_SHOWN * games)) + 1
    bars = min(MOST_BARS, ceil(2 * games**0.5))
    # Most games have an even number of rounds, so bars of an odd width would come out ragged.
    halves = MaxNLocator(bars, steps=[1, 2, 5, 10], integer=True).tick_values(0, shown / 2)
    edges = 2 * np.asarray(halves, int)
    width = edges[1] - edges[0]
    heights, _ = np.histogram(np.arange(len(lengths)), edges - 0.5, weights=lengths / games)
    axes.bar(edges[:-1], heights, width, align="edge", color=_BLUE, edgecolor="white", lw=0.4)
    median, mean = figures.median_rounds, figures.mean_rounds
    axes.axvline(median, color=_INK, lw=1.8, label=f"Median {median:,.0f}")
    axes.axvline(mean, color=_RED, lw=1.8, ls="--", label=f"Mean {mean:,.1f}")
    axes.legend(title=f"Longest {len(lengths) - 1:,}", fontsize=13, title_fontsize=13)
    axes.set_xlabel(f"Rounds, in bars of {width}")
    axes.set_xlim(0, edges[-1])
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _draw_strength(axes: Axes, figures: Figures) -> None:
    """Neighbouring strengths are pooled until they have enough games for a point."""
    across = "Sum of the ranks dealt to player 1"
    _label(axes, "What a strong hand is worth", across, "Wins, with 95% interval")
    finished = sum(figures.finished_by_strength.values())
    games = wins = total = 0
    for strength, count in figures.finished_by_strength.items():
        own = figures.win_by_strength[strength]
        games, wins = games + count, wins + round(own.value * count if own else 0)
        total += strength * count
        is_last = strength == max(figures.finished_by_strength)
        if games < min(GAMES_A_POINT, finished / FEWEST_POINTS) and not is_last:
            continue
        if chance := share(wins, games):
            axes.errorbar(total / games, chance.value, _errors(chance), fmt="o", ms=4, color=_BLUE)
        games = wins = total = 0
    axes.set_ylim(0, 1.09)


def _errors(chance: Estimate) -> list[list[float]]:
    return [[chance.value - (chance.low or 0)], [(chance.high or 1) - chance.value]]


def _draw_aces(axes: Axes, figures: Figures) -> None:
    _label(axes, "What the aces are worth", "Aces dealt to player 1", "Wins, with 95% interval")
    for aces, chance in enumerate(figures.win_by_aces):
        if chance and chance.low is not None and chance.high is not None:
            errors = _errors(chance)
            axes.bar(aces, chance.value, 0.7, color=_BLUE, yerr=errors, capsize=4, ecolor=_INK)
            axes.text(aces, chance.high + 0.02, f"{chance.value:.1%}", ha="center", size=13)
    axes.set(xticks=range(len(figures.win_by_aces)), xlim=(-0.6, 4.6), ylim=(0, 1.09))


def _label(axes: Axes, title: str, across: str, up: str) -> None:
    axes.set_title(title, size=15, loc="left", pad=10)
    axes.set_xlabel(across, size=13)
    axes.set_ylabel(up, size=13)
    axes.tick_params(labelsize=12)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=_GRID)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
