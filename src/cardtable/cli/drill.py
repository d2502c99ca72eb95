"""`cardtable drill`: practice on one's own mistakes."""

from cardtable.store import Store


def drill() -> None:
    """Practise your mistakes until you get them right."""
    from cardtable.terminal.drills import practise
    from cardtable.terminal.review import catch_up

    catch_up(store := Store())
    practise(store)
