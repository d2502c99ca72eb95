"""QR codes, for a page to draw and for a terminal."""

from io import StringIO

import segno

from cardtable.web.wire.pages import Link


def link_to(url: str) -> Link:
    """`url`, with its code."""
    return Link(url, ["".join(map(str, row)) for row in segno.make_qr(url).matrix])


def print_code(url: str) -> None:
    """Draw the code in a terminal, white on black whatever the terminal's own colours."""
    segno.make_qr(url).terminal(drawn := StringIO(), compact=True)
    print(*(f"\x1b[97;40m{row}\x1b[0m" for row in drawn.getvalue().splitlines()), sep="\n")
