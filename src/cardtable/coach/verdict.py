"""What the coach makes of one decision."""

from dataclasses import dataclass
from typing import Any

from cardtable.coach.decisions import kind_of
from cardtable.coach.options import Option
from cardtable.hearts import View
from cardtable.hearts.record import codes


@dataclass(frozen=True)
class Verdict:
    """The coach's figures for one decision. Its `loss` is 0 unless it was clearly a mistake."""

    view: View
    chosen: Option
    best: Option
    loss: float
    reason: str
    options: tuple[Option, ...]
    """Every choice, from the first look. A mistake's two have been measured again since."""
    themes: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """The verdict as `cardtable review --json` prints it."""
        view = self.view
        return {
            "deal": view.deal_number,
            "seat": view.seat,
            "kind": kind_of(view),
            "plays": codes([card for _, card in view.plays]),
            "hand": codes(view.hand),
            "chosen": self.chosen.as_dict(),
            "best": self.best.as_dict(),
            "loss": round(self.loss, 4),
            "reason": self.reason,
            "themes": list(self.themes),
            "options": [each.as_dict() for each in self.options],
        }
