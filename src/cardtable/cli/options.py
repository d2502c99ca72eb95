"""Flags that several commands share."""

from typing import Annotated

from typer import Option

_WORK = "Spreading the work"


def _word(value: str | None) -> str | None:
    return value if value is None else value.strip().lower()


def word_option(flag: str, words: tuple[str, ...], help: str, panel: str | None = None) -> object:
    """A flag that takes one of `words` in any letter case. Whoever uses the word checks it."""
    return Option(
        flag,
        metavar=flag.strip("-").upper(),
        help=f"{help} One of: {', '.join(words)}.",
        callback=_word,
        rich_help_panel=panel,
    )


Seed = Annotated[int | None, Option(metavar="N", help="Make the run repeatable.")]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Cores to use (all of them).", rich_help_panel=_WORK)
]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask scheduler.", rich_help_panel=_WORK),
]
