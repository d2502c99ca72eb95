"""`cardtable serve`: the table in a browser."""

import os
import webbrowser
from dataclasses import replace
from threading import Thread
from typing import Annotated

from typer import Option

from cardtable.bots.levels import DEFAULT_LEVEL, warm_up
from cardtable.web.settings import Settings

EXAMPLES = """Examples:

  cardtable serve

  cardtable serve --host 0.0.0.0

  cardtable serve --no-browser --public-url https://cards.example.org"""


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
) -> None:
    """Play Hearts in a browser, alone or with friends."""
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # One position is too little to share out.
    from cardtable.web.server import listen, make_server
    from cardtable.web.site import Site

    settings = Settings(
        host=host.strip(),
        port=port,
        public_url=public_url,
        stand_in_after=stand_in_after,
        max_tables=max_tables,
        max_connections=max_connections,
    )
    with listen(settings) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        site = Site(settings)
        own_url = settings.url("localhost" if settings.listens_everywhere else settings.host)
        link = f"{own_url}/host/{site.host_key.key}"
        print(f"Your table: {link}")
        if not settings.is_private:
            print(f"Keep that link to yourself. Other people use {site.guests_url}")
        print("Ctrl-C stops the server. Every match is saved as it goes.", flush=True)
        if not no_browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        site.hall.thinkers.coach.warm_up()
        Thread(target=warm_up, args=[DEFAULT_LEVEL], daemon=True).start()
        make_server(site).run([listener])
