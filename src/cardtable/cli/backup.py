"""`cardtable backup`: a copy of the database, taken safely while it is in use."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument

from cardtable.runtime.files import user_path
from cardtable.runtime.text import printable
from cardtable.store import Store
from cardtable.store.files import check_writable

EXAMPLES = """\
Examples:

  cardtable backup cards.sqlite3    everyone's matches, even while a server runs"""


def backup(
    file: Annotated[Path, Argument(metavar="FILE", help="Where to write it.", readable=False)],
) -> None:
    """Copy all the saved matches to one file, and check it."""
    from cardtable.store.backup import back_up

    store, file = Store(), user_path(file)
    check_writable(file, "the backup")
    os.umask(0o077)  # It holds every hand, and the host's key.
    back_up(store, file)
    print(printable(f"Copied {store.path} to {file}"), file=sys.stderr)
