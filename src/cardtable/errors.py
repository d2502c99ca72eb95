"""The exceptions that bad input raises, and the checks that several modules share."""

from collections.abc import Iterator
from contextlib import contextmanager

MAX_SEED = 2**63 - 1


class BadInput(ValueError):
    """Something given to cardtable cannot be used. The message is one line that says why."""


class InvalidCard(BadInput):
    """A suit, a value or a piece of text names no card."""


class OutOfCards(BadInput):
    """More cards were asked of a deck or a hand than it holds."""


class IllegalMove(BadInput):
    """A move breaks a rule. Each rule has a subclass, in `cardtable.hearts`."""


class Failure(RuntimeError):
    """Work stopped through no fault of the input. The message says why."""


class MissingExtra(Failure, ImportError):
    """A feature needs an optional group of packages that is not installed."""

    def __init__(self, extra: str) -> None:
        super().__init__(
            f'this needs the {extra} extra: in the cardtable folder, run pip install ".[{extra}]"'
        )


class Notice(UserWarning):
    """Part of the input was passed over, and the work went on."""


def quote(text: object, limit: int = 40) -> str:
    """Someone's input, made fit for a one-line message: short, with control codes escaped."""
    shown = repr(text)
    return shown if len(shown) <= limit else f"{shown[:limit]}..."


def quote_path(path: object) -> str:
    """`quote`, with room for the name of a file."""
    return quote(str(path), 200)


@contextmanager
def trying_to(action: str, kind: type[Exception] = BadInput) -> Iterator[None]:
    """Turn the system's refusal of `action`, such as "read the file", into an error of ours."""
    try:
        yield
    except OSError as error:
        raise kind(f"cannot {action}: {error.strerror}") from None


@contextmanager
def saying_where(where: str) -> Iterator[None]:
    """Begin the message of any `BadInput` with `where` it lies, such as "deal 2"."""
    try:
        yield
    except BadInput as error:
        raise type(error)(f"{where}: {error}") from None


def check_range(name: str, number: object, low: int, high: int) -> None:
    """Refuse anything but a whole number from `low` to `high`."""
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise BadInput(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quote(number)}"
        )


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuse anything but one of `choices`."""
    if value not in choices:
        raise BadInput(f"{name} must be one of {', '.join(choices)}, not {quote(value)}")


def check_seed(seed: int | None) -> None:
    """Refuse a seed that does not fit in 63 bits. `None` stands for no seed."""
    if seed is not None:
        check_range("the seed", seed, 0, MAX_SEED)
