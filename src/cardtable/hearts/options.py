"""The kinds of option. `rules.py` has the table that is made of them."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple

from cardtable.errors import BadInput, check_choice, check_range, quote
from cardtable.hearts.values import MAX_VALUE, CardValues
from cardtable.runtime.arguments import plain_int


@dataclass(frozen=True)
class Option:
    """All that flags, forms, records and the rules in force need to know of one option."""

    kind: ClassVar[str]

    flag: str
    default: Any
    _: KW_ONLY
    key: str = ""
    """Its name in records, forms and the bot protocol: that of its field, unless given."""
    label: str
    """Its name in a form."""
    help: str
    """A sentence about it."""
    unused_when: tuple[str, object] | None = None
    """Another option's key, and the value of that one which leaves this one without effect."""
    is_stated: bool = True
    """Whether the rules in force give it a sentence, which the list of values does not need."""
    since: int = 2
    """The first version of the record that has it."""

    def field(self) -> Any:
        """The field of `Rules` that holds this option."""
        return field(default=self.default, metadata={"option": self})

    def check(self, value: Any) -> Any:
        """`value` as `Rules` keeps it. One that this option cannot have raises `BadInput`."""
        raise NotImplementedError

    def is_unused(self, values: Mapping[str, Any]) -> bool:
        """Whether the other options' `values`, by key, leave this one without effect."""
        return self.unused_when in values.items() if self.unused_when else False

    def is_classic(self, value: Any) -> bool:
        """Whether a deal under `value` is one of the classic game, with no house rule."""
        return bool(value == self.default or self.since == 1)

    def arguments(self, value: Any) -> list[str]:
        """The words of a command line that ask for `value`."""
        return [] if value is None else [self.flag, str(value)]

    def sentence(self, value: Any) -> str:
        """The rule that `value` puts in force, or nothing. `{moon}` stands for a moon's worth."""
        return ""


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    """A rule that is on or off. Its `help` states the rule when it is on."""

    kind = "switch"

    when_off: str = ""

    @property
    def negative_flag(self) -> str:
        """The flag that turns it off."""
        return self.flag.replace("--", "--no-")

    def check(self, value: Any) -> Any:
        if not isinstance(value, bool):
            raise BadInput(f"{self.key} must be true or false, not {quote(value)}")
        return value

    def arguments(self, value: Any) -> list[str]:
        return [self.flag if value else self.negative_flag]

    def sentence(self, value: Any) -> str:
        return self.help if value else self.when_off


class Way(NamedTuple):
    """One value of a `Choice`."""

    label: str
    sentence: str
    is_house_rule: bool = False
    """Whether it is one, although its option belongs to the classic game."""


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    """One of a few words."""

    kind = "choice"

    ways: Mapping[str, Way]

    def check(self, value: Any) -> Any:
        check_choice(f"the {self.key}", value, tuple(self.ways))
        return value

    def is_classic(self, value: Any) -> bool:
        return super().is_classic(value) and not self.ways[value].is_house_rule

    def sentence(self, value: Any) -> str:
        return self.ways[value].sentence


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    """A whole number, or `None` if that is its default. Its `help` states the rule, with an N."""

    kind = "number"

    noun: str
    """What an error calls it."""
    limits: tuple[int, int]

    def check(self, value: Any) -> Any:
        if value is not None or self.default is not None:
            check_range(self.noun, value := plain_int(value), *self.limits)
        return value

    def sentence(self, value: Any) -> str:
        return "" if value is None else self.help.replace(" N", f" {value:,}")


@dataclass(frozen=True, kw_only=True)
class Values(Option):
    """A whole number for each of any cards."""

    kind = "values"

    limits: tuple[int, int] = (-MAX_VALUE, MAX_VALUE)

    def check(self, value: Any) -> Any:
        return CardValues(value)

    def arguments(self, value: Any) -> list[str]:
        return [word for code, cost in value.items() for word in (self.flag, f"{code}={cost}")]


def declared_in(table: Any) -> dict[str, Option]:
    """The options of a dataclass, by the names of its fields."""
    options = {each.name: each.metadata["option"] for each in fields(table)}
    return {name: replace(option, key=option.key or name) for name, option in options.items()}
