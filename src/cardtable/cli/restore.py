"""`cardtable restore`: the way back from a backup."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from cardtable.runtime.files import user_path
from cardtable.runtime.text import printable
from cardtable.store import Store

EXAMPLES = """\
Examples:

  cardtable restore cards.sqlite3    go back to what cardtable backup wrote"""


def restore(
    file: Annotated[Path, Argument(metavar="FILE", help="The backup.", readable=False)],
) -> None:
    """Go back to a backup, and keep what it replaces."""
    from cardtable.store import backup

    store, file = Store(), user_path(file)
    kept = backup.restore(store, file)
    print(printable(f"Restored {store.path} from {file}"), file=sys.stderr)
    if kept:
        print(printable(f"What was there is now in {kept}"), file=sys.stderr)
