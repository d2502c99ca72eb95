"""The built-in bots, and what they make of a view. Each is given a `View` and nothing else."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardtable.bots.levels import RESEARCH, make_bot

if TYPE_CHECKING:
    from cardtable.bots.chances import belief, policy

__all__ = ["belief", "make_bot", "policy"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    RESEARCH.wait_if_new()
    return getattr(import_module(RESEARCH.module), name)  # It loads NumPy.
