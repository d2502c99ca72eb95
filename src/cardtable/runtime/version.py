"""The version of cardtable, which a saved result states."""

from functools import cache


@cache
def this_version() -> str:
    """That of the installed package."""
    from importlib.metadata import version  # It is slow to load.

    return version("cardtable")
