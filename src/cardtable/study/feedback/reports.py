"""A page for each entry of a tournament. It tells of the others only as the class's mean."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from cardtable.arena import Standing, Tournament
from cardtable.arena.replay import DEALS_FLAG
from cardtable.arena.round_robin import report
from cardtable.arena.round_robin.entries import numbered
from cardtable.arena.round_robin.page import template
from cardtable.bots.levels import LEVELS, SEARCH
from cardtable.cards import short_name
from cardtable.coach.themes import THEMES
from cardtable.hearts.describe import rules_as_flags, rules_in_force
from cardtable.runtime.fanout import fan_out
from cardtable.seats.names import command_line
from cardtable.store.files import write_file
from cardtable.study.feedback.assessment import Assessment, assess
from cardtable.study.feedback.habits import HABITS
from cardtable.study.feedback.hands import Sample, sample_log

FEWEST_TRIALS, MOST_TRIALS, LINES_A_TRIAL = 60, 200, 6
"""More of an entry's decisions are measured if it played more, which took longer too."""
SUSPECTS = 5
MAX_NAME_BYTES = 100

_WHO = re.compile(r"""(seat \d, )?the bot ('.*?'|".*?")(?=[ :])""")
_NOT_IN_A_NAME = re.compile(
    r'[\\/:*?"<>|]|^[. ]|^(?=(con|prn|aux|nul|com\d|lpt\d)$)', re.IGNORECASE
)


class _Entry(NamedTuple):
    standing: Standing
    found: Assessment


def write_reports(
    result: Tournament,
    log: Path,
    folder: Path,
    jobs: int | None,
    progress: Callable[[int, int], object],
) -> None:
    """Write a page for each entry into `folder`, from the tournament's `log`."""
    out = {standing.name for standing in result.standings if standing.fault}
    samples = sample_log(log, out) if result.pairings else {}
    ranked: dict[str, _Entry] = {}
    if samples:
        SEARCH.wait_if_new()
    standings = [standing for standing in result.standings if standing.name in samples]
    work = [(standing.name, samples[standing.name]) for standing in standings]
    with closing(fan_out(_assess, work, jobs=jobs)) as assessments:
        for standing, found in zip(standings, assessments, strict=True):
            ranked[standing.name] = _Entry(standing, found)
            progress(len(ranked), len(work))
    names = numbered(_file_name(standing.name) for standing in result.standings)
    for standing, name in zip(result.standings, names, strict=True):
        write_file(folder / f"{name}.html", _page(result, standing, ranked), "a report")


def _assess(work: tuple[str, Sample]) -> Assessment:
    name, sample = work
    trials = min(FEWEST_TRIALS + sample.of_lines // LINES_A_TRIAL, MOST_TRIALS)
    return assess(sample.hands(name), trials=trials, suspects=SUSPECTS, jobs=1)


def _file_name(name: str) -> str:
    """As any system can have it."""
    return _NOT_IN_A_NAME.sub("_", name).encode()[:MAX_NAME_BYTES].decode(errors="ignore")


def _page(result: Tournament, own: Standing, ranked: Mapping[str, _Entry]) -> str:
    columns = {"The class": [entry for name, entry in ranked.items() if name not in LEVELS]}
    columns |= {name: [ranked[name]] for name in LEVELS if name in ranked and name != own.name}
    columns = {name: entries for name, entries in columns.items() if entries}
    found = ranked[own.name].found if own.name in ranked else None

    def beside(figure: Callable[[_Entry], float | None]) -> list[float | None]:
        """For each column, the mean of a figure."""
        known = ([it for it in map(figure, each) if it is not None] for each in columns.values())
        return [mean(figures) if figures else None for figures in known]

    def of_theme(theme: str | None, entry: _Entry) -> float:
        return entry.found.loss(theme)[0]

    def of_habit(at: int, entry: _Entry) -> float | None:
        chances, took, _ = entry.found.habits[at]
        return took / chances if chances else None

    table = f"--seed {result.seed} --players {result.players}"
    rules = command_line(rules_as_flags(result.rules, DEALS_FLAG))
    return template(__name__, "report.html", card=short_name).render(
        result=result,
        own=own,
        found=found,
        ranked=len(ranked),
        columns=columns,
        fault=_WHO.sub("your bot", report.reason(own).removesuffix(" To replay it:"), count=1),
        practice=f"cardtable arena YOUR_FILE.py random --start 1 --deals 200 {table} {rules}",
        rules=rules_in_force(result.rules),
        themes=THEMES,
        habits=HABITS,
        beside_standing=lambda name: beside(lambda entry: getattr(entry.standing, name)),
        beside_theme=lambda theme: beside(partial(of_theme, theme)),
        beside_habit=lambda at: beside(partial(of_habit, at)),
    )
