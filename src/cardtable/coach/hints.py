"""Advice on the decision at hand."""

from dataclasses import dataclass
from typing import Any

from cardtable.coach.options import Cards, Option, to_option
from cardtable.errors import BadInput
from cardtable.hearts import View
from cardtable.runtime.arguments import check_type
from cardtable.runtime.fanout import on_all_cores

HINT_EFFORT = 360
"""About how many whole deals a hint plays out."""


@dataclass(frozen=True)
class Hint:
    """The options, best first, and why the best is better than the next."""

    options: tuple[Option, ...]
    reason: str

    @property
    def cards(self) -> Cards:
        """The best choice."""
        return self.options[0].cards

    def as_dict(self) -> dict[str, Any]:
        """The hint as `cardtable analyze --json` prints it."""
        return {"reason": self.reason, "options": [each.as_dict() for each in self.options]}


def hint(view: View) -> Hint:
    """What the coach would do in this seat. The same view always gets the same hint."""
    check_type("view", view, View, "a View")
    if view.ask is None:
        raise BadInput("there is nothing to hint at: it is not your turn")
    from cardtable.coach.explanations import explain_best  # These load NumPy and Numba.
    from cardtable.search.estimates import Analysis

    with on_all_cores() as threads:
        ranked = (analysis := Analysis(view, threads)).rank(HINT_EFFORT)
        return Hint(tuple(map(to_option, ranked)), explain_best(analysis, ranked))
