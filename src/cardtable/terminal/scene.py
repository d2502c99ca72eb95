"""The table as one page: the state of the deal, the columns, the trick and the prompt."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from cardtable.cards import Card, short_name
from cardtable.hearts.describe import pass_in_words
from cardtable.hearts.pack import PACKS
from cardtable.hearts.trick import Trick, winning_play
from cardtable.hearts.view import View
from cardtable.runtime.text import counted
from cardtable.table.seating import dealer
from cardtable.terminal.columns import draw_columns
from cardtable.terminal.rows import hand_row, points_row, totals_row
from cardtable.terminal.screen import Size
from cardtable.terminal.words import (
    card_style,
    coloured,
    column_name,
    receiver_name,
    seat_name,
    short_names,
)

USUAL_ROWS = 23
"""A page is padded to this, so that its prompt stays put and Enter scrolls nothing at 80 × 24."""
ROOM_TO_TYPE = 4


@dataclass(frozen=True)
class Scene:
    """What the person looking at the screen may see."""

    view: View
    hands: Sequence[Sequence[Card] | int]
    """By seat: the cards, or how many lie face down."""
    turn: int | None
    """The seat whose move comes next, or None while a finished trick lies on the table."""
    is_passing: bool
    is_seated: bool = True
    """False when nobody has taken the view's seat yet, so that its pass stays secret."""
    is_replay: bool = False

    def draw(self, message: Sequence[Text] = (), size: Size | None = None) -> list[Text]:
        """The page, ending with the prompt if the view is asked for a move.

        A long `message` takes the rows of the notes, and then of the status line. Where that is
        not enough, each hand is a row in place of a column.
        """
        columns, foot = draw_columns(self.view, self.hands), self.foot(size)
        if size is None:
            return [self._status(), *columns, Text(), *self._notes(), *message, *foot]
        status, notes, message = map(size.wrap, ([self._status()], self._notes(), message))
        if not self._has_room_for(columns, max(len(message), 3) + len(foot), size):
            return self._in_rows(message, size)
        room = size.height - len(columns) - len(message) - len(foot)
        status = status[:room]
        notes = notes[: room - len(status)]
        spare = room - len(status) - len(notes)
        blanks = max(min(spare, 1), spare - max(size.height - USUAL_ROWS, 1))
        return [*status, *columns, *[Text()] * blanks, *notes, *message, *foot]

    def foot(self, size: Size | None = None) -> list[Text]:
        """The last rows of the page: the cards on the table, and the prompt."""
        if self.is_passing:
            prompt = f"Pass {pass_in_words(self.view.rules)} to {receiver_name(self.view)}: "
            return [Text(prompt if self.view.ask else "")]
        prompt = "enter card: " if self.view.ask and self.turn is not None else ""
        for name in (column_name, short_name):
            cards = [(f"{name(card)}  ", card_style(card)) for _, card in self._trick]
            row = Text.assemble(*cards, prompt)
            if size is None or len(row) + ROOM_TO_TYPE <= size.width:
                break
        return [Text("CURRENT PLAY:", "bold"), row]

    def _has_room_for(self, columns: list[Text], other_rows: int, size: Size) -> bool:
        """Judged by full hands, so that the layout does not change as the cards are played."""
        players = self.view.players
        tallest = len(draw_columns(self.view, [len(PACKS[players]) // players] * players))
        return tallest + other_rows <= size.height and max(map(len, columns)) <= size.width

    def _in_rows(self, message: Sequence[Text], size: Size) -> list[Text]:
        """The page for a small screen. What matters least is left out first."""
        view, foot = self.view, self.foot(size)
        hands = {
            seat: hand_row(view, seat, hand)
            for seat, hand in enumerate(self.hands)
            if not isinstance(hand, int)
        }
        own = size.wrap([hands.pop(view.seat)] if view.seat in hands else [])
        room = max(size.height - len(own) - len(foot), 0)
        message = message[:room]
        room -= len(message)

        def if_room(*lines: Text) -> list[Text]:
            nonlocal room
            rows = size.wrap(lines)
            if len(rows) > room:
                return []
            room -= len(rows)
            return rows

        *earlier, latest = self._notes()
        turn, points = if_room(latest), if_room(points_row(view))
        others, status = if_room(*hands.values()), if_room(self._status())
        last, totals = if_room(*earlier), if_room(*totals_row(view))
        above, below = if_room(Text()), if_room(Text())
        top = [*status, *points, *totals, *above, *own, *others, *below]
        return [*top, *last, *turn, *message, *foot]

    @property
    def _trick(self) -> Trick:
        return self.view.tricks[-1] if self.turn is None else self.view.trick

    def _status(self) -> Text:
        view = self.view
        length = f" of {view.rules.deals}" if view.rules.deals else ""
        facts = ["Replay" if self.is_replay else f"Deal {view.deal_number}{length}"]
        if not view.pass_offset:
            facts.append("No pass")
        else:
            giver = "Pass" if self.is_seated else f"{seat_name(view.seat)} passes"
            facts.append(f"{giver} to {receiver_name(view)}")
        if view.received and self.is_seated:
            facts.append(f"Received {short_names(view.received)}")
        if (seat := dealer(view)) is not None:
            facts.append(f"{seat_name(seat)} dealt")
        if view.rules.break_hearts:
            facts.append("Hearts broken" if view.hearts_broken else "Hearts not broken")
        return coloured(" | ".join(facts))

    def _notes(self) -> list[Text]:
        if self.turn is None:
            taken = who_took(self._trick, self.view)
            return [coloured(f"{who_played(self._trick)}."), coloured(taken, "bold")]
        whose = seat_name(self.turn)
        if self.view.ask:
            turn = f"Your {'pass' if self.is_passing else 'turn'}, {whose}."
        else:
            turn = f"{whose} to {'pass' if self.is_passing else 'play'}."
        so_far = f"{who_played(self._trick)}. " if self._trick else ""
        return [*last_taken(self.view), coloured(so_far + turn)]


def last_taken(view: View) -> list[Text]:
    """A line on the last trick, if there has been one."""
    return [coloured(f"Last trick: {who_took(trick, view)}") for trick in view.tricks[-1:]]


def who_played(trick: Trick) -> str:
    """Each card with its seat: "HAND 2 led 4♦, HAND 3 K♦"."""
    return ", ".join(
        f"{seat_name(seat)} {'' if place else 'led '}{short_name(card)}"
        for place, (seat, card) in enumerate(trick)
    )


def who_took(trick: Trick, view: View) -> str:
    """The winner of a finished trick, the winning card, the other cards and the points."""
    seat, best = winning_play(trick)
    others = short_names(card for _, card in trick if card != best)
    points = counted(sum(view.rules.points(card) for _, card in trick), "point")
    return f"{seat_name(seat)} took {others} with {short_name(best)} ({points})."
