"""Hearts for reinforcement learning: for PettingZoo, for Gymnasium, and in batches for speed."""

from contextlib import suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any

from cardtable.env.batch import BatchEnv
from cardtable.env.layout import ACTIONS, OBSERVATION_SIZE, OBSERVATION_VERSION
from cardtable.env.views import observe

if TYPE_CHECKING:
    from cardtable.env.aec import HeartsEnv
    from cardtable.env.solo import SoloEnv

__all__ = [
    "ACTIONS",
    "OBSERVATION_SIZE",
    "OBSERVATION_VERSION",
    "BatchEnv",
    "HeartsEnv",
    "SoloEnv",
    "observe",
]

_NEED_THE_EXTRA = {"HeartsEnv": "aec", "SoloEnv": "solo"}

with suppress(ImportError):  # `BatchEnv` works without the extra.
    import gymnasium

    gymnasium.register(
        "cardtable/Hearts-v0",
        entry_point=f"{__name__}.solo:SoloEnv",
        vector_entry_point=f"{__name__}.vector:SoloVectorEnv",
    )


def __getattr__(name: str) -> Any:
    if name not in _NEED_THE_EXTRA:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_NEED_THE_EXTRA[name]}"), name)
