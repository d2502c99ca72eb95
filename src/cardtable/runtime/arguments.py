"""Checks on the types of a library call's arguments."""

from collections.abc import Iterable
from numbers import Integral
from types import UnionType
from typing import TypeVar, cast

from cardtable.errors import BadInput, quote

Value = TypeVar("Value")


class WrongType(BadInput, TypeError):
    """An argument is not the kind of thing that it has to be."""


def check_type(name: str, value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse an argument that is not of this `kind`, which `wanted` puts in words."""
    if not isinstance(value, kind):
        raise WrongType(f"{name} must be {wanted}, not {quote(value)}")


def check_list(name: str, value: object) -> None:
    """Refuse an argument that holds no items, or only the letters of a word."""
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise WrongType(f"{name} must be a list, not {quote(value)}")


def check_callback(name: str, value: object) -> None:
    """Refuse an argument that cannot be called. `None` stands for no call."""
    if value is not None and not callable(value):
        raise WrongType(f"{name} must be a function, not {quote(value)}")


def plain_int(value: Value) -> Value:
    """A NumPy integer as an `int`. Anything else is left for the checks to judge."""
    if not isinstance(value, int) and isinstance(value, Integral):
        return cast(Value, int(value))
    return value
