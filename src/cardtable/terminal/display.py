"""What is on the screen during a match: whose hand, which page, and any message."""

import sys
from collections.abc import Sequence
from dataclasses import replace

from rich.text import Text

from cardtable.runtime.text import printable
from cardtable.table import Table
from cardtable.terminal.messages import last_trick
from cardtable.terminal.scene import Scene
from cardtable.terminal.screen import Screen, Size
from cardtable.terminal.words import coloured


class Display:
    """Draws a table for the person who has the keyboard.

    On a screen that redraws, a message stays on every page until the next answer. Elsewhere it is
    printed once, and a page is printed only if it has changed.
    """

    def __init__(self, table: Table, screen: Screen, *, is_open: bool) -> None:
        self.table = table
        self.screen = screen
        self.is_open = is_open
        self.seat: int | None = None
        """The person whose hand is face up."""
        self._message: list[Text] = []
        self._sheet: list[Text] = []
        self._printed: list[Text] = []

    def say(self, *lines: Text) -> None:
        """Tell the person something, beside whatever else is shown."""
        if self.screen.redraws:
            self._message += lines
        else:
            self.screen.print(*lines)

    def warn(self, warning: str) -> None:
        """Tell of a refusal or a fault: on standard error, unless it belongs on the page."""
        if self.screen.redraws:
            self.say(coloured(printable(warning), "yellow"))
        else:
            print(printable(warning), file=sys.stderr)

    def lay_over(self, sheet: Sequence[Text]) -> None:
        """Show a long sheet in place of the next page, above the same prompt."""
        if self.screen.redraws:
            self._sheet = list(sheet)
        else:
            self.screen.print(*sheet)

    def show_waiting(self, seat: int, note: str = "") -> None:
        """Show the table while `seat` makes its move."""
        if self.screen.redraws:
            message = [*self._message, Text(note, "dim")] if note else self._message
            self.screen.show(self._scene(seat).draw(message, self.screen.size))

    def announce_wait(self, seat: int, why: str) -> None:
        """Say why `seat` will be long about its move."""
        if self.screen.redraws:
            self.show_waiting(seat, why)
        else:
            self.warn(why)

    def show_finished_trick(self) -> None:
        """Show the last trick as it lay, before it was gathered."""
        scene = self._scene(None)
        if self.screen.redraws:
            self.screen.show(scene.draw(self._message, self.screen.size))
        elif self.is_open and not self.table.saved.people:
            self.screen.print("", *scene.draw())
        else:
            self.screen.print(*last_trick(scene.view))

    def ask_move(self, seat: int) -> str | None:
        """Show the table to `seat`, and read a line."""
        scene = self._scene(seat, is_asking=True)
        return self._ask(scene.draw(self._message, self.screen.size), scene.foot(self.screen.size))

    def pause(self, page: Sequence[Text], prompt: str) -> str | None:
        """Show a page that waits, and read a line."""
        self.screen.forget_keys()
        rows, foot = [*page, Text(), *self._message], [Text(prompt)]
        if size := self.screen.size:
            rows, foot = size.wrap(rows), size.wrap(foot)
        return self._ask([*rows, *foot], foot)

    def _ask(self, page: list[Text], prompt: list[Text]) -> str | None:
        """The answer, or None for the Enter that puts a sheet away."""
        sheet, self._sheet, self._message = self._sheet, [], []
        if sheet and (size := self.screen.size):
            return self._ask_under(size.wrap(sheet), prompt, size) or None
        is_shown = page == self._printed and not self.screen.redraws
        self._printed = page
        return self._ask_on(prompt if is_shown else page)

    def _ask_under(self, sheet: list[Text], prompt: list[Text], size: Size) -> str:
        """Show a sheet a screenful at a time, until its end or until something is typed."""
        room = max(size.height - len(prompt) - 2, 1)
        for top in range(0, len(sheet), room):
            onward = "shows more" if top + room < len(sheet) else "goes back"
            rows = [*sheet[top : top + room], Text(), Text(f"Enter {onward}.", "dim"), *prompt]
            if answer := self._ask_on(rows):
                return answer
        return ""

    def _ask_on(self, page: list[Text]) -> str:
        self.screen.show([*page[:-1], ""])
        return self.screen.ask(page[-1])

    def _scene(self, turn: int | None, *, is_asking: bool = False) -> Scene:
        view, deal = self.table.view(self.seat or 0), self.table.match.deal
        return Scene(
            view if is_asking else replace(view, ask=None, legal=()),
            hands=[
                hand if self.is_open or seat == self.seat else len(hand)
                for seat, hand in enumerate(deal.hands)
            ],
            turn=turn,
            is_passing=deal.is_passing,
            is_seated=self.seat is not None,
            is_replay=self.table.saved.practice,
        )
