"""Stepping through the deals of a match, and playing on from any card."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rich.text import Text

from cardtable.coach.decisions import decisions_in
from cardtable.coach.replay import Step, replay
from cardtable.errors import BadInput, check_range, quote
from cardtable.hearts.match import MatchState
from cardtable.terminal.messages import queen_news
from cardtable.terminal.replay_page import column, draw_step
from cardtable.terminal.screen import Screen
from cardtable.terminal.words import sentence
from cardtable.thinker import Thinker

_KEYS = (
    "Enter: next card   b: back   n: next choice   m: next mistake   7: trick 7",
    "all: every hand, or not   queen   play: go on from here   deal 2   q: leave",
)


class Replay:
    """The finished `deals` of a match, for one seat. `play_on` takes a position."""

    def __init__(
        self,
        deals: Sequence[MatchState],
        seat: int,
        screen: Screen,
        play_on: Callable[[MatchState], None],
    ) -> None:
        self._deals, self._seat = deals, seat
        self._screen, self._play_on = screen, play_on
        self._thinker = Thinker()
        self._thinker.say = screen.print
        self._steps: list[Step] = []
        self._at = 0
        self._is_open = False

    def run(self, number: int) -> None:
        """Begin at deal `number`, and go on until the person leaves."""
        self._open(number)
        notes: list[Text] = []
        with suppress(EOFError):
            while (words := self._ask(notes)) not in (["q"], ["quit"], ["exit"]):
                try:
                    notes = self._obey(words)
                except BadInput as error:
                    notes = [Text(sentence(error), "yellow")]

    def _open(self, number: int) -> None:
        check_range("the deal", number, 1, len(self._deals))
        deal, seat = self._deals[number - 1], self._seat
        verdicts = self._thinker.review(decisions_in(deal, seat))
        self._steps, self._at = replay(deal, seat, verdicts), 0

    def _ask(self, notes: list[Text]) -> list[str]:
        page = draw_step(self._steps, self._at, is_open=self._is_open)
        self._screen.show([*page, *notes, *(Text(keys, "dim") for keys in _KEYS), ""])
        return self._screen.ask("Replay: ").lower().split()

    def _obey(self, words: list[str]) -> list[Text]:
        step = self._steps[self._at]
        match words:
            case []:
                self._go(lambda _: True, "this is the end of the deal; q leaves", onward=True)
            case ["b" | "back"]:
                self._at = max(self._at - 1, 0)
            case ["n" | "next"]:
                self._go(lambda each: each.points is not None, "there is no choice in this deal")
            case ["m" | "mistake"]:
                self._go(_is_mistake, "the coach found no clear mistake in this deal")
            case [trick] if trick.isdecimal():
                found = (at for at, each in enumerate(self._steps) if column(each) == trick)
                if (at := next(found, None)) is None:
                    raise BadInput(f"there is no trick {quote(trick)}")
                self._at = at
            case ["a" | "all"]:
                self._is_open = not self._is_open
            case ["queen"]:
                return queen_news(step.view)
            case ["p" | "play"]:
                if step.deal.is_over:
                    raise BadInput("the deal is over: go back to a card first")
                self._play_on(self._deals[step.view.deal_number - 1].copy(step.deal))
            case ["d" | "deal", number] if number.isdecimal():
                self._open(int(number))
            case ["help" | "?"]:
                return [Text("A bar is a trick, P the pass and = the score; ! marks a mistake.")]
            case _:
                raise BadInput(f"{quote(' '.join(words))} is none of the commands below")
        return []

    def _go(self, is_wanted: Callable[[Step], bool], otherwise: str, onward: bool = False) -> None:
        """To the next step of a kind: from the start again, unless only `onward`."""
        order = [*range(self._at + 1, len(self._steps)), *range(0 if onward else self._at + 1)]
        if (at := next((at for at in order if is_wanted(self._steps[at])), None)) is None:
            raise BadInput(otherwise)
        self._at = at


def _is_mistake(step: Step) -> bool:
    return bool(step.verdict and step.verdict.loss)
