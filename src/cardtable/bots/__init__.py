"""The built-in bots. Each is given a `View` and nothing else."""

from cardtable.bots.levels import make_bot

__all__ = ["make_bot"]
