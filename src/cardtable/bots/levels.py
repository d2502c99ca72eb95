"""The levels by name. A level's module loads only when it is asked for."""

from importlib import import_module
from typing import Any

from cardtable.errors import check_choice, check_range
from cardtable.hearts.player import Player
from cardtable.runtime.arguments import plain_int
from cardtable.runtime.kernels.precompile import Precompiled

QUICK_LEVELS, SEARCHER = ("random", "easy", "medium", "club", "hard"), "expert"
LEVELS = (*QUICK_LEVELS, SEARCHER)
DEFAULT_LEVEL = "hard"
MAX_SAMPLES = 100_000
SEARCH = Precompiled(
    f"cardtable.bots.{SEARCHER}",
    "Compiling the search, once after an install or an upgrade. It takes about half a minute.",
)
"""The kernels of `expert` and the coach."""
QUICK = Precompiled("cardtable.bots.tables")
"""Those of the other levels, which Python stands in for until they are loaded."""
RESEARCH = Precompiled(
    "cardtable.bots.chances",
    "Compiling the policy and the rollouts, once after an install or an upgrade."
    " It takes about a minute.",
)
"""Those behind `policy`, `belief`, `sample_deals` and `rollouts`. They are compiled when one of
these is first imported, since a bot has longer to load than to move."""


def check_samples(samples: int | None) -> None:
    """Refuse a search budget that is out of range. `None` stands for the default."""
    if samples is not None:
        check_range("the number of samples", samples, 1, MAX_SAMPLES)


def make_bot(level: str, samples: int | None = None) -> Player:
    """A bot of this level. `samples` is how many deals `expert` may draw for a move."""
    check_choice("the level", level, LEVELS)
    check_samples(samples := plain_int(samples))
    bot: Player = level_class(level)(samples) if level == SEARCHER else level_class(level)()
    return bot


def level_class(level: str) -> Any:
    """The subclass of `Player` that is this level."""
    return getattr(import_module(f"cardtable.bots.{level}"), f"{level.title()}Bot")


def warm_up(level: str) -> None:
    """Do now, on any thread, the loading and compiling that this level's first move would do."""
    module = import_module(f"cardtable.bots.{level}")
    if hasattr(module, "warm_up"):
        module.warm_up()
