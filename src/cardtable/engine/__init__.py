"""Hearts again, on bit masks, compiled with Numba. Only `sample_deal` is public."""

from cardtable.engine.redeal import sample_deal

__all__ = ["sample_deal"]
