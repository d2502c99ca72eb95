"""`cardtable serve`: the table in a browser."""

import logging
import os
import signal
import sys
import webbrowser
from contextlib import suppress
from dataclasses import replace
from threading import Thread
from typing import Annotated

from typer import Option

from cardtable.web.settings import Settings

EXAMPLES = """Examples:

  cardtable serve

  cardtable serve --host 0.0.0.0

  cardtable serve --public-url https://cards.example.org --proxy 127.0.0.1"""


def _sharing(help: str, metavar: str = "N") -> object:
    return Option(metavar=metavar, help=help, rich_help_panel="Sharing")


def serve(
    host: Annotated[
        str, Option("--host", metavar="HOST", help="Where to listen; 0.0.0.0 lets friends in.")
    ] = Settings.host,
    port: Annotated[int, Option(metavar="N", help="The port; 0 is any free one.")] = Settings.port,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the link.")] = False,
    public_url: Annotated[str | None, _sharing("The address that guests use.", "URL")] = None,
    stand_in_after: Annotated[
        int, _sharing("The wait before a bot plays for someone who has left.", "SECONDS")
    ] = Settings.stand_in_after,
    max_tables: Annotated[int, _sharing("The limit on live tables.")] = Settings.max_tables,
    max_connections: Annotated[int, _sharing("The limit on browsers.")] = Settings.max_connections,
    proxy: Annotated[
        list[str] | None, _sharing("A reverse proxy, whose X-Forwarded-For is trusted.", "ADDRESS")
    ] = None,
    max_visitor_tables: Annotated[
        int, _sharing("The limit on one visitor's live tables.")
    ] = Settings.max_visitor_tables,
    max_visitor_matches: Annotated[
        int, _sharing("The limit on one visitor's saved matches.")
    ] = Settings.max_visitor_matches,
    max_new_a_minute: Annotated[
        int, _sharing("The limit on new visitors, and on new tables, from one address.")
    ] = Settings.max_new_a_minute,
    verbose: Annotated[bool, Option("--verbose", help="Log more than the faults.")] = False,
) -> None:
    """Play Hearts in a browser, alone or with friends."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # One position is too little to share out.
    from cardtable.store import Store
    from cardtable.store.folder import locked
    from cardtable.store.saved import HOST
    from cardtable.web.context import Context
    from cardtable.web.hosting.server import Server, configure, listen
    from cardtable.web.site import make_app

    settings = Settings(
        host=host.strip(),
        port=port,
        public_url=public_url,
        proxies=tuple(proxy or ()),
        stand_in_after=stand_in_after,
        max_tables=max_tables,
        max_connections=max_connections,
        max_visitor_tables=max_visitor_tables,
        max_visitor_matches=max_visitor_matches,
        max_new_a_minute=max_new_a_minute,
    )
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("cardtable").setLevel(logging.INFO if verbose else logging.WARNING)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Uvicorn stops first, then calls this.
    with listen(settings) as listener, locked(Store().path.parent, alone=False):
        settings = replace(settings, port=listener.getsockname()[1])
        context = Context(settings, _show_invitation)
        entrance = f"{settings.url(settings.own_name)}/host/"
        print(f"Your table: {entrance}{context.devices.host_key}")
        if not settings.is_private:
            print(f"Keep that link to yourself. Other people use {context.network.guests_url}")
            _show_invitation(context.network.guests_url)
        print("Ctrl-C stops the server. Every match is saved as it goes.", flush=True)
        if not no_browser:  # Other users can read a command line, so this link works once.
            link = entrance + context.devices.links.add(HOST)
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        context.thinker.start(with_batches=True)
        Server(configure(make_app(context), settings), context.stop).run([listener])


def _show_invitation(url: str) -> None:
    """Only a terminal is shown it: a table's link does not belong in a log."""
    from cardtable.web.hosting.qr import print_code

    if sys.stdout.isatty():
        with suppress(OSError):
            print(f"\nFriends can scan this, or open {url}")
            print_code(url)
