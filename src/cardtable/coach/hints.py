"""Advice on the decision at hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from cardtable.cards import Card, short_name
from cardtable.coach.options import Cards, Option, to_option
from cardtable.errors import BadInput, IllegalMove
from cardtable.hearts import View
from cardtable.hearts.describe import pass_in_words
from cardtable.runtime.arguments import check_type
from cardtable.runtime.fanout import on_all_cores


@dataclass(frozen=True)
class Hint:
    """The options, best first, why the best is so, and the names of that reason's themes."""

    options: tuple[Option, ...]
    reason: str
    themes: tuple[str, ...] = ()

    @property
    def cards(self) -> Cards:
        """The best choice."""
        return self.options[0].cards

    def as_dict(self) -> dict[str, Any]:
        """The hint as `cardtable analyze --json` prints it."""
        options = [each.as_dict() for each in self.options]
        return {"reason": self.reason, "themes": list(self.themes), "options": options}


def hint(view: View, instead: Sequence[Card] = ()) -> Hint:
    """What the coach would do in this seat. The same view always gets the same hint.

    With `instead`, the reason says why not that choice. At the pass, fewer cards than a whole pass
    ask why not give them away, or why not keep them if they are among the best's.
    """
    check_type("view", view, View, "a View")
    check_choice(view, instead)
    from cardtable.coach.advice import Adviser  # It loads NumPy and Numba.

    with on_all_cores() as threads:
        adviser = Adviser(view, threads)
        said = adviser.why_not(instead) if instead else adviser.explanation
    ranked, other = adviser.ranked, said.pair.other
    if instead and all(each.cards != other.cards for each in ranked):
        ranked = [*ranked, other]
    return Hint(tuple(map(to_option, ranked)), said.text, said.themes)


def check_choice(view: View, cards: Sequence[Card], *, is_whole: bool = False) -> None:
    """Refuse cards that could not be a part of this seat's next move, or the whole of it."""
    if view.ask is None:
        raise BadInput("there is nothing to hint at: it is not your turn")
    for card in cards:
        check_type("a card", card, Card, "a Card")
        if card not in view.hand:
            raise IllegalMove(f"the {card} is not in your hand")
        if card not in view.legal:
            legal = " ".join(map(short_name, view.legal))
            raise IllegalMove(f"the rules do not let you play the {card} now; you may play {legal}")
    if len(set(cards)) < len(cards):
        raise IllegalMove("name each card once")
    most = view.rules.pass_size if view.ask == "pass" else 1
    if not most * is_whole <= len(cards) <= most:
        size = pass_in_words(view.rules) if view.ask == "pass" else "one card"
        raise IllegalMove(f"a {view.ask} is {size}, not {len(cards)}")
