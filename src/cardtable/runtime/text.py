"""Making numbers and other people's text fit to print."""

from collections.abc import Iterable


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """A number of things: "1 war", "1,024 rounds"."""
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def printable(text: str, stand_in: str = "?") -> str:
    """Someone else's text, with nothing left in it that a terminal would obey."""
    return "".join(character if character.isprintable() else stand_in for character in text)


def listed(names: Iterable[str]) -> str:
    """Things in a sentence: "A, B and C"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last
