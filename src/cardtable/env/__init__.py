"""Hearts for reinforcement learning: `HeartsEnv` for PettingZoo, and `BatchEnv` for speed."""

from typing import TYPE_CHECKING, Any

from cardtable.env.batch import BatchEnv
from cardtable.env.layout import ACTIONS, OBSERVATION_SIZE, OBSERVATION_VERSION

if TYPE_CHECKING:
    from cardtable.env.aec import HeartsEnv

__all__ = ["ACTIONS", "OBSERVATION_SIZE", "OBSERVATION_VERSION", "BatchEnv", "HeartsEnv"]


def __getattr__(name: str) -> Any:
    if name != "HeartsEnv":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cardtable.env.aec import HeartsEnv  # It alone needs the extra.

    return HeartsEnv
