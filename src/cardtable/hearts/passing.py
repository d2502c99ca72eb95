"""Where the pass goes: one way for good, the usual rotation, or a table's own cycle."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardtable.errors import BadInput, quote
from cardtable.hearts.options import Choice

MOST_STEPS = 12


class Step(NamedTuple):
    """One deal of a cycle."""

    label: str
    way: str
    """The name of the cycle that has no other step."""


STEPS = {
    "left": Step("Left", "clockwise"),
    "right": Step("Right", "counterclockwise"),
    "across": Step("Across", "across"),
    "hold": Step("No pass", "none"),
}
_SPELLINGS = {word: name for name, step in STEPS.items() for word in (name, step.way)}
_ROTATIONS = {3: (1, -1, 0), 4: (1, -1, 2, 0), 5: (1, -1, 2, -2, 0), 6: (1, -1, 2, -2, 3, 0)}


@dataclass(frozen=True, kw_only=True)
class Passing(Choice):
    """One of the `ways`, or a cycle of `STEPS`, which is kept as "left,right,across"."""

    def check(self, value: Any) -> Any:
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        words = re.findall(r"[^\s,;]+", text.lower())
        if words == ["rotate"]:
            return "rotate"
        if value is None or not words or not _SPELLINGS.keys() >= set(words):
            raise BadInput(
                f"the pass must be one of {', '.join(self.ways)},"
                f" or a cycle of {', '.join(STEPS)}, not {quote(value)}"
            )
        if len(words) > MOST_STEPS:
            raise BadInput(f"a cycle of passes has {MOST_STEPS} steps at most, not {len(words):,}")
        steps = [_SPELLINGS[word] for word in words]
        return ",".join(steps) if len(set(steps)) > 1 else STEPS[steps[0]].way

    def is_classic(self, value: Any) -> bool:
        return True  # Each deal of a cycle is one that some of the `ways` have.

    def sentence(self, value: Any) -> str:
        if value in self.ways:
            return super().sentence(value)
        labels = (STEPS[step].label.lower() for step in value.split(","))
        return f"The pass changes with each deal, and starts over: {', '.join(labels)}."


def offsets(passing: str, players: int) -> tuple[int, ...]:
    """How many seats clockwise each deal's pass goes. A table with no seat across is refused."""
    if passing == "rotate":
        return tuple(seats % players for seats in _ROTATIONS[players])
    if "across" in passing and players % 2:
        raise BadInput(f"passing across needs four players or six, not {players}")
    seats = {"left": 1, "right": players - 1, "across": players // 2, "hold": 0}
    return tuple(seats[_SPELLINGS[word]] for word in passing.split(","))
