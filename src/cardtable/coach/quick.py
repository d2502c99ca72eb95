"""A hint from the policy alone, for while the search is being compiled."""

from dataclasses import dataclass

from cardtable.bots.levels import SEARCH, make_bot
from cardtable.cards import Card, display_order
from cardtable.coach.hints import Hint, hint
from cardtable.hearts import View

REASON = "It is what the hard level would do."
NOTE = "This is a quick hint, with no search: the coach is still compiling."


@dataclass(frozen=True)
class QuickHint:
    """A choice with no figures behind it."""

    cards: tuple[Card, ...]
    reason: str


def hint_now(view: View) -> Hint | QuickHint:
    """The best hint that needs no wait for a compiler."""
    if SEARCH.is_ready():
        return hint(view)
    bot = make_bot("hard")
    chosen = bot.choose_pass(view) if view.ask == "pass" else [bot.choose_card(view)]
    cards = tuple(sorted(chosen, key=display_order))
    return QuickHint(cards, REASON)
