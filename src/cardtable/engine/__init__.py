"""Hearts again, on bit masks, compiled with Numba. Only the names below are public.

Two of them need the networks, so they are made in `bots`, and loaded when they are asked for.
"""

from typing import TYPE_CHECKING, Any

from cardtable.engine.redeal import sample_deal

if TYPE_CHECKING:
    from cardtable.bots.lookahead import rollouts, sample_deals

__all__ = ["rollouts", "sample_deal", "sample_deals"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from cardtable.bots import levels, lookahead

    levels.RESEARCH.wait_if_new()
    return getattr(lookahead, name)
