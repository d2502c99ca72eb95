"""A command line as people type it, respelled as Typer reads it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal

from cardtable.hearts.passing import STEPS
from cardtable.runtime.files import user_path

_NUMBER = re.compile(r"\d{1,3}([, '_])\d{3}(?:\1\d{3})*|\d{1,20}(?:\.\d{1,20})?e\+?\d\d?", re.I)
_NO_FLAG = r"(?!-.).*"  # A lone dash in a deal is a hand.
_LISTS = {
    **dict.fromkeys(("--deal", "--hands", "--hand", "--plays", "--passed", "--received"), _NO_FLAG),
    "--seats": rf"(?!\d+\Z){_NO_FLAG}",  # A number after them is a match's ID.
    "--pass": rf"(?:{'|'.join(STEPS)}|,)+",  # The names of bots may follow.
    "--totals": r"(?:-?\d|,)+",
}
"""The words over which a flag's text may run on, since people leave the quotation marks out."""


def respell(arguments: Iterable[str], kinds: Mapping[str, str]) -> Iterator[str]:
    """`arguments` with plain numbers, one word for each value, and the home folder for `~`.

    `kinds` names the type of each flag that takes a value.
    """
    words = list(arguments)
    while words:
        word = words.pop(0)
        flag, equals, value = word.partition("=")
        if flag not in kinds or not (equals or words):
            yield _at_home(word)
            continue
        values = [value if equals else words.pop(0)]
        if flag in _LISTS and kinds[flag] == "str":
            while words and re.fullmatch(_LISTS[flag], words[0], re.I | re.S):
                values.append(words.pop(0))
        if flag == "--seats":
            yield from (f"{flag}={_at_home(seat)}" for seat in _seats(values))
        elif kinds[flag].startswith("int"):
            yield f"{flag}={_whole_number(values[0])}"
        else:
            yield f"{flag}={_at_home(' '.join(values))}"


def _seats(values: list[str]) -> Iterator[str]:
    """Spaces part the names of levels, but a command or the name of a file may hold them."""
    for value in values:
        if re.search("[:.]", value):
            yield value.removesuffix(",")
        else:
            yield from re.split(r"\s*[,;]\s*|\s+", value.strip(" ,"))


def _whole_number(text: str) -> str:
    """1,000,000 and 1e6 as 1000000. Anything else is left for Typer to judge."""
    if found := _NUMBER.fullmatch(" ".join(text.split())):
        number = Decimal(found[0].replace(found[1] or ",", ""))
        if number == int(number):
            return str(int(number))
    return text


def _at_home(text: str) -> str:
    return str(user_path(text)) if text.startswith("~") else text
