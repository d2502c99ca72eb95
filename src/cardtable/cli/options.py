"""Flags that several commands share."""

from typing import Annotated

from typer import Option

from cardtable.hearts.rules import MOONS, PASSES, PRESETS

_RULES = "Rules"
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


def _switch(name: str, help: str) -> object:
    return Option(f"--{name}/--no-{name}", help=help, rich_help_panel=_RULES, show_default=False)


Preset = Annotated[str, word_option("--rules", tuple(PRESETS), "The preset.", _RULES)]
Passing = Annotated[str | None, word_option("--pass", PASSES, "Where cards go.", _RULES)]
Moon = Annotated[str | None, word_option("--moon", MOONS, "How a moon scores.", _RULES)]
SafeFirstTrick = Annotated[bool | None, _switch("safe-first-trick", "No points on trick one.")]
BreakHearts = Annotated[bool | None, _switch("break-hearts", "No heart is led until broken.")]
QueenBreaks = Annotated[bool | None, _switch("queen-breaks", "The queen breaks hearts too.")]
Jack = Annotated[bool | None, _switch("jack", "The jack of diamonds scores -10.")]
Target = Annotated[
    int | None,
    Option(metavar="N", help="Play until someone has N points (100).", rich_help_panel=_RULES),
]

Seed = Annotated[int | None, Option(metavar="N", help="Make the run repeatable.")]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
Jobs = Annotated[
    int | None, Option(metavar="N", help="Cores to use (all of them).", rich_help_panel=_WORK)
]
Cluster = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask scheduler.", rich_help_panel=_WORK),
]
