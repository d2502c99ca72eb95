"""`cardtable drill`: practice on one's own mistakes, and on puzzles."""

from typing import Annotated

from typer import Option

from cardtable.store import Store


def drill(
    theme: Annotated[
        str | None,
        Option("--theme", metavar="THEME", help="Learn one idea, such as void, duck or stopper."),
    ] = None,
) -> None:
    """Practise your mistakes, and solve puzzles."""
    from cardtable.study.drills import theme_named
    from cardtable.terminal.drills import practise
    from cardtable.terminal.review import catch_up

    theme = None if theme is None else theme_named(theme)
    catch_up(store := Store())
    practise(store, theme)
